import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchWithSerialPorts } from '../tools/serial-rig/rig.mjs';
import { startBareBrowser } from '../tools/bareBrowser.mjs';
import { hasDesktop, startDesktop } from './support/desktop';
import { expect, hasRig, lines, openApp, recordWrites, test, upTo } from './support/fixtures';

const TWINS = [{ usbProductId: 7 }, { usbProductId: 7 }];
const stateOf = (app, id) => expect.poll(async () => (await app.status(id)).state);
const valuesOf = (app, id) => expect.poll(() => app.values(id));
const noise = (blocks) => Buffer.concat(upTo(blocks).map((i) => createHash('sha512').update(String(i)).digest()));

test('port settings reach the driver, and are remembered for the device', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  await app.button('Settings of dev').click();
  await app.getByLabel('Baud rate', { exact: true }).selectOption('Other…');
  await app.getByLabel('Other baud rate').fill('123456');
  await app.getByLabel('Data bits').selectOption('7');
  await app.getByLabel('Parity').selectOption('even');
  await app.getByLabel('Stop bits').selectOption('2');
  await app.getByLabel('Flow control').selectOption('hardware');
  await app.getByLabel('DTR').uncheck();
  device.setSignals({ clearToSend: true });
  await expect(app.getByLabel('Input lines')).toContainText('CTS on · DSR off');
  await app.button('Save').click();
  const applied = [
    { baudRate: 123456, dataBits: 7, stopBits: 2, parity: 'even', flowControl: 'hardware' },
    { dataTerminalReady: false },
  ];
  await expect.poll(() => device.history().slice(-2)).toEqual(applied);

  await app.button('More for dev').click();
  await app.getByRole('menuitem', { name: 'Send break' }).click();
  await expect.poll(() => device.history().slice(-2)).toEqual([{ break: true }, { break: false }]);

  await app.run('project.new');
  await app.reopen();
  await connect('again', device, { baudRate: undefined });
  expect(device.history().slice(-2)).toEqual(applied);
});

test('two ports read and write at once, and a send is not lost to a disconnect', async ({ rig }) => {
  const { app, devices, connect } = await rig([{}, {}]);
  const written = devices.map(recordWrites);
  await connect('a', devices[0]);
  await connect('b', devices[1]);
  for (const [i, device] of devices.entries()) device.write(lines(500, (n) => `v:${n + i * 1000}`));
  await valuesOf(app, 'a.v').toEqual(upTo(500));
  await valuesOf(app, 'b.v').toEqual(upTo(500).map((n) => n + 1000));

  await expect(app.tile('Time plot: b: v')).toBeVisible();
  await app.getByLabel('Source shown').selectOption('b');
  await app.getByLabel('Line ending').selectOption('CR LF');
  await app.getByLabel('Line to send').fill('gain 5');
  // Closing the panel changes neither the board nor the line.
  await app.button('Terminal and frames').dblclick();
  await app.button('Send').click();
  await app.evaluate(async () => {
    await window.sonde.run('source.send', { id: 'a', hex: '00 ff 0a' });
    await window.sonde.run('source.disconnect', { id: 'a' });
  });
  await expect.poll(() => written.map((read) => read())).toEqual(['\x00\xff\n', 'gain 5\r\n']);
});

test('reading survives a break and a parity error, which are marked', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device, { parity: 'even' });
  const errors = async () =>
    (await app.run('source.events', { id: 'dev' })).filter(({ kind }) => kind === 'error').map(({ text }) => text);
  for (const [i, kind] of ['break', 'parity'].entries()) {
    device.write(`n:${i}\n`);
    await valuesOf(app, 'dev.n').toEqual(upTo(i + 1));
    device.lineError(kind);
    await expect.poll(errors).toHaveLength(i + 1);
  }
  device.write('n:2\n');
  await valuesOf(app, 'dev.n').toEqual([0, 1, 2]);
  expect(await errors()).toEqual(['Break', 'Parity error']);
});

/** Sends numbered lines at a steady rate, as a UART would, and returns how many. */
async function stream(device, linesPerTick, durationMs) {
  let sent = 0;
  for (const endMs = Date.now() + durationMs; Date.now() < endMs; await sleep(5))
    device.write(lines(linesPerTick, () => `${sent++},11,22,33`));
  return sent;
}

test('a blocked page loses nothing from a port that drops what is not read', async ({ rig }) => {
  const { app, device, connect } = await rig([{ lossy: true }]);
  await connect('dev', device);
  const blocked = app.evaluate(() => {
    for (const endMs = Date.now() + 3000; Date.now() < endMs;);
    return Date.now();
  });
  const sent = await stream(device, 8, 2500);
  await blocked;
  await valuesOf(app, 'dev.Column_1').toEqual(upTo(sent));
  // Had the bytes only waited in a buffer, they would all bear the time when the page came back.
  const { t } = await app.run('channel.read', { id: 'dev.Column_1' });
  expect(t.at(-1) - t[0]).toBeGreaterThan(2);
});

