import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { checkCase, fileCases } from '../tools/cases.mjs';
import { expectFlawless, openBytes } from './shortcuts';
import { chooseFile } from './support/analysis';
import { drop } from './support/byHand';
import { downloaded, expect, inkOf, lines, openApp, startDemo, test } from './support/fixtures';
import { choose } from './support/hands';

/** 100 s of a ramp, with one spike. */
const RAMP = `time (s),level (V)\n${lines(100_001, (i) => `${i / 1000},${i === 61_234 ? 500 : i / 1000}`)}`;

test('every file case opens with no settings, and dates read as written, in German and across a change of the clocks', async ({
  sharedBrowser,
  site,
}) => {
  const app = await openApp(await sharedBrowser.newPage({ locale: 'de-DE', timezoneId: 'Europe/Berlin' }), site.url);
  for (const each of fileCases) {
    const {
      sources: [id],
    } = await openBytes(app, `${each.id}.csv`, each.bytes);
    const own = (await app.run('channel.list')).filter(({ source }) => source === id);
    const read = await Promise.all(own.map((channel) => app.run('channel.read', { id: channel.id })));
    checkCase(
      each,
      own.map((channel, i) => ({ ...channel, times: read[i].t, values: read[i].v })),
    );
    expect(read[0].t).toEqual(each.expect.time_s);
    expect((await app.status(id)).rejected).toBe(each.expect.skipped_rows ?? 0);
  }
  await openBytes(app, 'logger.csv', 'Date;Temp\n30.03.2024 23:00;1,5\n31.03.2024 11:00;2,5\n');
  await expect(app.getByRole('region', { name: 'Timeline' })).toContainText(
    /2024-03-30 23:00:00\s*12 h in all\s*2024-03-31 11:00:00/,
  );
  await app.close();
});

test(
  'a dropped file is plotted whole, works offline, and is still there after a reload',
  { tag: '@installed' },
  async ({ app, site }) => {
    await app.waitForFunction(() => navigator.serviceWorker.controller);
    await site.close();
    await app.reopen();
    await drop(app, 'ramp.csv', RAMP);
    const plot = app.tile('Time plot: level');
    await expect.poll(async () => (await inkOf(plot, 'blue')).top).toBeLessThan(0.15);
    await expect
      .poll(() => app.run('capture.list'))
      .toMatchObject([{ name: 'ramp.csv', state: 'stored', bytes: RAMP.length }]);
    await app.reopen();
    expect(await app.run('channel.measure', { id: 'ramp.level' })).toMatchObject({ count: 100_001, max: 500, to: 100 });
  },
);

test("the installed app's file handler opens what the system hands over", async ({ profile, site }) => {
  const page = await profile.newPage();
  // A headless browser cannot be launched with a file, so the queue is a stand-in.
  await page.addInitScript(() => {
    const files = [{ getFile: async () => new File(['t,v\n0,1\n1,2\n'], 'handed.csv') }];
    Object.defineProperty(window, 'launchQueue', { value: { setConsumer: (consume) => consume({ files }) } });
  });
  const app = await openApp(page, site.url);
  await expect.poll(() => app.values('handed.v')).toEqual([1, 2]);
  const { data, errors } = await (await profile.newCDPSession(app)).send('Page.getAppManifest');
  expect([errors, Object.values(JSON.parse(data).file_handlers[0].accept).flat()]).toEqual([
    [],
    expect.arrayContaining(['.csv', '.sonde']),
  ]);
});

