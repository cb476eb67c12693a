import { writeFileSync } from 'node:fs';
import { cdcAcm } from '../tools/serial-rig/usbDescriptors.mjs';
import { BLUETOOTH_FLAG, emulatePeripheral } from './support/bluetooth';
import { hasDesktop, startDesktop } from './support/desktop';
import { expect, lines, recordWrites, test, upTo } from './support/fixtures';

const stateOf = (app, id) =>
  expect.poll(async () => (await app.status(id).catch(() => ({}))).state, { intervals: [100] });
const valuesOf = (app, id) => expect.poll(() => app.values(id), { intervals: [100] });
async function addFromMenu(app, item, submit = 'Choose device…') {
  await app.button('Add source').click();
  await app.getByRole('menuitem', { name: item }).click();
  await app.getByRole('dialog').getByRole('button', { name: submit }).click();
}

test('WebUSB: serial with no Web Serial, then raw endpoints, through a held interface, a stall and a replug', async ({
  rig,
}) => {
  test.skip(!hasDesktop, 'The chooser needs Xvfb and xdotool.');
  const desktop = await startDesktop();
  try {
    const raw = [
      { number: 2, endpoints: {} },
      { number: 2, alternate: 1, endpoints: { 0x83: 'bulk', 0x84: 'interrupt', 3: 'bulk' } },
    ];
    const board = { kind: 'usb', name: 'Board', granted: false, interfaces: [...cdcAcm(), ...raw], held: [2] };
    const { app, device, context } = await rig([board], desktop.launchOptions);
    const written = recordWrites(device);
    await context.addInitScript(() => delete Navigator.prototype.serial);
    await app.reopen();
    await app.button('Connect a device').click();
    await desktop.choosePort();
    await stateOf(app, 'board').toBe('connected');
    // 1,024 bytes, so the last packet is full and nothing marks the end.
    device.write(lines(128, (i) => `t:${10_000 + i}`));
    await valuesOf(app, 'board.t').toEqual(upTo(128).map((i) => 10_000 + i));

    await app.run('source.setPort', { id: 'board', rts: false });
    await app.run('source.break', { id: 'board', durationMs: 1 });
    await app.run('source.setPort', { id: 'board', baudRate: 9600, dataBits: 7, parity: 'even', stopBits: 2 });
    // The requests of CDC PSTN 1.2, section 6.3.
    expect(device.history().map(({ request, value, data }) => [request, value, ...data])).toEqual([
      [0x20, 0, 0x00, 0xc2, 0x01, 0x00, 0, 0, 8],
      [0x22, 3],
      [0x22, 1],
      [0x23, 0xffff],
      [0x23, 0],
      [0x22, 0],
      [0x20, 0, 0x80, 0x25, 0x00, 0x00, 2, 2, 7],
      [0x22, 1],
    ]);
    await app.run('terminal.reset', { id: 'board', by: 'dtr' });
    expect(
      device
        .history()
        .slice(8)
        .map(({ value }) => value & 1),
    ).toContain(0);
    device.write([0xa1, 0x20, 0, 0, 0, 0, 2, 0, 0b10_0010, 0], 2);
    await expect
      .poll(() => app.run('source.signals', { id: 'board' }))
      .toMatchObject({ dataSetReady: true, dataCarrierDetect: false });
    expect(await app.run('source.events', { id: 'board' })).toContainEqual(
      expect.objectContaining({ text: 'Parity error' }),
    );

    await addFromMenu(app, 'USB device…');
    await desktop.choosePort();
    await app.getByLabel('Interface').selectOption('Raw endpoints (interface 2, setting 1)');
    await app.getByLabel('Receive from').selectOption('Endpoint 4 (interrupt, 64 bytes)');
    await app.getByLabel('Packets', { exact: true }).selectOption('one a line');
    await app.getByRole('dialog').getByRole('button', { name: 'Connect' }).click();
    await expect(app.getByText(/USB interface 2 is already taken. A kernel driver/)).toBeVisible();
    device.held.clear();
    await app.button('Retry').click();
    await stateOf(app, 'board_2').toBe('connected');
    expect(device.history()).toContainEqual({ alternate: 1 });
    device.write('v:1', 4);
    device.stall(0x84);
    device.write('v:2', 4);
    await valuesOf(app, 'board_2.v').toEqual([1, 2]);
    device.stall(3);
    await expect(app.run('source.send', { id: 'board_2', text: 'refused' })).rejects.toThrow('endpoint 3 stalled');
    await app.run('source.send', { id: 'board_2', text: 'raw' });
    await app.run('source.disconnect', { id: 'board_2' });
    await app.run('source.send', { id: 'board', text: 'serial' });
    expect(written()).toBe('raw\nserial\n');

    await app.run('source.connect', { id: 'board_2' });
    await device.unplug();
    await stateOf(app, 'board').toBe('unplugged');
    await device.plug();
    await stateOf(app, 'board').toBe('connected');
    await stateOf(app, 'board_2').toBe('connected');
    device.write('\nt:7\n');
    await expect.poll(async () => (await app.values('board.t')).at(-1)).toBe(7);
    await context.close();
  } finally {
    desktop.close();
  }
});

/** Report 1: three buttons, five bits of padding, and signed X and Y. Report 2 is an output of four bytes. */
const GAMEPAD = Buffer.from(
  '05010905a101 8501 0509190129031500250175019503 8102 75059501 8103 0501093009311581257f75089502 8102 8502 0600ff09019504 9102 c0'.replaceAll(
    ' ',
    '',
  ),
  'hex',
);

