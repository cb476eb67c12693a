import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { pass, startInstrument, useVirtualClock } from '../../app/testing/instrument';

beforeEach(useVirtualClock);
afterEach(() => vi.useRealTimers());

const IDENTITY = 'ACME 2,DMM 7,123,1.0\r\n';
const QUERIES = [
  { send: 'VOLT?', name: 'volts', unit: 'V' },
  { send: 'CURR?', name: 'amps' },
];
const POLL = { kind: 'poll', protocol: 'scpi', everyMs: 500, timeoutMs: 100, queries: QUERIES };
const READINGS = { 'VOLT?': '+5.0E+00\r\n', 'CURR?': '-2.5E-01\r\n', 'RES?': '47\r\n', '*IDN?': IDENTITY };

test("each query's reply is its own channel, also when decoded again under a new name or opened later", async () => {
  const { run, add, arm, values, device, status } = await startInstrument((line) => READINGS[line]);
  expect((await add('meter', POLL)).channels).toEqual(['dev.volts', 'dev.amps']);
  await arm('meter');
  await pass(1100);
  expect(device.writes.join('')).toBe('VOLT?\nCURR?\n'.repeat(3));
  expect(await status('meter')).toMatchObject({ answered: 6, missed: 0 });
  expect(await run('source.sends', { id: 'dev' })).toEqual([]);
  const volts = await run('channel.read', { id: 'dev.volts' });
  expect(volts.v).toEqual([5, 5, 5]);

  await add('meter', { ...POLL, queries: [{ send: 'VOLT?', name: 'supply' }] });
  expect(await run('channel.read', { id: 'dev.supply' })).toEqual(volts);
  const [capture] = await run('capture.list');
  await run('project.new');
  await pass(10);
  await run('capture.open', { id: capture.id });
  expect(await values('dev.amps')).toEqual([-0.25, -0.25, -0.25]);
});

