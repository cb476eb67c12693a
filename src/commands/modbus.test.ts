import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { pass, startInstrument, useVirtualClock } from '../app/testing/instrument';
import { noiseSource } from '../core/devices/device';
import { SIMULATORS } from '../core/devices/simulators';
import { serve } from '../core/modbus/server';
import { channelsOf } from '../core/project/references';
import { hexOf } from '../core/text';

beforeEach(useVirtualClock);
afterEach(() => vi.useRealTimers());

const holding = (name, address, more = {}) => ({ name, table: 'holding', address, ...more });
const memory = (held) => ({ holding: held, input: {}, coil: {}, discrete: {} });
const latin = (bytes) => Buffer.from(bytes).toString('latin1');

/** `bus.tamper` gets each reply and the number of its request, and gives `[delayMs, bytes]` for what goes on the line. */
async function startBus(units, map, options = {}) {
  const instrument = await startInstrument(undefined, options);
  const { link, device, run } = instrument;
  const bus = {
    sent: [],
    timesMs: [],
    echoes: false,
    tamper: (reply) => [[5, reply]],
    serve: (frame) => serve(frame, units),
  };
  link.write = async (frame) => {
    bus.timesMs.push(performance.now());
    const reply = bus.serve(frame);
    if (bus.echoes) setTimeout(() => device.print(latin(frame)), 1);
    const number = bus.sent.push(hexOf(frame));
    for (const [delayMs, bytes] of reply ? bus.tamper(reply, number) : [])
      setTimeout(() => device.print(latin(bytes)), delayMs);
  };
  await run('modbus.set', { id: 'dev', timeoutMs: 100, everyMs: 500, ...map });
  const qualities = async () => (await run('modbus.values', { id: 'dev' })).map(({ quality }) => quality);
  /** Lets time go by for a command that waits for the device. */
  const timed = async (promise) => {
    let isOver = false;
    void promise.then(
      () => (isOver = true),
      () => (isOver = true),
    );
    await vi.waitUntil(() => pass(20).then(() => isOver), { interval: 1, timeout: 10_000 });
    return promise;
  };
  const write = (register, value) => timed(run('modbus.write', { id: 'dev', register, value }));
  const poll = (durationMs) => instrument.arm('dev_poll').then(() => pass(durationMs));
  return { ...instrument, bus, qualities, timed, write, poll };
}

const TWO_ALIKE = { registers: [holding('a', 0), holding('b', 100)] };

test("the serial line guide's example is asked and read, and only once armed", async () => {
  const registers = [holding('a', 107), holding('b', 108), holding('c', 109)];
  const { bus, poll, values, engine } = await startBus({}, { unitId: 17, registers });
  bus.serve = () => Buffer.from('110306ae415652434049ad', 'hex');
  await pass(1000);
  expect(bus.sent).toEqual([]);
  await poll(100);
  expect(bus.sent).toEqual(['11 03 00 6b 00 03 76 87']);
  expect([await values('dev.a'), await values('dev.c')]).toEqual([[0xae41], [0x4340]]);
  const [{ reason, fields }] = await engine.hex('dev', 5);
  expect(reason).toBe('Read 3 holding registers from 107 of unit 17');
  expect(fields.map(({ name }) => name)).toEqual(['Unit', 'Function', 'Data', 'a', 'b', 'c', 'CRC']);
  expect(fields[4]).toEqual({ start: 5, end: 7, name: 'b', value: '22098' });
});