test('the timeline chooses a range, and widgets follow it, the cursor, a marker and a replay', async ({ app }) => {
  await openBytes(app, 'ramp.csv', RAMP);
  await app.run('widget.add', { kind: 'value', channel: 'ramp.level' });
  const shown = async () => parseFloat(await app.tile('Value: level').locator('.readout').textContent());
  await expect.poll(shown).toBe(100);

  const strip = await app.getByRole('application', { name: /Whole capture/ }).boundingBox();
  await expect(app.getByRole('region', { name: 'Timeline' })).toContainText('100 s');
  await app.mouse.move(strip.x + 0.2 * strip.width, strip.y + 15);
  await app.mouse.down();
  await app.mouse.move(strip.x + 0.4 * strip.width, strip.y + 15, { steps: 4 });
  await app.mouse.up();
  await expect.poll(shown).toBeCloseTo(40, 0);
  await app.tile('Time plot: level').locator('.u-over').hover();
  await expect.poll(shown).toBeCloseTo(30, 0);

  await app.button('Add marker').click();
  await app.getByLabel('Text', { exact: true }).fill('Valve opens');
  await app.keyboard.press('Enter');
  await expect(app.getByRole('dialog')).toBeHidden();
  await app.getByRole('application', { name: /Whole capture/ }).press('End');
  await expect.poll(shown).toBeCloseTo(100, 0);
  await app.button('Marker: Valve opens').click();
  await app.getByRole('menuitem', { name: 'Go to marker' }).click();
  await app.mouse.move(0, 0);
  await expect.poll(shown).toBeCloseTo(40, 0);

  await app.getByLabel('Replay speed').selectOption('1');
  await app.button('Replay').click();
  await expect.poll(shown).toBeGreaterThan(40.5);
  await app.button('Pause').click();
  expect(await shown()).toBeLessThan(99);
  await app.getByLabel('Replay speed').selectOption('600');
  await app.button('Replay').click();
  await expect.poll(shown).toBe(100);
  await expect(app.button('Replay')).toBeVisible();
});

test('a file and a live source each keep their own time', async ({ app }) => {
  await startDemo(app);
  await openBytes(app, 'scope.csv', `t,CH1\n${lines(1000, (i) => `${i}e-9,${i % 100}`)}`);
  await expect(app.getByRole('region', { name: 'Timeline' })).toContainText('999 ns');
  await app.button('Zoom in').click();
  const { from, to } = await app.run('view.pause');
  expect([from, to]).toEqual([expect.closeTo(249.75e-9, 12), expect.closeTo(749.25e-9, 12)]);
  await app.getByLabel('Timeline of').selectOption('Live sources');
  await expect(app.button('Pause')).toBeVisible();
});

test('what was understood is shown, and a correction decodes the file again', async ({ app }) => {
  await openBytes(app, 'log.csv', 'Model,X1\n\nuptime_ticks,volts\n1000,1.5\n3000,2.5\n');
  await app.button('Decoder of log.csv').click();
  await expect(app.getByLabel('Understood')).toContainText(/Model\s*X1/);
  await app.getByLabel('Clock').selectOption('column');
  await app
    .getByLabel(/column/i)
    .last()
    .fill('uptime_ticks');
  await app.getByLabel(/unit/i).selectOption('ms');
  await app.button('Save').click();
  await expect.poll(async () => (await app.run('channel.read', { id: 'log.volts' })).t).toEqual([1, 3]);
});

test('a range is exported as CSV that another reader and Sonde itself read alike, and a plot as PNG', async ({
  app,
}) => {
  await openBytes(app, 'ramp.csv', RAMP);
  await app.run('view.range', { from: 61, to: 62 });
  await app.button('Export data').click();
  await app.getByLabel('Range', { exact: true }).selectOption('part');
  const csv = readFileSync(
    await downloaded(app, () => app.getByRole('dialog').getByRole('button', { name: 'Export' }).click()),
  );
  const { t, v } = await app.run('channel.read', { id: 'ramp.level', from: 61, to: 62 });
  expect(Papa.parse(String(csv), { dynamicTyping: true, skipEmptyLines: true }).data).toEqual([
    ['Time (s)', 'level (V)'],
    ...t.map((timeS, i) => [timeS, v[i]]),
  ]);

  await app.tile('Time plot: level').hover();
  await app.button('Widget menu').click();
  const png = readFileSync(await downloaded(app, () => app.getByRole('menuitem', { name: 'Save as picture' }).click()));
  const picture = await app.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
    const ctx = new OffscreenCanvas(image.width, image.height).getContext('2d');
    ctx.drawImage(image, 0, 0);
    const pixels = new Uint32Array(ctx.getImageData(0, 0, image.width, image.height).data.buffer);
    return {
      clear: pixels.filter((pixel) => pixel >>> 24 < 255).length,
      blue: pixels.filter((pixel) => pixel === 0xff_b2_72_00).length,
    };
  }, png.toString('base64'));
  expect([png.toString('latin1', 1, 4), picture.clear, picture.blue > 300]).toEqual(['PNG', 0, true]);

  await openBytes(app, 'again.csv', csv);
  expect(await app.run('channel.read', { id: 'again.level' })).toEqual({ t, v });
});