test('however late or lost its replies are, none is credited to another query', async () => {
  const delays = fc.array(fc.constantFrom(5, 5, 5, 99, 101, 150, 420, 1300, 'lost'), { minLength: 8, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(delays, fc.nat(4000), async (delaysMs, typedAtMs) => {
      // It works through its commands in order, and each reading says when it was asked for.
      let freeAtMs = 0;
      const left = [...delaysMs];
      const { run, start, status, engine } = await startInstrument((line, { print }) => {
        const delayMs = left.shift() ?? 5;
        if (delayMs === 'lost') return;
        const nowMs = performance.now();
        freeAtMs = Math.max(freeAtMs, nowMs) + delayMs;
        const reply = { 'VOLT?': `${nowMs}\n`, 'CURR?': `${-nowMs}\n` }[line] ?? READINGS[line];
        setTimeout(() => print(reply), freeAtMs - nowMs);
      });
      await pass(1000);
      const { originMs } = (await engine.snapshot()).axes[''];
      await start('meter', POLL);
      const startMs = performance.now();
      await pass(typedAtMs);
      await run('source.send', { id: 'dev', text: 'RES?' });
      while (left.length > 0) await pass(500);
      await pass(25_200 - (typedAtMs % 500));

      let readings = 0;
      for (const [id, sign] of [
        ['dev.volts', 1],
        ['dev.amps', -1],
      ]) {
        const { t, v } = await run('channel.read', { id });
        const agesMs = v.flatMap((value, i) =>
          value === null ? [] : originMs + 1000 * t[i] - performance.timeOrigin - sign * value,
        );
        expect(agesMs.filter((ageMs) => !(ageMs >= 0 && ageMs <= 101))).toEqual([]);
        expect(v.at(-1)).not.toBeNull();
        readings += agesMs.length;
      }
      const due = 2 * Math.ceil((performance.now() - startMs) / 500);
      expect(await status('meter')).toMatchObject({ answered: readings, missed: due - readings });
      await run('sender.stop');
    }),
    { seed: 3, numRuns: 20, endOnFailure: true },
  );
});

test('a reply that is owed across a new capture or a replug is not used, and the next ones are', async () => {
  const { run, start, device, values } = await startInstrument((line) => READINGS[line]);
  await start('meter', { ...POLL, queries: QUERIES.slice(0, 1) });
  await pass(1);
  await run('source.clear', { id: 'dev' });
  await pass(1000);
  expect(await values('dev.volts')).toEqual([5]);

  await device.unplug();
  await pass(498);
  await device.plug();
  setTimeout(() => device.print('999\r\n'), 2);
  await pass(100);
  expect(device.writes.slice(-2)).toEqual(['*IDN?\n', 'VOLT?\n']);
  expect(await values('dev.volts')).toEqual([5, 5]);
});

test('two polls of one device keep one query in flight', async () => {
  const { add, arm, start, device, values } = await startInstrument((line) => READINGS[line]);
  await add('fast', { ...POLL, everyMs: 100 });
  await start('slow', { ...POLL, queries: [{ send: 'RES?', name: 'ohms' }] });
  await arm('fast');
  await pass(1050);
  expect(await values('dev.ohms')).toEqual([47, 47, 47]);
  expect(new Set(await values('dev.volts'))).toEqual(new Set([5]));
  expect(device.timesMs.slice(1).filter((timeMs, i) => timeMs - device.timesMs[i] < 5)).toEqual([]);
});

test('echoes, lists, overloads and a damaged reply', async () => {
  const replies = ['1.5 V,9.90000E+37', '-9.9E37,ON', ':FETC 3,4'];
  const { start, values, engine } = await startInstrument((line) => {
    if (replies.length === 0 && line !== '*IDN?')
      setTimeout(() => engine.connections.get('dev').data.intake.lineError('parity', 0), 1);
    return `${line}\r\n${line === '*IDN?' ? IDENTITY : (replies.shift() ?? '7,7')}\r\n`;
  });
  await start('meter', { ...POLL, queries: [1, 2].map((item) => ({ send: 'FETC?', name: `n${item}`, item })) });
  await pass(2100);
  expect(await values('dev.n1')).toEqual([1.5, null, 3, null, null]);
  expect(await values('dev.n2')).toEqual([null, 1, 4, null, null]);
});

test('AT replies are found among echoes and unsolicited results', async () => {
  const replies = {
    'AT+CSQ': '\r\n+CREG: 5\r\n\r\n+CSQ: 21,99\r\n\r\nOK\r\n',
    'AT+COPS?': '\r\n+COPS: 0,0,"Net, Inc",7\r\n\r\nOK\r\n',
    'AT+CBC': '\r\n+CME ERROR: 4\r\n',
  };
  const { start, values, status, device } = await startInstrument((line) => `${line}\r${replies[line]}`);
  const queries = [
    { send: 'AT+CSQ', name: 'rssi' },
    { send: 'AT+CBC', name: 'battery' },
    { send: 'AT+COPS?', name: 'access', item: 4 },
  ];
  await start('modem', { ...POLL, protocol: 'at', queries });
  await pass(600);
  expect(device.writes.slice(0, 3)).toEqual(['AT+CSQ\r', 'AT+CBC\r', 'AT+COPS?\r']);
  expect(await Promise.all(['rssi', 'battery', 'access'].map((name) => values(`dev.${name}`)))).toEqual([
    [21, 21],
    [null, null],
    [7, 7],
  ]);
  expect(await status('modem')).toMatchObject({ answered: 4, missed: 2 });
});

// The first two are the examples in the ELM327's data sheet.
test.each([
  ['01 05', 'SEARCHING...\r41 05 7B', 'Coolant temperature', '°C', 83],
  ['010C', '41 0C 1A F8 ', 'Engine speed', 'rpm', 1726],
  ['010D', '7E8 03 41 0D 41\r7E9 03 41 0D 42', 'Vehicle speed', 'km/h', 65],
  ['0111', '486B104111FF3A', 'Throttle', '%', 100],
  ['0106', '18 DA F1 10 03 41 06 80', 'Short-term fuel trim', '%', 0],
  ['0142', '41423138', 'Module voltage', 'V', 12.6],
  ['010C', '41 0D 1A F8', 'Engine speed', 'rpm', null],
  ['012F', 'NO DATA', 'Fuel level', '%', null],
  ['ATRV', '12.5V', 'ATRV', '', 12.5],
])('an ELM327 that answers %s with %j', async (send, reply, name, unit, value) => {
  const { run, start, values } = await startInstrument((line) => `${line}\r${reply}\r\r>`);
  await start('car', { ...POLL, protocol: 'obd', queries: [{ send }] });
  await pass(600);
  const [channel] = await run('channel.list');
  expect(channel).toMatchObject({ name, unit });
  expect(await values(channel.id)).toEqual([value, value]);
});

test('a poll that cannot work is refused', async () => {
  const { run, add } = await startInstrument();
  await expect(add('a', { ...POLL, queries: [{ send: 'VOLT 5' }] })).rejects.toThrow('needs a question mark');
  await expect(add('a', { ...POLL, queries: [{ send: 'A?\nB' }] })).rejects.toThrow('one line');
  await expect(add('a', { ...POLL, queries: [QUERIES[0], { send: 'B?', name: 'volts' }] })).rejects.toThrow('own name');
  await run('source.update', { id: 'dev', decoder: { kind: 'gnss' } });
  await expect(add('a', POLL)).rejects.toThrow('would replace the gnss decoder');
});