test('a hidden tab loses nothing', async ({ site }) => {
  test.skip(!hasRig, 'The serial rig needs Linux and a C compiler.');
  const {
    context: browser,
    devices: [device],
    close,
  } = await launchWithSerialPorts({ origin: site.origin, ports: [{ lossy: true }], start: startBareBrowser });
  try {
    const evaluate = await browser.openTab(site.url);
    await expect.poll(() => evaluate('Boolean(window.sonde)')).toBe(true);
    await evaluate(
      `sonde.run('source.add', { id: 'dev', link: { kind: 'serial', usbVendorId: 0x1209, usbProductId: 1 } })`,
    );
    await evaluate(`sonde.run('source.connect', { id: 'dev' })`);
    await browser.openTab('about:blank');
    await expect.poll(() => evaluate('document.visibilityState')).toBe('hidden');
    const sent = await stream(device, 8, 4000);
    await expect
      .poll(() => evaluate(`sonde.run('channel.read', { id: 'dev.Column_1' }).then(({ v }) => v)`))
      .toEqual(upTo(sent));
  } finally {
    await close();
  }
});

test('unplugging marks a gap, replugging resumes, and a released port is left alone', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  device.write('n:1\n');
  await valuesOf(app, 'dev.n').toEqual([1]);
  await device.unplug();
  await expect(app.getByText('The device was unplugged')).toBeVisible();
  await device.plug();
  await stateOf(app, 'dev').toBe('connected');
  device.write('n:2\n');
  await valuesOf(app, 'dev.n').toEqual([1, 2]);

  await app.button('Release port').click();
  await stateOf(app, 'dev').toBe('released');
  await device.unplug();
  await device.plug();
  await sleep(1500);
  expect(device.history()).toEqual([]);
  // Resuming before the board is back waits for it.
  await device.unplug();
  await app.button('Resume').first().click();
  await stateOf(app, 'dev').toBe('unplugged');
  await device.plug();
  await stateOf(app, 'dev').toBe('connected');
  device.write('n:3\n');
  await valuesOf(app, 'dev.n').toEqual([1, 2, 3]);
  const events = await app.run('source.events', { id: 'dev' });
  expect(events.map(({ text }) => text)).toEqual(['Connected', 'Unplugged', 'Connected', 'Port released', 'Connected']);
});

test('twins are never guessed, at connect or at replug', async ({ rig }) => {
  const { app, devices, connect } = await rig(TWINS);
  const [first, second] = devices;
  await expect(connect('dev', first)).rejects.toThrow('does not guess');
  await expect(app.button('Choose port…')).toBeVisible();

  await second.unplug();
  await expect.poll(() => app.evaluate(async () => (await navigator.serial.getPorts()).length)).toBe(1);
  await app.run('source.connect', { id: 'dev' });
  await first.unplug();
  await stateOf(app, 'dev').toBe('unplugged');
  await second.plug();
  await expect(app.getByText('does not guess')).toBeVisible();
  expect(second.history()).toEqual([]);
});

test('twins picked in the chooser each feed their own source, through a blocked page', async ({ rig }) => {
  test.skip(!hasDesktop, 'The port chooser needs Xvfb and xdotool.');
  const desktop = await startDesktop();
  try {
    const { app, devices, context } = await rig(
      TWINS.map((twin) => ({ ...twin, lossy: true })),
      desktop.launchOptions,
    );
    for (const [row, id] of ['serial', 'serial_2'].entries()) {
      await app.button('Add source').click();
      await app.getByRole('menuitem', { name: 'Serial port…' }).click();
      await desktop.choosePort(row);
      await expect
        .poll(() =>
          app.status(id).then(
            ({ state }) => state,
            () => '',
          ),
        )
        .toBe('connected');
    }
    const written = devices.map(recordWrites);
    await app.run('source.send', { id: 'serial', text: 'who' });
    await expect
      .poll(() => written.map((read) => read()).toSorted((a, b) => a.length - b.length))
      .toEqual(['', 'who\n']);
    const [first, second] = written[0]() ? devices : devices.toReversed();

    second.write('n:7\nn:8\n');
    const blocked = app.evaluate(() => {
      for (const endMs = Date.now() + 2000; Date.now() < endMs;);
    });
    const sent = await stream(first, 8, 1500);
    await blocked;
    await valuesOf(app, 'serial.Column_1').toEqual(upTo(sent));
    await app.run('source.release', { id: 'serial_2' });
    await app.run('source.connect', { id: 'serial_2' });
    second.write('n:9\n');
    await valuesOf(app, 'serial_2.n').toEqual([7, 8, 9]);
    await context.close();
  } finally {
    desktop.close();
  }
});