test('a very large export goes straight to a chosen file', async ({ app }) => {
  await openBytes(app, 'ramp.csv', RAMP);
  const text = await app.evaluate(async () => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle('chosen', { create: true });
    // A headless browser cannot show the dialog. The file that it gives is a real one.
    window.showSaveFilePicker = async () => handle;
    await window.sonde.run('export.bytes', { source: 'ramp', into: 'picker' });
    return (await handle.getFile()).text();
  });
  expect(text === RAMP).toBe(true);
});

test('a file that cannot be opened says why, and leaves the project as it was', async ({ app }) => {
  await openBytes(app, 'ramp.csv', RAMP);
  const before = [await app.run('project.get'), await app.run('capture.list'), await app.run('project.list')];
  const bundle = Buffer.from((await app.run('bundle.export', { into: 'result' })).base64, 'base64');
  await expect(openBytes(app, 'cut.sonde', bundle.subarray(0, -100))).rejects.toThrow('cut.sonde: It is cut short');
  await drop(app, 'empty.csv', '');
  await expect(app.getByRole('alert')).toContainText(/empty.csv: .*empty/);
  expect([await app.run('project.get'), await app.run('capture.list'), await app.run('project.list')]).toEqual(before);
});

test('projects are duplicated, renamed, exported, imported and rolled back on their page', async ({ app }) => {
  await openBytes(app, 'ramp.csv', RAMP);
  await app.run('widget.add', { kind: 'gauge', channel: 'ramp.level' });
  await app.button('Projects').click();
  await choose(app, 'More for Untitled', 'Duplicate');
  await choose(app, 'More for Untitled (copy)', 'Rename…');
  await app.keyboard.type('Bench\n');
  const file = await downloaded(app, () => choose(app, 'More for Bench', 'Export, without data'));
  const ofOpen = await downloaded(app, () => choose(app, 'Project: Untitled', 'Export, without data'));
  expect(JSON.parse(readFileSync(ofOpen, 'utf8')).name).toBe('Untitled');
  await choose(app, 'More for Bench', 'Delete…');
  await app.button('Delete').click();
  await choose(app, 'More for Untitled', 'Version history…');
  await app.button('Restore').click();
  await expect.poll(async () => (await app.run('project.get')).widgets).toEqual({});

  await chooseFile(app, () => app.button('Import…').click(), file);
  await expect(app.button('Project: Bench')).toBeVisible();
  await expect(app.getByRole('meter')).toHaveAttribute('aria-valuenow', '100');
});

test('the timeline, its dialogs, and the Captures and Projects pages pass axe', async ({ app }) => {
  await openBytes(app, 'ramp.csv', RAMP);
  await app.run('marker.add', { source: 'ramp', text: 'Here', timeS: 5 });
  await expect(app.button('Marker: Here')).toBeVisible();
  await expectFlawless(app);
  for (const name of ['Export data', 'Decoder of ramp.csv']) {
    await app.button(name).click();
    await expect(app.getByRole('dialog')).toBeVisible();
    await expectFlawless(app);
    await app.button('Close').click();
  }
  for (const name of ['Captures', 'Projects']) {
    await app.button(name).click();
    await expect(app.getByRole('listitem').first()).toBeVisible();
    await expectFlawless(app);
  }
});
