import { dataset, projectWith } from '../../src/core/studio/testing/projects';
import { startModbusServer } from '../../tools/modbusServer.mjs';
import { expectAccessible } from '../support/accessiblePart';
import { expect, test } from '../support/fixtures';
import { startWebsockify } from '../support/websockify';

const VENDOR_LIST = `Pump controller, Modbus registers
Register;Description;Data type;Factor;Unit;R/W
40001;Voltage;UINT16;0,1;V;R
40002;Temperature;INT16;0,1;°C;R
40003.5;Fan;BOOL;;;R
40004;Reserved;;;;
40007;Mode;UINT16;;;R
40009;Option card;UINT16;;;R
40011;Trim;INT16;0,01;bar;R/W
30001;Frequency;FLOAT32;;Hz;R
00010;Relay;BOOL;;;R/W
10004;Door;BOOL;;;R
`;
const WIDE = {
  u32: 4_000_000_001,
  i32: -123_456_789,
  f32: -1234.567_871_093_75,
  u64: 2 ** 53 - 123_456_789,
  i64: -1_234_567_890_123,
  f64: Math.PI,
};

test('a newcomer reads and writes pymodbus over RTU, through an adapter that echoes', async ({ rig }) => {
  const server = await startModbusServer('rtu');
  try {
    const { app, device, connect } = await rig();
    server.plugInto(device, { echoes: true });
    await connect('dev', device);
    await app.button('More for dev').click();
    await app.getByRole('menuitem', { name: 'Modbus…' }).click();
    await app.getByLabel('Baud rate').selectOption('19200');
    await app.button('Scan for units').click();
    await expect(app.button(/^Use unit/)).toHaveText(['Use unit 1', 'Use unit 5']);
    await app.button('Use unit 1').click();
    await app.getByLabel('Poll every (ms)').fill('100');
    const [chooser] = await Promise.all([app.waitForEvent('filechooser'), app.button(/^Import/).click()]);
    await chooser.setFiles({ name: 'pump.csv', mimeType: 'text/csv', buffer: Buffer.from(VENDOR_LIST, 'latin1') });
    await expect(app.getByText('Register 40001 was read as holding register 0')).toBeVisible();
    await expectAccessible(app, '.dialog');
    await app.button('Save').click();
    await expect(app.getByText('Read 11 holding registers from 0 of unit 1')).toBeVisible();
    await expect(app.button('Arm')).toBeEnabled();
    await app.button('Arm').click();

    const row = (name) => app.getByRole('row', { name: new RegExp(`^${name}`) });
    await expect(row('Voltage')).toContainText(/230\.1 V\s*Good/);
    await expect(row('Option card')).toContainText('No such address');
    const latest = (names) => Promise.all(names.map(async (name) => (await app.values(`dev.${name}`)).at(-1)));
    await expect
      .poll(() => latest(['Temperature', 'Fan', 'Mode', 'Relay', 'Door', 'Option_card']))
      .toEqual([-12.5, 1, 7, 1, 1, null]);
    await expectAccessible(app, '.dock');

    await app.button('Write Trim').click();
    await app.getByLabel('Value (bar)').fill('-1.25');
    await expect(app.getByText('Function 6 writes -125 as i16 to holding register 10 of unit 1')).toBeVisible();
    await app.button('Write').click();
    await expect(app.getByRole('dialog')).toBeHidden();
    expect((await server.written()).i16).toBe(-125);
    await expect(app.run('modbus.write', { id: 'dev', register: 'Relay', value: 2 })).rejects.toThrow('0 to 1');

    await app.button('Stop polling').click();
    const wrong = await app.values('dev.Frequency');
    expect(wrong).not.toContain(49.5);
    await app.run('modbus.set', { id: 'dev', order: 'CDAB' });
    expect(new Set((await app.values('dev.Frequency')).slice(0, wrong.length))).toEqual(new Set([49.5]));
    const before = await app.values('dev.Trim');
    await app.run('source.disconnect', { id: 'dev' });
    await app.reopen();
    await expect.poll(() => app.values('dev.Trim')).toEqual(before);
  } finally {
    server.close();
  }
});

test('TCP through websockify gives every type in every order, each kind of write, and an imported project its values', async ({
  app,
}) => {
  const server = await startModbusServer('tcp');
  const bridge = await startWebsockify(server.port);
  try {
    await app.run('source.add', { id: 'plc', link: { kind: 'websocket', url: bridge.url, mode: 'binary' } });
    await app.run('source.connect', { id: 'plc' });
    const wide = Object.keys(WIDE)
      .flatMap((type) => ['ABCD', 'CDAB', 'BADC', 'DCBA'].map((order) => ({ name: `${type}_${order}`, type, order })))
      .map((register, i) => ({ ...register, table: 'holding', address: 100 + 4 * i }));
    const registers = [
      ...wide,
      { name: 'other', table: 'holding', address: 1, unitId: 5 },
      { name: 'i16', table: 'holding', address: 10, type: 'i16', scale: 0.5, add: 10 },
      { name: 'f32', table: 'holding', address: 11, type: 'f32', order: 'CDAB' },
      { name: 'u64', table: 'holding', address: 13, type: 'u64' },
      { name: 'coil', table: 'coil', address: 1 },
    ];
    const { poll } = await app.run('modbus.set', { id: 'plc', framing: 'tcp', everyMs: 100, registers });
    const { hash, sends } = await app.run('sender.preview', { id: poll });
    expect(sends).toHaveLength(4);
    await app.run('sender.arm', { id: poll, hash });
    await expect
      .poll(async () => (await app.run('modbus.values', { id: 'plc' })).slice(0, 25).map(({ value }) => value))
      .toEqual([...wide.map(({ type }) => WIDE[type]), 555]);

    const write = (register, value) => app.run('modbus.write', { id: 'plc', register, value });
    await Promise.all([
      write('i16', -20),
      write('f32', 0.375),
      write('u64', '18446744073709551615'),
      write('coil', true),
    ]);
    expect(await server.written()).toEqual({ i16: -60, f32: 0.375, u64: '18446744073709551615', coil: true });
    await app.run('modbus.set', { id: 'plc', writesMultiple: true });
    const answers = await Promise.all([write('i16', 11), write('coil', false)]);
    expect(answers.map(({ hex }) => hex.split(' ')[7])).toEqual(['10', '0f']);
    expect(await server.written()).toMatchObject({ i16: 2, coil: false });

    await app.run('project.new');
    const registerGroups = [0, 6].map((start) => ({ type: 0, start, count: 1 }));
    const frameParserCode =
      'let turn = 0, row = [0, 0]; function parse(f) { row[turn] = 256 * f[3] + f[4]; turn = (turn + 1) % 2; return row; }';
    const source = { busType: 4, connection: { protocolIndex: 1, registerGroups }, frameDetection: 2, decoder: 3 };
    const project = projectWith({ ...source, frameParserCode }, [dataset('Volts', 1), dataset('Mode', 2)]);
    await app.run('file.open', { name: 'plc.ssproj', base64: btoa(JSON.stringify(project)) });
    await app.run('source.setLink', { id: 'dev', link: { kind: 'websocket', url: bridge.url, mode: 'binary' } });
    await app.run('source.connect', { id: 'dev' });
    const id = 'read_the_modbus_registers';
    await app.run('sender.arm', { id, hash: (await app.run('sender.preview', { id })).hash });
    await expect.poll(async () => (await app.values('dev.Mode')).slice(0, 3)).toEqual([0, 7, 7]);
    expect(new Set(await app.values('dev.Volts'))).toEqual(new Set([2301]));
  } finally {
    await bridge.close();
    server.close();
  }
});
