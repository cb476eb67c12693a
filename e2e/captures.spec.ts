import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { caseNamed } from '../tools/cases.mjs';
import { downloaded, expect, inkOf, lines, openApp, startDemo, test } from './support/fixtures';

const bytesOf = async (app, id) =>
  Buffer.from((await app.run('capture.read', { id, offset: 0, length: 1e9 })).base64, 'base64');
const cardOf = (app, name) => app.getByRole('listitem', { name, exact: true });

async function choose(app, card, item) {
  await card.getByRole('button', { name: /^More for/ }).click();
  await app.getByRole('menuitem', { name: item }).click();
}

test('every byte value is captured, survives a reload, and is exported as it came', async ({ rig }) => {
  const { app, device, connect } = await rig();
  const { bytes } = caseNamed('raw-log-is-exact');
  await connect('dev', device);
  device.write(bytes);
  await expect(app.getByText('256 bytes saved')).toBeVisible();
  await app.run('source.disconnect', { id: 'dev' });
  await app.reopen();

  const [capture] = await app.run('capture.list');
  expect(capture).toMatchObject({ source: 'dev', bytes: 256 });
  expect(await bytesOf(app, capture.id)).toEqual(Buffer.from(bytes));
  await app.button('Captures').click();
  const file = await downloaded(app, () => choose(app, cardOf(app, 'dev'), 'Export raw bytes'));
  expect(readFileSync(file)).toEqual(Buffer.from(bytes));
});

test('a full disk is announced while the plots and the project go on, and nothing is lost once there is room', async ({
  rig,
  site,
}) => {
  const { app, device, connect, context } = await rig();
  const session = await context.newCDPSession(app);
  await session.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: 12e6 });
  await connect('dev', device);
  device.write('n:1\nn:2\n');
  await expect(app.getByRole('alert')).toContainText('The disk is nearly full');

  const flood = lines(1_500_000, (i) => `n:${i}`);
  device.write(flood);
  await expect(app.getByRole('alert')).toContainText('Capturing has stopped. The disk is full.');
  await expect(app.tile(/^Time plot/)).toContainText('1499999');
  await app.run('project.rename', { name: 'Still saved' });
  await expect(app.getByRole('alert')).toHaveCount(1);

  await session.send('Storage.overrideQuotaForOrigin', { origin: site.origin });
  await expect(app.getByRole('alert')).toHaveCount(0, { timeout: 20_000 });
  await app.run('source.disconnect', { id: 'dev' });
  await app.reopen();
  const [{ id }] = await app.run('capture.list');
  expect(String(await bytesOf(app, id)) === `n:1\nn:2\n${flood}`).toBe(true);
  expect((await app.run('project.get')).name).toBe('Still saved');
});

test('a second tab sees the capture, cannot harm it, and opens it once it ends', async ({ rig, site }) => {
  const { app, device, connect, context } = await rig();
  await connect('dev', device);
  device.write('n:1\nn:2\n');
  await expect(app.getByText('8 bytes saved')).toBeVisible();
  const other = await openApp(await context.newPage(), site.url);
  await other.button('Captures').click();
  await expect(cardOf(other, 'dev')).toContainText('Recording in another tab');
  const [{ id }] = await other.run('capture.list');
  await expect(other.run('capture.delete', { id })).rejects.toThrow('Another tab');
  device.write('n:3\n');
  await expect.poll(() => app.values('dev.n')).toEqual([1, 2, 3]);
  await app.run('source.disconnect', { id: 'dev' });
  await cardOf(other, 'dev').getByRole('button', { name: 'Open' }).click();
  await expect.poll(() => other.values('dev_2.n')).toEqual([1, 2, 3]);
});

test('while capturing, closing asks first, the screen is kept awake, and lasting storage is requested', async ({
  rig,
}) => {
  const { app, device, connect } = await rig();
  await app.evaluate(() => {
    window.calls = [];
    const note = (name, result) => async () => window.calls.push(name) && result;
    navigator.storage.persist = note('persist', true);
    navigator.wakeLock.request = note('wake', { release: note('release') });
  });
  await connect('dev', device);
  await app.button('Pause').click();
  const asked = app.waitForEvent('dialog');
  await app.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();
  await app.button('Disconnect').click();
  await expect
    .poll(() => app.evaluate(() => window.calls.toSorted((a, b) => a.localeCompare(b))))
    .toEqual(['persist', 'release', 'wake']);
});

test('runs are named, found, overlaid and deleted on the Captures page', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  for (const level of [10, 20]) {
    // The device's own pace, which gives the traces a width.
    for (let i = 0; i < 5; i++, await sleep(60)) device.write(`out:${level + i}\n`);
    await expect.poll(() => app.values('dev.out')).toHaveLength(5);
    if (level === 20) break;
    await app.button('More for dev').click();
    await app.getByRole('menuitem', { name: 'Start a new capture' }).click();
    await expect.poll(() => app.values('dev.out')).toEqual([]);
  }
  await app.button('Captures').click();
  await choose(app, cardOf(app, 'dev').last(), 'Name and notes…');
  await app.getByLabel('Name', { exact: true }).fill('Low gain');
  await app.getByLabel('Notes', { exact: true }).fill('Kp 0.5');
  await app.button('Save').click();
  await app.getByRole('searchbox').fill('kp');
  await expect(app.getByRole('listitem')).toHaveText([/Low gain.*Kp 0.5/]);

  await choose(app, cardOf(app, 'Low gain'), 'Overlay on…');
  await app.button('Overlay').click();
  const plot = app.tile('Time plot: dev: out, Low gain: out');
  await expect.poll(() => inkOf(plot, 'blue').then(({ bottom, pixels }) => pixels > 0 && bottom < 0.5)).toBe(true);
  await expect.poll(async () => (await inkOf(plot, 'pink')).top).toBeLessThan(1);

  await app.button('Captures').click();
  await choose(app, cardOf(app, 'Low gain'), 'Delete…');
  await app.button('Delete').click();
  await expect(app.getByRole('listitem')).toHaveText([/dev Recording/]);
  expect(Object.keys((await app.run('project.get')).sources)).toEqual(['dev']);
});

test("a demo's run is stored only if it is kept", async ({ app }) => {
  await startDemo(app);
  await app.reopen();
  expect(await app.run('capture.list')).toEqual([]);
  await app.button('Connect').click();
  await expect(app.tile(/^Time plot/).first()).toBeVisible();
  await app.button('Keep this run').click();
  await expect(app.getByText(/bytes saved|kB saved/)).toBeVisible();
  await app.button('Disconnect').click();
  await expect(app.button('Connect')).toBeVisible();
  const channels = await app.run('channel.list');
  await app.reopen();
  expect(await app.run('channel.list')).toEqual(channels);
});
