import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { soon } from '../app/testing/waiting';
import { randomBus } from '../core/can/testing/randomBus.mjs';
import { asAssistant } from './testing/asAssistant';

const DBC = `BO_ 256 Heater: 4 X
 SG_ Page M : 0|8@1+ (1,0) [0|0] "" X
 SG_ Target m2 : 15|16@0- (0.1,0) [-40|120] "°C" X
 SG_ Mode m3 : 8|2@1+ (1,0) [0|0] "" X
VAL_ 256 Mode 0 "Off" 2 "Boost";
`.replaceAll('\n', '\r\n');

async function start() {
  const harness = await startHarness('t10040200C800\rt10040200D200\r');
  await harness.open('heater.dbc', Buffer.from(`CM_ "${'x'.repeat(300_000)}";\n${DBC}`, 'latin1'));
  return { ...harness, sent: () => Buffer.from(harness.written.splice(0)).toString() };
}

test('a dropped DBC in Windows-1252 decodes what has come, and a bad one changes nothing', async () => {
  const { run, open, values } = await start();
  expect(await values('dev.Heater_Target')).toEqual([20, 21]);
  expect((await run('channel.list')).map(({ unit }) => unit)).toEqual(['', '°C']);
  const before = await run('project.get');
  await expect(open('bad.dbc', 'BO_ 1 A: 8 X\n SG_ a : 0|8')).rejects.toThrow('bad.dbc: Line 2: ');
  expect(await run('project.get')).toEqual(before);
});

test('frames are sent by signal, by bytes and from a control, and what does not fit is refused', async () => {
  const { run, sent } = await start();
  const send = async (frame) => (await run('can.send', { id: 'dev', ...frame }), sent());
  expect(await send({ message: 'Heater', signals: { Target: -0.2 } })).toBe('t100402FFFE00\r');
  expect(await send({ message: 'Heater', signals: { Mode: 'Boost' } })).toBe('t100403020000\r');
  expect(await send({ canId: 5, extended: true, hex: '00 00', form: 'remote' })).toBe('R000000052\r');
  expect(await send({ canId: 0x8_00, hex: 'ab'.repeat(12), form: 'fd' })).toBe(`D000008009${'AB'.repeat(12)}\r`);
  await expect(send({ canId: 1, hex: 'ab'.repeat(9) })).rejects.toThrow('at most 8 bytes');
  await expect(send({ message: 'Heater', signals: { Target: 121 } })).rejects.toThrow('-40 to 120');
  await expect(send({ message: 'Heater', signals: { Mode: 4 } })).rejects.toThrow('holds 0 to 3');
  await expect(send({ message: 'Heater', signals: { Mode: 0, Target: 1 } })).rejects.toThrow(
    'Target is not in the frame',
  );
  const payload = await run('can.payload', { id: 'dev', message: 'Heater', signals: { Target: '{value}' } });
  await run('widget.add', { id: 'target', kind: 'number', source: 'dev', payload });
  await run('control.set', { id: 'target', value: 25.6 });
  expect(sent()).toBe('t100402010000\r');
});

test('an adapter is opened only once armed, and listens only unless told otherwise', async () => {
  const { run, arm, sent } = await start();
  const { sender: id } = await run('can.adapter', { id: 'dev', bitRate: 250_000, timestamps: true });
  await expect(run('can.send', { id: 'dev', canId: 1 })).rejects.toThrow('listen only');
  expect(sent()).toBe('');
  await arm(id);
  await run('source.disconnect', { id: 'dev' });
  await run('source.connect', { id: 'dev' });
  await soon(sent).toBe('C\rS5\rZ1\rL\r');
  await run('can.adapter', { id: 'dev', bitRate: 1e6, firmware: 'CANable', listenOnly: false });
  expect(await run('sender.list')).toMatchObject([{ id, state: 'disarmed' }]);
  expect((await run('project.get')).senders[id].payload.template).toBe(String.raw`C\rS8\rM0\rO`);
});

test('a large DBC reaches the model and its cards only in small parts', async () => {
  const harness = await startHarness('');
  await harness.open('large.dbc', randomBus(1, 1000).dbc);
  const cards = [];
  const ask = asAssistant(harness, { approve: async (card) => void cards.push(card) });
  await ask('can.setDbc', { id: 'dev', matching: 'J1939' });
  const answers = await Promise.all(
    [
      ['project.get'],
      ['capture.list'],
      ...['can.messages', 'source.understood'].map((name) => [name, { id: 'dev' }]),
    ].map(([name, args]) => ask(name, args)),
  );
  await ask('template.save', { source: 'dev', name: 'Bus' });
  answers.push(await ask('template.use', { name: 'Bus' }));
  await ask('source.update', { id: 'dev', decoder: { kind: 'can' } });
  expect(cards).toHaveLength(4);
  for (const each of [...answers, ...cards]) expect(JSON.stringify(each).length).toBeLessThan(2500);
});

test('the assistant can set up an adapter or a Modbus map after noise, and a DBC leaves the adapter armed', async () => {
  const harness = await startHarness('\u0007'.repeat(400));
  const { run, arm, open } = harness;
  const registers = [{ name: 'V', table: 'holding', address: 0 }];
  await asAssistant(harness)('modbus.set', { id: 'dev', registers });
  await run('project.undo');
  await asAssistant(harness)('can.adapter', { id: 'dev', bitRate: 250_000 });
  const id = 'open_can_bus';
  await arm(id);
  await open('heater.dbc', DBC);
  expect(await run('sender.list')).toMatchObject([{ id, state: 'waiting' }]);
});
