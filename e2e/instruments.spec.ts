import { BASELINE, joined, PNG, PROGRESSIVE, WITH_THUMBNAIL } from '../src/core/pictures/testing/pictures';
import { EXAMPLES } from '../src/ui/widgets/painter/examples';
import { listen } from '../tools/staticServer.mjs';
import { expectFlawless, openBytes } from './shortcuts';
import { chooseFile } from './support/analysis';
import { expect, inkOf, lines, test } from './support/fixtures';

const openFlight = (app) => {
  const row = (i) => [i, 10 * i, (i * Math.PI) / 60, -i, 350 + 10 * i, 3 * i, 4 * i, i].join();
  const text = `time (s),level (%),roll (rad),pitch,heading,ax,ay,flags\n${lines(11, row)}`;
  return openBytes(app, 'f.csv', text);
};

/** Replaces the dashboard with these widgets, four to a row. */
async function show(app, widgets) {
  const removals = Object.keys(await app.run('widget.list')).map((id) => ({ command: 'widget.remove', args: { id } }));
  const h = Math.floor(12 / Math.ceil(widgets.length / 4));
  const additions = widgets.map((widget, i) => ({
    command: 'widget.add',
    args: { ...widget, box: { x: 3 * (i % 4), y: h * Math.floor(i / 4), w: 3, h } },
  }));
  await app.run('project.change', { steps: [...removals, ...additions] });
}

/** The strongest of red, green and blue at a place on a canvas, or `none` where it is clear. */
const hueOf = (canvas, x = 0.5, y = 0.5) =>
  canvas.evaluate(
    (element, [across, down]) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(element, -Math.floor(element.width * across), -Math.floor(element.height * down));
      const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
      return alpha === 0 ? 'none' : ['red', 'green', 'blue'][[red, green, blue].indexOf(Math.max(red, green, blue))];
    },
    [x, y],
  );

test('instruments show the end of the range or the time under the pointer, and say when they have nothing', async ({
  app,
}) => {
  await openFlight(app);
  await show(app, [
    { kind: 'plot', channels: ['f.level'] },
    { kind: 'gauge', channel: 'f.level', min: 0, max: 100, bands: [{ from: 90, color: 'purple', label: 'Full' }] },
    { kind: 'value', channel: 'f.level', sparkline: true },
    { kind: 'bar', channels: ['f.ax', 'f.pitch'], vertical: true },
    { kind: 'compass', channel: 'f.heading' },
    { kind: 'attitude', rollChannel: 'f.roll', pitchChannel: 'f.pitch' },
    { kind: 'accelerometer', xChannel: 'f.ax', yChannel: 'f.ay' },
    { kind: 'leds', channels: ['f.flags'], bits: 2, lights: [{ label: 'Armed' }, { label: 'Fix' }] },
    { kind: 'table', channels: ['f.pitch'] },
    { kind: 'log', level: 'info' },
    { kind: 'clock' },
    { kind: 'note', text: '**Props** off ![x](photo.png) <img src="photo.png">' },
  ]);
  const picture = (name) => expect(app.getByRole('img', { name, exact: true })).toBeVisible();
  const gauge = app.getByRole('meter', { name: 'level' });
  await expect(gauge).toHaveAttribute('aria-valuetext', '100 %, Full');
  expect((await inkOf(app.tile(/^Gauge/), 'purple')).pixels).toBeGreaterThan(50);
  await expect(app.getByRole('meter', { name: 'pitch' })).toHaveAttribute('aria-valuemin', '-10');
  await picture('heading: 90° E');
  await picture('Attitude: roll 30.0°, pitch -10.0°');
  await picture('Acceleration: x 30, y 40, total 50');
  await picture('Armed: off');
  await picture('Fix: on');
  // The needle points east. Rolled right and nose down, the ground is in the middle and on the right.
  const [needle, horizon] = [app.tile(/^Compass/).locator('canvas'), app.tile(/^Attitude/).locator('canvas')];
  expect([await hueOf(needle, 0.5, 0.3), (await hueOf(needle, 0.7, 0.5)) === 'none']).toEqual(['none', false]);
  expect([await hueOf(horizon, 0.1, 0.42), await hueOf(horizon, 0.9, 0.42)]).toEqual(['blue', 'red']);
  await expect(app.getByRole('note').locator('strong')).toHaveText('Props');
  await expect(app.getByRole('note').locator('img')).toHaveCount(0);

  await app.run('view.range', { from: 2, to: 5 });
  await expect(app.tile(/^Value/)).toContainText('50%');
  await expect(app.getByRole('row', { name: /^pitch/ }).locator('td')).toHaveText(['-5', '', '-5', '-2']);
  await picture('Armed: on');
  await app
    .tile(/^Time plot/)
    .locator('canvas')
    .last()
    .hover({ force: true });
  await expect(gauge).toHaveAttribute('aria-valuenow', '30');
  await expect(app.getByRole('log', { name: 'Lines' }).locator('p').last()).toHaveText(/^3,30,/);
  await expect(app.getByRole('timer')).toContainText(/3\.\d{3} s/);
  await app.mouse.move(0, 0);
  for (const colorScheme of ['light', 'dark']) {
    await app.emulateMedia({ colorScheme });
    await expectFlawless(app, '.tile');
  }

  await app.run('view.range', { from: 90, to: 99 });
  await picture('heading: 90° E, stale');
  await app.run('view.range', { from: -9, to: -1 });
  await expect(gauge).toHaveAttribute('aria-valuetext', 'No reading');
  await picture('Fix: No reading');
});