test('reads are merged up to 125 registers, and split where the device refuses', async () => {
  const held = Object.fromEntries(Array.from({ length: 130 }, (_, i) => [i, i]));
  const run = Array.from({ length: 65 }, (_, i) => holding(`w${i}`, 2 * i, { type: 'u32' }));
  const registers = [...run, holding('x', 200), holding('missing', 201), holding('y', 202), holding('z', 205)];
  const { bus, poll, qualities, values } = await startBus(
    { 1: memory({ ...held, 200: 1, 202: 2, 205: 3 }) },
    { registers },
  );
  await poll(400);
  expect(bus.sent.slice(0, 3).map((hex) => hex.slice(6, 17))).toEqual(['00 00 00 7c', '00 7c 00 06', '00 c8 00 06']);
  expect((await qualities()).slice(-5)).toEqual(['Good', 'Good', 'No such address', 'Good', 'Good']);
  bus.sent.length = 0;
  await pass(500);
  expect(bus.sent).toHaveLength(6);
  expect([await values('dev.w64'), (await values('dev.z')).at(-1)]).toEqual([Array(2).fill(128 * 65_536 + 129), 3]);
});

test.each([110, 260, 700, 2900])('a reply that is %i ms late is never taken for another', async (lateMs) => {
  const { bus, poll, values, run } = await startBus({ 1: memory({ 0: 111, 100: 222 }) }, TWO_ALIKE);
  let freeMs = 0;
  bus.tamper = (reply, number) => {
    freeMs = Math.max(freeMs, performance.now()) + (number === 3 ? lateMs : 5);
    return [[freeMs - performance.now(), reply]];
  };
  await poll(5200);
  const [a, b] = [await values('dev.a'), await values('dev.b')];
  const wrong = [...a.filter((value) => value === 222), ...b.filter((value) => value === 111)];
  expect([wrong, a.at(-1), b.at(-1)]).toEqual([[], 111, 222]);
  // Decoding the capture again pairs them in the same way.
  await run('modbus.setRegister', { id: 'dev', name: 'a', scale: 2 });
  expect([await values('dev.a'), await values('dev.b')]).toEqual([a.map((value) => value && 2 * value), b]);
});

test.each([
  ['No reply', () => []],
  ['CRC error', (reply) => [[5, reply.with(4, reply[4] ^ 1)]]],
  ['Cut short', (reply) => [[5, reply.subarray(0, 4)]]],
  ['Garbled', () => [[5, [0xfe, 0x80, 0xe6]]]],
  ['Wrong reply', () => [[5, Buffer.from('110306ae415652434049ad', 'hex')]]],
])('"%s" is a gap with its reason, and reading goes on', async (quality, tamper) => {
  const { bus, poll, values, qualities } = await startBus({ 1: memory({ 0: 111, 100: 222 }) }, TWO_ALIKE);
  bus.tamper = (reply, number) => (number === 3 ? tamper(reply) : [[5, reply]]);
  await poll(700);
  expect(await qualities()).toEqual([quality, 'Good']);
  await pass(4000);
  expect((await values('dev.a')).slice(0, 3)).toEqual([111, null, 111]);
  expect(new Set(await values('dev.b'))).toEqual(new Set([222]));
});

test('a reply is found after an echo and a stray byte, however it is split, and a silence follows it', async () => {
  const { bus, poll, values } = await startBus({ 1: memory({ 0: 0x01_03, 100: 222 }) }, TWO_ALIKE, { baudRate: 1200 });
  bus.echoes = true;
  bus.tamper = (reply) => [0, ...reply].map((byte, i) => [80 + i, [byte]]);
  await poll(400);
  expect([await values('dev.a'), await values('dev.b')]).toEqual([[0x01_03], [222]]);
  expect(bus.timesMs[1] - bus.timesMs[0] - 87).toBeGreaterThanOrEqual((3.5 * 10_000) / 1200);
});

