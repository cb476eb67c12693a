// The twelve hours are in src/app/overnight.test.ts, on a virtual clock, and the hidden tab is in the soak.
import { createInterface } from 'node:readline';
import { expectAccessible } from '../support/accessiblePart';
import { chooseFile, operate, valueOf } from '../support/analysis';
import { connectDevice, dialogButton } from '../support/byHand';
import { downloaded, expect, test } from '../support/fixtures';
import { choose, fill, goTo, look, press, turnTo } from '../support/hands';

const OVERLOAD = 9.9e37;
const CHANNEL = 'serial.Voltage';

/** A meter whose readings count up, with an overload for every seventh. */
function serveMeter(device) {
  const meter = { heard: [], replies: [] };
  createInterface(device.fromBrowser).on('line', (line) => {
    meter.heard.push(line);
    if (line === '*IDN?') device.write('ACME,DMM,1,1\r\n');
    if (line !== 'MEAS:VOLT?') return;
    const count = meter.replies.length + 1;
    const volts = count % 7 === 0 ? OVERLOAD : count;
    meter.replies.push({ volts, atMs: Date.now() });
    device.write(`+${volts.toExponential(5).toUpperCase()}\r\n`);
  });
  return meter;
}

/** Ends every process of the browser at once, as a crash would. */
async function kill(context) {
  const browser = context.browser();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const gone = new Promise((resolve) => browser.once('disconnected', resolve));
  process.kill(-processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
  await gone;
}

async function arm(app, name, bytes) {
  await press(app.getByRole('listitem', { name }).getByRole('button', { name: 'Arm…' }));
  await expect(app.getByRole('dialog')).toContainText(bytes);
  await look(app, '5-arm');
  await press(app.button('Arm'));
  await expect(app.getByRole('dialog')).toBeHidden();
}

async function logUntilKilled({ app, device, context }) {
  const { heard, replies } = serveMeter(device);
  await connectDevice(app);
  await turnTo(app, 'Dashboard');
  await expect(app.button('Poll it…')).toBeVisible();
  await look(app, '5-silent');
  await press(app.button('Poll it…'));
  await fill(app.getByLabel('Every (ms)'), '50');
  await expectAccessible(app, '[role=dialog]');
  await look(app, '5-poll');
  await press(dialogButton(app, 'Add'));
  await expect(app.getByRole('dialog')).toContainText('4d 45 41 53 3a 56 4f 4c 54 3f 0a');
  await press(app.button('Cancel'));
  await turnTo(app, 'Terminal');
  await press(app.getByRole('tab', { name: 'Senders' }));
  await choose(app, 'Add sender', /^Send on connect/);
  await fill(app.getByLabel('Name', { exact: true }), 'Set up');
  await fill(app.getByLabel('Template'), 'SYST:REM');
  await press(dialogButton(app, 'Add'));
  await arm(app, 'Set up', 'SYST:REM');
  expect(heard).toEqual([]);
  await arm(app, 'Poll', '4d 45 41 53 3a 56 4f 4c 54 3f 0a');
  const poll = app.getByRole('listitem', { name: 'Poll' });
  await expect(poll).toContainText(/\d\d answered/);

  const unpluggedMs = Date.now();
  await device.unplug();
  await expect(poll).toContainText('unplugged');
  await expect(poll).toContainText(/\d\d missed/);
  const isCut = ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth;
  expect(await app.locator('.chip .name').evaluate(isCut)).toBe(false);
  await look(app, '5-unplugged');
  heard.length = 0;
  await device.plug();
  await expect.poll(() => heard.length).toBeGreaterThan(20);
  expect(heard[0]).toBe('SYST:REM');

  const blockedMs = await app.evaluate(() => {
    const startMs = Date.now();
    while (Date.now() < startMs + 2000);
    return startMs;
  });
  const killedMs = Date.now();
  await kill(context);
  const between = (fromMs, toMs) =>
    replies.filter(({ atMs }) => atMs > fromMs && atMs < toMs).map(({ volts }) => volts);
  expect(between(blockedMs + 200, blockedMs + 2000).length).toBeGreaterThan(2);
  // A reply that was on the cable as it was pulled never came.
  const [before, after] = [between(0, unpluggedMs - 200), between(unpluggedMs + 300, killedMs - 2000)];
  return [before, after].map((part) => part.map((volts) => (volts === OVERLOAD ? null : volts)));
}

test('log an instrument overnight', async ({ rig }) => {
  test.slow();
  const userDataDir = test.info().outputPath('profile');
  const [before, after] = await logUntilKilled(await rig([{}], { userDataDir }));
  const { app, device } = await rig([{}], { userDataDir });
  const { heard } = serveMeter(device);
  await turnTo(app, 'Sources');
  await expect(app.getByText('Showing its last capture')).toBeVisible();
  await turnTo(app, 'Dashboard');
  await expect(app.tile('Time plot: Voltage')).toBeVisible();
  await look(app, '5-recovered');
  const { t, v } = await app.run('channel.read', { id: CHANNEL });
  const readings = v.filter((volts) => volts !== null);

  await test.step('every reply is back, the outage is a gap, and missed polls are counted', async () => {
    expect(readings).toEqual(expect.arrayContaining([...before, ...after].filter(Boolean)));
    expect(readings).toEqual([...new Set(readings)].toSorted((a, b) => a - b));
    const events = await app.run('source.events', { id: 'serial' });
    expect(events.filter(({ kind }) => kind === 'gap').map(({ text }) => text)).toContainEqual(
      expect.stringMatching(/unplugged/i),
    );
    expect(events.map(({ text }) => text).join()).toMatch(/missed \d+ polls?/);
  });

  await test.step('the export opens with the same values', async () => {
    await press(app.button('Export data'));
    await look(app, '5-export');
    const csv = await downloaded(app, () => press(dialogButton(app, 'Export')));
    await chooseFile(app, () => choose(app, 'Add source', /^File/), csv);
    await expect(app.tile(/^Time plot/)).toHaveCount(2);
    const { id } = (await app.run('channel.list')).find(({ source }) => source !== 'serial');
    await expect.poll(() => app.run('channel.read', { id })).toEqual({ t, v });
  });

  await test.step('overloads are left out of the statistics', async () => {
    await goTo(app, 'Analysis');
    await press(app.button(/Voltage/).first());
    await expect(app.getByRole('region', { name: 'Viewer' })).toBeVisible();
    await operate(app, 'Statistics');
    await look(app, '5-statistics');
    expect(readings.filter((volts) => volts % 7 === 0 || volts === OVERLOAD)).toEqual([]);
    expect(await valueOf(app, 'Mean')).toBeCloseTo(readings.reduce((sum, volts) => sum + volts) / readings.length, 9);
  });

  await test.step('nothing is sent until the senders are resumed', async () => {
    await goTo(app, 'Dashboard');
    await turnTo(app, 'Sources');
    await press(app.button('Connect'));
    await press(app.button('Resume senders'));
    await expect(app.getByRole('dialog')).toContainText('SYST:REM\\n');
    expect(heard).toEqual([]);
    await press(app.button('Arm'));
    await expect.poll(() => heard).toContain('MEAS:VOLT?');
    await expect(app.getByRole('banner')).toContainText('2 armed');
    await expect(app.getByRole('dialog')).toBeHidden();
    await look(app, '5-resumed');
  });
});