test('a table of 500 channels keeps only the rows in view on the page', async ({ app }) => {
  const row = (cell) => Array.from({ length: 500 }, (_, i) => cell(i)).join();
  const text = `${row((i) => `c${i}`)}\n${lines(3, (n) => row((i) => i + n))}`;
  await openBytes(app, 'wide.csv', text);
  await show(app, [{ kind: 'table', channels: (await app.run('channel.list')).map(({ id }) => id) }]);
  await app.getByRole('group', { name: 'Readings' }).press('End');
  await expect(app.getByRole('row', { name: /^c499/ }).getByRole('cell').first()).toHaveText('501');
  expect(await app.getByRole('row').count()).toBeLessThan(50);
});

test('a camera and a log with no channels follow a port, a pause and the stored capture', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('cam', device);
  await show(app, [{ kind: 'image' }, { kind: 'log' }, { kind: 'stopwatch' }]);
  const [frame, log] = [app.tile(/^Image/).getByRole('img'), app.getByRole('log', { name: 'Lines' }).locator('span')];
  await expect(app.tile(/^Image/)).toContainText('No picture yet');
  await app.button('Start').click();
  device.write(joined('\x1b[32mcamera ready\x1b[0m\r\n', WITH_THUMBNAIL, '\r\n'));
  await expect(frame).toHaveAccessibleName(/^Picture 1 of 1/);
  expect(await hueOf(frame)).toBe('red');

  await app.button('Pause').click();
  await expect(app.button('Pause')).toBeHidden();
  // A read is spread back over its time on the wire, but never past the read before it.
  const { bytes } = await app.status('cam');
  device.write('\n');
  await expect.poll(async () => (await app.status('cam')).bytes).toBe(bytes + 1);
  device.write(joined(BASELINE.subarray(0, -40), PROGRESSIVE, '\nERROR lens stuck\n', PNG, '\n'));
  await expect(app.tile(/^Image/)).toContainText('1 of 3 · 48 × 32 · 1 damaged');
  await expect(log).toHaveText(['camera ready']);
  await app.run('view.live', {});
  await expect.poll(() => hueOf(frame)).toBe('green');
  await expect(log.last()).toHaveText('ERROR lens stuck');
  await app.getByRole('searchbox', { name: 'Filter' }).fill('ready');
  await expect(log).toHaveText(['camera ready']);
  await app.button('Lap').click();
  await app.button('Stop').click();
  await expect(app.getByRole('list', { name: 'Laps' })).toHaveText(/^Lap 1 00:(?!00\.00)/);

  await app.run('source.disconnect', { id: 'cam' });
  await expect(frame).toHaveAccessibleName('Picture 3 of 3, stale');
  await app.reopen();
  await expect(frame).toHaveAccessibleName(/^Picture 3 of 3/);
  expect(await hueOf(frame)).toBe('green');
});