test('whatever replies are lost or late, no value lands in the wrong channel, and all come back', async () => {
  const registers = [
    holding('a', 0),
    holding('b', 100),
    holding('c', 200, { type: 'u32' }),
    holding('d', 0, { unitId: 2 }),
  ];
  const units = { 1: memory({ 0: 1, 100: 2, 200: 0, 201: 3 }), 2: memory({ 0: 4 }) };
  const { bus, poll, values, qualities } = await startBus(units, { registers, everyMs: 150 });
  const noise = noiseSource(3);
  const freeMs = {};
  bus.tamper = (reply) => {
    const luck = noise();
    if (luck < -1) return [];
    freeMs[reply[0]] = Math.max(freeMs[reply[0]] ?? 0, performance.now()) + (luck > 1 ? 150 * luck : 5);
    return [[freeMs[reply[0]] - performance.now(), reply]];
  };
  await poll(60_000);
  for (const [i, { name }] of registers.entries())
    expect(new Set(await values(`dev.${name}`))).toEqual(new Set([i + 1, null]));
  bus.tamper = () => [];
  await pass(8000);
  expect(await qualities()).toEqual(Array(4).fill('No reply'));
  bus.tamper = (reply) => [[5, reply]];
  await pass(9000);
  expect(await qualities()).toEqual(Array(4).fill('Good'));
});

test('a device that ignores a read over a hole, or of one address, still gives the rest', async () => {
  const registers = [holding('ignored', 0), holding('a', 20), holding('b', 24)];
  const { bus, poll, qualities } = await startBus({ 1: memory({ 20: 1, 24: 2 }) }, { registers });
  bus.tamper = (reply) => (reply[1] & 0x80 ? [] : [[5, reply]]);
  await poll(12_000);
  expect(await qualities()).toEqual(['No reply', 'Good', 'Good']);
});

test('a unit that is absent does not hold up the others', async () => {
  const registers = [holding('a', 0), holding('gone', 0, { unitId: 9 }), holding('too', 50, { unitId: 9 })];
  const { poll, values, qualities, status } = await startBus({ 1: memory({ 0: 1 }) }, { registers, everyMs: 200 });
  await poll(20_000);
  expect(await qualities()).toEqual(['Good', 'No reply', 'No reply']);
  expect((await values('dev.a')).length).toBeGreaterThan(90);
  expect((await status('dev_poll')).problem.message).toContain('Unit 9 did not answer');
});

test('a write is scaled back and checked, and nothing goes out that does not fit', async () => {
  const registers = [
    holding('speed', 1, { scale: 0.1, unit: 'Hz', max: 50 }),
    holding('mode', 2),
    holding('locked', 3, { access: 'r' }),
    holding('flag', 2, { bits: { start: 1, count: 1 } }),
    holding('absent', 9),
  ];
  const units = { 17: memory({ 1: 0, 2: 0, 3: 0 }) };
  const { bus, write, poll, run } = await startBus(units, { unitId: 17, registers });
  await expect(write('speed', 50.1)).rejects.toThrow('above the maximum of speed, 50');
  await expect(write('speed', -1)).rejects.toThrow('holds 0 to 6553.5');
  await expect(write('mode', 1.5)).rejects.toThrow('whole numbers');
  await expect(write('locked', 1)).rejects.toThrow('read-only');
  await expect(write('flag', 1)).rejects.toThrow('other bits');
  await expect(write('sped', 1)).rejects.toThrow('Did you mean "speed"');
  expect(bus.sent).toEqual([]);
  // Until something has been read, the reply could be an echo.
  expect(await write('speed', 0.3)).toMatchObject({ hex: '11 06 00 01 00 03 9a 9b', isConfirmed: false });
  await poll(400).then(() => run('sender.stop', {}));
  expect(await write('speed', 0.3)).toMatchObject({ isConfirmed: true });
  await expect(write('absent', 1)).rejects.toThrow('no such address');
  bus.serve = () => Buffer.from('1106000100039a9b', 'hex');
  await expect(write('speed', 0.4)).rejects.toThrow('does not repeat');
});