test('WebHID: reports plot with no set-up, after a replug or a reload, and from the capture alone', async ({ rig }) => {
  const { app, device } = await rig([{ kind: 'hid', descriptor: GAMEPAD }]);
  await app.run('source.add', { id: 'pad', link: { kind: 'hid', usbVendorId: 0x1209, usbProductId: 1 } });
  await app.run('source.connect', { id: 'pad' });
  device.write([1, 0b101, 0xf6, 20]);
  await valuesOf(app, 'pad.X').toEqual([-10]);
  expect((await app.run('channel.list', {})).map(({ name }) => name)).toEqual([
    'Button 1',
    'Button 2',
    'Button 3',
    'X',
    'Y',
  ]);
  await expect(app.tile(/^Time plot/).first()).toBeVisible();
  await app.run('source.send', { id: 'pad', hex: '02 aa' });
  await expect.poll(() => device.reports).toEqual([[2, 0xaa, 0, 0, 0]]);

  await device.unplug();
  await stateOf(app, 'pad').toBe('unplugged');
  await device.plug();
  await stateOf(app, 'pad').toBe('connected');
  // This capture begins after the descriptor was sent.
  await app.run('source.clear', { id: 'pad' });
  device.write([1, 0, 5, 0]);
  await valuesOf(app, 'pad.X').toEqual([5]);
  await app.run('source.disconnect', { id: 'pad' });

  await device.unplug();
  await app.reopen();
  await valuesOf(app, 'pad.X').toEqual([5]);
  await expect(app.run('source.connect', { id: 'pad' })).rejects.toThrow('The device is not there');
  await device.plug();
  await expect(() => app.run('source.connect', { id: 'pad' })).toPass();
});

/** One second of a sine wave at half of full scale, in 16 bits at 48 kHz. */
function sineWav(frequencyHz) {
  const head = '52494646 24770100 57415645 666d7420 10000000 0100 0100 80bb0000 00770100 0200 1000 64617461 00770100';
  const samples = Int16Array.from(upTo(48_000), (i) => 16_384 * Math.sin((2 * Math.PI * frequencyHz * i) / 48_000));
  return Buffer.concat([Buffer.from(head.replaceAll(' ', ''), 'hex'), Buffer.from(samples.buffer)]);
}

test('a microphone is measured unprocessed, and Nordic UART comes back into range', async ({ rig }) => {
  const wav = test.info().outputPath('tone.wav');
  writeFileSync(wav, sineWav(440));
  const fakes = ['--use-fake-device-for-media-stream', `--use-file-for-fake-audio-capture=${wav}`];
  const { app } = await rig([], { args: [BLUETOOTH_FLAG, ...fakes], permissions: ['microphone'] });
  await app.evaluate(() => {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wishes) => (window.stream = await ask(wishes));
  });
  await addFromMenu(app, 'Microphone…', 'Allow microphone…');
  await app.getByLabel('Sample rate (Hz)').fill('16000');
  await app.getByRole('dialog').getByRole('button', { name: 'Connect' }).click();
  await expect(app.tile(/^Time plot/)).toBeVisible();
  // A busy machine starves the fake device now and then, so any clean stretch will do.
  await expect(async () => {
    const { count, from, to } = await app.run('channel.measure', { id: 'microphone.Sound' });
    const { frequency, rms } = await app.run('channel.measure', { id: 'microphone.Sound', from: to - 0.1, to });
    expect(to - from).toBeCloseTo((count - 1) / 16_000, 9);
    expect(frequency).toBeCloseTo(440, 0);
    expect(rms).toBeCloseTo(0.5 / Math.SQRT2, 2);
  }).toPass({ intervals: [100], timeout: 20_000 });
  // The fake device cannot be unplugged. It is given the time that Bluetooth takes to come back.
  await app.evaluate(() => window.stream.getTracks()[0].dispatchEvent(new Event('ended')));

  const nordic = (n) => `6e40000${n}-b5a3-f393-e0a9-e50e24dcca9e`;
  const tag = await emulatePeripheral(app, 'Tag', {
    [nordic(1)]: { [nordic(2)]: { write: true }, [nordic(3)]: { notify: true } },
  });
  await addFromMenu(app, 'Bluetooth device…');
  await expect(app.getByLabel('Service', { exact: true })).toHaveText('Nordic UART');
  await app.getByRole('dialog').getByRole('button', { name: 'Connect' }).click();
  await stateOf(app, 'tag').toBe('connected');
  for (const part of ['t:1\nt:', '2\n']) await tag.notify(part);
  await valuesOf(app, 'tag.t').toEqual([1, 2]);
  await app.run('source.send', { id: 'tag', text: 'twenty bytes of text, and more' });
  expect(tag.writes).toEqual([
    [nordic(2), 'twenty bytes of text'],
    [nordic(2), ', and more\n'],
  ]);

  await tag.leave();
  await expect(app.getByText('off or out of range')).toBeVisible();
  tag.isInRange = true;
  await stateOf(app, 'tag').toBe('connected');
  await tag.notify('\nt:3\n');
  await expect.poll(async () => (await app.values('tag.t')).at(-1)).toBe(3);
  await stateOf(app, 'microphone').toBe('connected');
  const events = await app.run('source.events', { id: 'microphone' });
  expect(events.map(({ text }) => text)).toEqual(['Connected', 'Unplugged', 'Connected']);
});