test('a large photo is scaled down, kept in the project and shown again after a reload', async ({ app }) => {
  await openFlight(app);
  await show(app, [{ kind: 'image' }]);
  const photo = await app.evaluate(async () => {
    const pen = new OffscreenCanvas(4096, 1024).getContext('2d');
    pen.fillStyle = 'blue';
    pen.fillRect(0, 0, 4096, 1024);
    return (await (await pen.canvas.convertToBlob({ type: 'image/jpeg' })).bytes()).toBase64();
  });
  await app
    .tile(/^Image/)
    .getByRole('button', { name: /settings/i })
    .click();
  const choose = async (name, buffer) => {
    await chooseFile(app, () => app.button('Choose file').click(), { name, mimeType: 'image/jpeg', buffer });
  };
  await choose('notes.jpg', Buffer.from('hello'));
  await expect(app.getByText('notes.jpg is not a picture that can be read')).toBeVisible();
  await choose('rig.jpg', Buffer.from(photo, 'base64'));
  await expect(app.getByRole('img', { name: 'The chosen picture' })).toBeVisible();
  await app.button('Save').click();
  const shown = app.tile(/^Image/).getByRole('img', { name: 'rig.jpg' });
  await expect.poll(async () => Object.values((await app.run('project.get')).widgets)[0].image).toBe('rig');
  await app.run('project.rename', { name: 'Saved' });
  await app.reopen();
  await expect(shown).toHaveAttribute('width', '2048');
  expect(await hueOf(shown)).toBe('blue');
});

test('every example paints its data, and copes with none', async ({ app }) => {
  await openFlight(app);
  const channels = ['f.ax', 'f.level', 'f.pitch'];
  await show(
    app,
    EXAMPLES.map(({ name, code }) => ({ kind: 'painter', title: name, code, channels })),
  );
  const canvases = app.tile(/^Painter/).getByRole('img');
  const picturesAt = async (to, name) => {
    await app.run('view.range', { from: to - 10, to });
    for (const i of EXAMPLES.keys()) await expect(canvases.nth(i)).toHaveAccessibleName(name);
    return canvases.evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  };
  // A picture comes from its worker a moment after the name is set.
  await expect(async () => {
    const [full, empty] = [await picturesAt(4, /^ax 12, level 40 %/), await picturesAt(-5, 'No reading')];
    for (const [i, { name }] of EXAMPLES.entries()) expect(full[i] === empty[i], name).toBe(false);
  }).toPass({ timeout: 10_000 });
  await expect(app.tile(/^Painter/).getByRole('alert')).toHaveCount(0);
});

test('a broken painter harms only its own tile, none can reach anything, and unchanged data costs no call', async ({
  rig,
}) => {
  const requests = [];
  const server = await listen((request, response) =>
    response.setHeader('access-control-allow-origin', '*').end(String(requests.push(request.url))),
  );
  const { app, device, connect } = await rig();
  await connect('dev', device);
  await app.run('source.update', { id: 'dev', decoder: { kind: 'script', code: 'const parse = (n) => ({ n })' } });
  device.write('1\n');
  await expect.poll(() => app.values('dev.n')).toEqual([1]);
  const bodies = {
    Syntax: '\n)',
    Loop: '\n\nfor (;;);',
    Throw: 'if (data.values[0] < 2) data.nothing.here;',
    Count: "throw new Error('call ' + (self.calls = (self.calls ?? 0) + 1));",
    Reach: `const tries = [() => indexedDB.open('sonde'), () => caches.keys(), () => document.title,
      () => { const request = new XMLHttpRequest(); request.open('GET', '${server.origin}', false); request.send(); }];
      throw new Error('refused ' + tries.filter((each) => { try { each(); } catch { return true; } }).length);`,
  };
  await show(
    app,
    Object.entries(bodies).map(([title, body]) => ({
      kind: 'painter',
      title,
      channels: title === 'Count' ? [] : ['dev.n'],
      code: `function paint(ctx, width, height, data) {\n${body}\nctx.fillStyle = 'lime'; ctx.fillRect(0, 0, width, height);\n}`,
    })),
  );
  const problem = (title) => app.tile(`Painter: ${title}`).getByRole('alert');
  await expect(problem('Syntax')).toContainText('Line 3: SyntaxError');
  await expect(problem('Throw')).toContainText('Line 2: TypeError');
  await expect(problem('Reach')).toContainText('refused 4');
  await expect(problem('Count')).toContainText('call');
  const calls = await problem('Count').textContent();
  device.write('2\n');
  await expect(problem('Throw')).toBeHidden();
  expect(await hueOf(app.tile('Painter: Throw').getByRole('img'))).toBe('green');
  await expect(problem('Loop')).toContainText('Line 4: This loop had not ended');
  device.write('3\n');
  await expect.poll(() => app.values('dev.n')).toEqual([1, 2, 3]);
  expect(await problem('Count').textContent()).toBe(calls);
  expect(requests).toEqual([]);
  await server.close();
});