test("an adapter's echo does not pass for the reply to a control's write", async () => {
  const { bus, poll, run, timed, values } = await startBus({ 1: memory({ 0: 1, 100: 2 }) }, TWO_ALIKE);
  bus.echoes = true;
  const payload = { kind: 'modbus', register: 'a' };
  await run('widget.add', { id: 'box', kind: 'number', source: 'dev', payload });
  await poll(2);
  await timed(run('control.set', { id: 'box', value: 7 }));
  await pass(600);
  expect((await values('dev.a')).at(-1)).toBe(7);
  bus.tamper = (reply) => (reply[1] === 6 ? [] : [[5, reply]]);
  await expect(timed(run('control.set', { id: 'box', value: 8 }))).rejects.toThrow('Unit 1 did not answer');
});

test("the assistant's write shows its bytes and meaning, and its change to a map withdraws trust in a control", async () => {
  const registers = [holding('limit', 1, { type: 'f32', order: 'CDAB', unit: 'A' })];
  const { bus, asAssistant, timed, run } = await startBus({ 1: memory({ 1: 0, 2: 0 }) }, { registers });
  const cards = [];
  const assistant = asAssistant(async (card) => void cards.push(card));
  await timed(assistant('modbus.write', { id: 'dev', register: 'limit', value: 1.5 }));
  expect(cards[0].title).toBe(
    'Set limit of dev to 1.5 A. Function 16 writes 1.5 as f32 CDAB to 2 holding registers from 1 of unit 1 (40002).',
  );
  expect(bus.sent).toEqual([hexOf(cards[0].bytes)]);
  expect(bus.sent[0]).toMatch(/^01 10 00 01 00 02 04 00 00 3f c0/);

  await run('widget.add', { id: 'box', kind: 'number', source: 'dev', payload: { kind: 'modbus', register: 'limit' } });
  await assistant('modbus.setRegister', { id: 'dev', name: 'limit', address: 7 });
  await expect(run('control.set', { id: 'box', value: 1 })).rejects.toThrow('Confirm its bytes');
});

test('a float in the wrong word order is pointed out, and correcting it fixes the past', async () => {
  // 230.1 is 0x4366199A, and here its low word is first.
  const registers = [holding('volts', 0, { type: 'f32' })];
  const { poll, qualities, run, values } = await startBus({ 1: memory({ 0: 0x19_9a, 1: 0x43_66 }) }, { registers });
  await poll(700);
  expect(await qualities()).toEqual(['Odd size']);
  await run('modbus.set', { id: 'dev', order: 'CDAB' });
  expect([await values('dev.volts'), await qualities()]).toEqual([Array(2).fill(Math.fround(230.1)), ['Old']]);
});

test('a scan finds units that answer or refuse', async () => {
  const { run, timed } = await startBus({ 2: memory({ 0: 1 }), 4: memory({}) }, {});
  expect(await timed(run('modbus.scan', { id: 'dev', to: 5 }))).toEqual({ units: [2, 4], garbled: [] });
  expect(await timed(run('modbus.read', { id: 'dev', unitId: 2, table: 'holding', address: 0 }))).toEqual({
    values: [1],
  });
});

test('the starter fills every tile, and its pump obeys the controls', async () => {
  const { run, print, written, values, timed } = await startBus({}, {});
  const pump = SIMULATORS.modbus();
  const startMs = performance.now();
  setInterval(() => {
    const reply = pump.reply(Uint8Array.from(written.splice(0)), (performance.now() - startMs) / 1000);
    if (reply) print(reply);
  }, 5);
  await timed(run('project.starter', { name: 'modbus' }));
  await pass(1000);
  const widgets = await run('widget.list');
  for (const id of Object.values(widgets).flatMap(channelsOf))
    expect((await values(id)).at(-1), id).toBeTypeOf('number');
  expect(await run('dashboard.check')).toEqual([]);
  await timed(
    run('control.set', { id: Object.keys(widgets).find((id) => widgets[id].kind === 'slider'), value: 35.5 }),
  );
  await pass(2000);
  expect((await values('modbus.Speed')).at(-1)).toBe(35.5);
  expect((await values('modbus.Voltage')).at(-1)).toBeCloseTo(230, -1);
});