test('a busy port and a port with no permission each say what to do', async ({ rig, site }) => {
  const { app, devices, connect, context } = await rig([{}, { granted: false }]);
  const other = await openApp(await context.newPage(), site.url);
  await other.evaluate(async () => (await navigator.serial.getPorts())[0].open({ baudRate: 9600 }));
  await expect(connect('dev', devices[0])).rejects.toThrow('busy');
  await expect(app.getByText("Arduino IDE's Serial Monitor")).toBeVisible();
  await other.evaluate(async () => (await navigator.serial.getPorts())[0].close());
  await app.button('Retry').click();
  await stateOf(app, 'dev').toBe('connected');

  await expect(connect('secret', devices[1])).rejects.toThrow('no permission');
  await expect(app.button('Choose port…')).toBeVisible();
});

test('a silent port offers DTR and RTS, and unreadable bytes offer the baud rate', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  await expect(app.getByText('nothing has arrived')).toBeVisible();
  await app.getByLabel('RTS').click();
  await expect.poll(() => device.history().at(-1)).toEqual({ requestToSend: false });
  expect(device.history().filter((entry) => entry.baudRate)).toHaveLength(1);

  // What a receiver at 115200 makes of a sender at 9600: each low bit is longer than a whole frame.
  device.write(Buffer.from('0080000000800080008000000080808000000080000000', 'hex'));
  // Noise can also select the terminal's line-drawing letters.
  device.write('\u001B(0');
  await expect(app.getByText('baud rate is not 115200')).toBeVisible();
  await app.getByLabel('Baud rate').selectOption('9600');
  await expect.poll(() => device.history().findLast((entry) => entry.baudRate).baudRate).toBe(9600);
  device.write('n:1\nn:2\n');
  await valuesOf(app, 'dev.n').toEqual([1, 2]);
  await expect(app.getByText('baud rate is not')).toBeHidden();
  await expect(app.getByRole('tabpanel', { name: 'Terminal' })).toContainText('n:2');
});

for (const [name, bytes, notice] of [
  ['binary noise', noise(40_000), 'not readable text'],
  ['a line with no end', Buffer.from('1,'.repeat(4_000_000)), 'A line ran past 64 KiB'],
  ['ever-changing labels', Buffer.from(lines(60_000, (i) => `n:1,id${i}:1`)), 'labels keep changing'],
]) {
  test(`${name} gets a notice, and the page still answers`, async ({ rig }) => {
    const { app, device, connect } = await rig();
    await connect('dev', device);
    device.write(bytes);
    await expect.poll(async () => (await app.status('dev')).bytes, { timeout: 30_000 }).toBe(bytes.length);
    await expect(app.getByText(notice)).toBeVisible();
    expect((await app.run('channel.list')).length).toBeLessThanOrEqual(1024);
    await app.button('Disconnect').click();
    await stateOf(app, 'dev').toBe('disconnected');
  });
}

test("a device's text stays text, and its terminal queries get no answer", async ({ rig }) => {
  const { app, device, connect } = await rig();
  const written = recordWrites(device);
  await connect('dev', device);
  device.write('\u001B[6n\u001B[c\u001B]0;title\u0007\n{"<img src=x onerror=alert(1)>":1}\n');
  await expect(app.tile(/^Time plot/)).toContainText('<img src=x onerror=alert(1)>');
  await expect(app.getByRole('tabpanel', { name: 'Terminal' })).toContainText('<img src=x');
  await app.run('source.send', { id: 'dev', text: 'end' });
  await expect.poll(written).toBe('end\n');
  await expect(app.locator('img')).toHaveCount(0);
  await expect(app).toHaveTitle('Sonde');
});

test('a new decimal mark decodes the past again, and undoing a removal brings the samples back', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  device.write('P: 1,234 Pa\nP: 1,240 Pa\n');
  await expect(app.getByText('none of it reads as data')).toBeVisible();
  await app.button('Decoder of dev').click();
  await app.getByLabel('Decimal mark').selectOption('comma (1,5)');
  await app.button('Save').click();
  await valuesOf(app, 'dev.P').toEqual([1.234, 1.24]);

  await app.button('More for dev').click();
  await app.getByRole('menuitem', { name: 'Remove source' }).click();
  await expect(app.button('Connect a device')).toBeVisible();
  await app.button('Undo').click();
  await valuesOf(app, 'dev.P').toEqual([1.234, 1.24]);
});

test('a site that is blocked from serial ports says where to allow them', async ({ rig }) => {
  const userDataDir = test.info().outputPath('profile');
  mkdirSync(path.join(userDataDir, 'Default'), { recursive: true });
  const blocked = { profile: { default_content_setting_values: { serial_guard: 2 } } };
  writeFileSync(path.join(userDataDir, 'Default/Preferences'), JSON.stringify(blocked));
  const { app } = await rig([{ granted: false }], { userDataDir });
  await app.button('Connect a device').click();
  await expect(app.getByRole('alert')).toContainText("allow serial ports in this site's settings");
});
