import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Library } from '../capture/library';
import { memoryStorage } from '../capture/testing/memoryStorage';
import { SampleStore } from '../engine/sampleStore';
import { LIMITS } from '../limits';
import { PageStore } from '../series/pages';
import { bytesOf } from '../text';
import { AlarmDesk } from './desk';

// So fast that a line's time is that of its read.
const LINK = { kind: 'serial', baudRate: 1e15, dataBits: 8, parity: 'none', stopBits: 1 };
const source = (more = {}) => ({
  name: 'A',
  instance: '1',
  link: LINK,
  decoder: { kind: 'auto' },
  clock: { kind: 'auto' },
  ...more,
});
const high = (more = {}) => ({ kind: 'high', name: 'Hot', channel: 'a.v', limit: 10, ...more });

/** A source `a` that has printed `past`, one line a second, before the alarm `x` is added. */
function start(alarm, { past = [0, 0], ...first } = {}) {
  let captures = 0;
  const library = new Library(memoryStorage(), () => `capture${captures++}`);
  const workspace = { library, pages: new PageStore(), originMs: 0 };
  const store = new SampleStore(workspace);
  const clock = { nowS: 0 };
  const desk = new AlarmDesk(store, workspace, () => clock.nowS);
  const heard = { events: [], statuses: {} };
  void desk.open('p', async ({ events, statuses }) => {
    heard.events.push(...events);
    heard.statuses = statuses;
  });
  let config = { sources: { a: source() }, channels: {}, computed: {}, ...first };
  const configure = (patch) => desk.configure((config = { ...config, ...patch }), () => store.configure(config));
  configure({});
  const { intake } = store.source('a');
  intake.opened(0);
  const receive = (text, id = 'a') => store.source(id).intake.receive(bytesOf(text), ++clock.nowS);
  const print = (...values) => values.forEach((value) => receive(/:/.test(value) ? `${value}\n` : `v:${value}\n`));
  print(...past);
  configure({ alarms: { x: alarm } });
  const settle = async () => {
    await store.settled();
    await desk.refresh();
    return heard;
  };
  return {
    store,
    desk,
    clock,
    intake,
    configure,
    receive,
    print,
    events: async () =>
      (await settle()).events.map(({ kind, atMs, value, count }) => [kind, Math.round(atMs) / 1000, count ?? value]),
    status: async () => (await settle()).statuses.x,
  };
}

test('one sample in 100,000 raises a limit alarm, with its time and value', async () => {
  const sources = { a: source({ clock: { kind: 'rate', rateHz: 1000 } }) };
  const { receive, events } = start(high(), { sources });
  receive(Array.from({ length: 100_000 }, (_, i) => `v:${i === 76_998 ? 11.5 : 3}\n`).join(''));
  // The first sample is at 1 s, and two came before.
  expect(await events()).toEqual([
    ['raised', 78, 11.5],
    ['returned', 78.001, 3],
  ]);
});

test('an alarm goes through the states of ISA-18.2', async () => {
  const { print, desk, status, clock } = start(high());
  const after = async (step) => (await step(), (await status()).state);
  expect(await after(() => print(10))).toBe('normal');
  expect(await after(() => print(11))).toBe('unacknowledged');
  expect(await after(() => desk.acknowledge(['x']))).toBe('acknowledged');
  expect(await after(() => print(9))).toBe('normal');
  expect(await after(() => print(11, 9))).toBe('returned');
  expect(await after(() => print(11))).toBe('unacknowledged');
  expect(await after(() => print(9))).toBe('returned');
  expect(await after(() => desk.acknowledge(['x']))).toBe('normal');
  expect(await after(() => desk.shelve('x', 60))).toBe('shelved');
  expect(await after(() => print(11, 9, 12))).toBe('shelved');
  expect(await after(() => (clock.nowS += 60))).toBe('unacknowledged');
  expect((await status()).raised.value).toBe(12);
});

test('a spike that has not been shown yet is not acknowledged with the one before', async () => {
  const { print, desk, status } = start(high());
  print(11, 0);
  await status();
  print(12, 0);
  await desk.acknowledge(['x']);
  expect(await status()).toMatchObject({ state: 'returned', raised: { value: 12 } });
});

test('a gap neither ends an alarm nor restarts its delay, and a reconnection restarts only the delay', async () => {
  const { print, intake, clock, events } = start(high({ onDelayS: 2 }));
  const reconnect = () => {
    intake.closed(clock.nowS, 'Disconnected');
    intake.opened((clock.nowS += 100));
  };
  print(11);
  reconnect();
  print(12, 'nan', 13, 'nan');
  reconnect();
  print(14, 15, 16, 0);
  expect(await events()).toEqual([
    ['raised', 106, 13],
    ['returned', 211, 0],
  ]);
});

test('the past of a new alarm, and the time that it spent removed, raise nothing', async () => {
  const { print, configure, events } = start(high(), { past: [50, 60, 0] });
  configure({ alarms: {} });
  print(70, 0);
  configure({ alarms: { x: high() } });
  print(0);
  expect(await events()).toEqual([]);
});

test('undoing a removal brings back an alarm that waits, without raising it twice', async () => {
  const { print, configure, events, status } = start(high());
  print(11);
  configure({ alarms: {} });
  configure({ alarms: { x: high() } });
  print(12);
  expect(await events()).toEqual([['raised', 3, 11]]);
  expect((await status()).state).toBe('unacknowledged');
});

test('samples are judged by the calibration under which they came', async () => {
  const { print, configure, events } = start(high());
  print(11, 5);
  configure({ channels: { 'a.v': { scale: -100 } } });
  print(-0.05, -0.25);
  expect(await events()).toEqual([
    ['raised', 3, 11],
    ['returned', 4, 5],
    ['raised', 6, 25],
  ]);
});

test('decoding again raises nothing from the past, and loses nothing that comes meanwhile', async () => {
  const { print, configure, events } = start(high({ limit: 100 }), { past: ['v:1,000 Pa', 'v:1,000 Pa'] });
  const decoder = (decimalMark) => ({ sources: { a: source({ decoder: { kind: 'auto', decimalMark } }) } });
  configure(decoder(','));
  print('v:2,000 Pa', 'v:200,5 Pa', 'v:3,000 Pa');
  const once = [
    ['raised', 4, 200.5],
    ['returned', 5, 3],
  ];
  expect(await events()).toEqual(once);
  configure(decoder('.'));
  expect(await events()).toEqual(once);
  configure(decoder(','));
  expect(await events()).toEqual(once);
});

test('samples that come during a change of decoder wait for the new one, but not for long', async () => {
  const pattern = (text) => ({ sources: { a: source({ decoder: { kind: 'regex', pattern: text } }) } });
  const [first, second] = [pattern('(?<v>\\d+)/'), pattern('/(?<v>\\d+)')];
  const { print, configure, desk, events } = start(high(), { past: [':0/0'], ...first });
  configure(second);
  print(':99/1');
  desk.check();
  expect(await events()).toEqual([]);
  configure(first);
  print(':1/1', ':1/1', ':1/50');
  desk.check();
  expect(await events()).toEqual([['raised', 5, 50]]);
});

test('a channel that a new decoder finds is watched from then on, and says so until then', async () => {
  const pattern = (name) => ({ sources: { a: source({ decoder: { kind: 'regex', pattern: `v:(?<${name}>\\d+)` } }) } });
  const { print, configure, events, status } = start(high(), pattern('other'));
  print(50, 0);
  expect((await status()).problem).toBe('a.v has not been received.');
  configure(pattern('v'));
  print(60);
  expect(await events()).toEqual([['raised', 5, 60]]);
  expect((await status()).problem).toBeUndefined();
});

test('the very first sample of a channel counts, also after the capture is cleared', async () => {
  const { print, events, desk, store, clock } = start(high(), { past: [] });
  print(11);
  desk.check();
  print(0, 0);
  desk.check();
  store.source('a').clear(clock.nowS);
  print(12, 0);
  expect((await events()).filter(([kind]) => kind === 'raised')).toEqual([
    ['raised', 1, 11],
    ['raised', 4, 12],
  ]);
});

test('a computed channel is watched across a change of its definition, and its removal', async () => {
  const times = (factor) => ({ computed: { 'a.c': { kind: 'expression', expression: `a.v * ${factor}` } } });
  const { print, configure, events } = start(high({ channel: 'a.c' }), times(2));
  print(6, 1, 4);
  configure(times(5));
  print(3, 0);
  configure({ computed: {} });
  print(100, 0);
  configure(times(5));
  print(1, 7);
  expect((await events()).filter(([kind]) => kind === 'raised')).toEqual([
    ['raised', 3, 12],
    ['raised', 6, 15],
    ['raised', 11, 35],
  ]);
});

test('a rate alarm sees no step in a calibration or across a reconnection', async () => {
  const alarm = { kind: 'rate', name: 'Fast', channel: 'a.v', limit: 5, direction: 'falling' };
  const { print, configure, intake, clock, events } = start(alarm, { past: [100, 50] });
  print(49);
  configure({ channels: { 'a.v': { offset: -1000 } } });
  print(48, 70);
  intake.closed(clock.nowS, 'Unplugged');
  intake.opened(clock.nowS);
  print(20, 'nan', 6, 6);
  expect(await events()).toEqual([
    ['raised', 8, expect.closeTo(-7)],
    ['returned', 9, 0],
  ]);
});

test('an expression holds the last value of each channel, and follows its variables', async () => {
  const alarm = { kind: 'expression', name: 'Dry', expression: 'a.v > most && a.fan == 0' };
  const past = ['fan:0', 'v:50', 'fan:0', 'v:0'];
  const { print, configure, events, status } = start(alarm, { past, variables: { most: 10 } });
  print('v:11', 'fan:1', 'v:5', 'fan:0');
  configure({ variables: { most: 4 } });
  print('fan:0');
  expect((await events()).map(([kind, timeS]) => [kind, timeS])).toEqual([
    ['raised', 5],
    ['returned', 6],
    ['raised', 9],
  ]);
  configure({ variables: {} });
  expect((await status()).problem).toContain('no variable most');
});

test('an expression goes on with a slow channel after the capture is decoded again', async () => {
  const alarm = { kind: 'expression', name: 'Dry', expression: 'a.v > 10 && a.fan == 0' };
  const { print, configure, events } = start(alarm, { past: ['fan:0', 'v:50', 'fan:0', 'v:0'] });
  print('v:1');
  configure({ sources: { a: source({ decoder: { kind: 'auto', decimalMark: ',' } }) } });
  expect(await events()).toEqual([]);
  print('v:11');
  expect(await events()).toEqual([['raised', 6, null]]);
});

test('an expression joins two sources', async () => {
  const sources = { a: source(), b: source({ instance: '2' }) };
  const { store, print, receive, events, clock } = start(
    { kind: 'expression', name: 'Apart', expression: 'a.v - b.v > 5' },
    { sources },
  );
  const { intake } = store.source('b');
  intake.opened(clock.nowS);
  receive('v:1\nv:2\n', 'b');
  print(7, 8);
  receive('v:4\n', 'b');
  print(4);
  expect((await events()).map(([kind, timeS]) => [kind, timeS])).toEqual([
    ['raised', 5],
    ['returned', 6],
  ]);
});

test('a new clock moves the samples, and none is judged twice or missed', async () => {
  const { print, configure, events } = start(high());
  print(11, 0);
  configure({ sources: { a: source({ clock: { kind: 'rate', rateHz: 100 } }) } });
  print(12, 0);
  await events();
  print(13);
  expect((await events()).map(([, , value]) => value)).toEqual([11, 0, 12, 0, 13]);
});

test('data is stale when the device is silent, sends only gaps or is unplugged, but not when disconnected', async () => {
  const { print, clock, intake, events, status } = start({ kind: 'stale', name: 'Mute', channel: 'a.v', afterS: 2.5 });
  print('nan', 'nan', 'nan', 1);
  await status();
  intake.closed(clock.nowS, 'Disconnected');
  clock.nowS = 100;
  expect((await status()).problem).toBe('A is not connected.');
  intake.opened(100);
  print(1);
  await status();
  intake.closed(101, 'Unplugged');
  clock.nowS = 104;
  expect(await events()).toEqual([
    ['raised', 4.5, null],
    ['returned', 6, null],
    ['raised', 103.5, null],
  ]);
});

test('a chattering alarm is counted, not logged', async () => {
  const { receive, events, status, clock } = start(high());
  receive('v:11\nv:0\n'.repeat(50_000));
  expect(await status()).toMatchObject({ state: 'returned', count: 50_000 });
  clock.nowS += 60;
  const logged = await events();
  expect(logged).toHaveLength(2 * LIMITS.alarmRaisesPerMinute + 1);
  expect(logged.at(-1)).toEqual(['chattered', 3, 50_000 - LIMITS.alarmRaisesPerMinute]);
});

/** Long steady runs, so that the pyramid is used, between short ones. Each sample comes 4 s after the last. */
const signals = fc
  .array(fc.tuple(fc.constantFrom(0, 7, 9, 10, 11, 20, NaN), fc.constantFrom(1, 1, 2, 3, 70, 600)), { maxLength: 14 })
  .map((runs) => runs.flatMap(([value, length]) => Array(length).fill(value)));
const delays = { onDelayS: fc.constantFrom(0, 4, 10), offDelayS: fc.constantFrom(0, 4, 10) };
const alarms = fc.oneof(
  fc.record({ kind: fc.constantFrom('high', 'low'), deadband: fc.constantFrom(0, 2), ...delays }),
  fc.record({ kind: fc.constant('rate'), limit: fc.constant(0.6), overS: fc.constantFrom(1, 8), ...delays }),
  fc.record({ kind: fc.constant('expression'), expression: fc.constant('a.v + a.w > 11'), ...delays }),
  fc.record({ kind: fc.constant('stale'), afterS: fc.constant(9) }),
);

/** The manual's rules, a sample at a time. */
function expected({ kind, limit, deadband = 0, onDelayS = 0, offDelayS = 0, overS, afterS }, values) {
  const samples = [0, ...values].map((v, i) => ({ t: 2 + 4 * i, v })).filter(({ v }) => !Number.isNaN(v));
  const events = [];
  let [isOn, since] = [false, undefined];
  for (const [i, { t, v }] of samples.entries()) {
    const before = samples.slice(Math.max(0, i - 3), i).findLast((other) => other.t <= t - (overS ?? 0));
    if (!before) continue;
    if (kind === 'stale' && t - before.t > afterS) events.push(['raised', before.t + afterS], ['returned', t]);
    const margin = isOn ? deadband : 0;
    const isAbnormal = {
      high: v > limit - margin,
      low: v < limit + margin,
      rate: Math.abs(v - before.v) / (t - before.t) > limit,
      expression: v > 10,
      stale: false,
    }[kind];
    since = isAbnormal === isOn ? undefined : (since ?? t);
    if (since === undefined || t - since < (isOn ? offDelayS : onDelayS)) continue;
    [isOn, since] = [isAbnormal, undefined];
    events.push([isOn ? 'raised' : 'returned', t]);
  }
  return events;
}

test('any batching of samples gives the events that the rules give', async () => {
  const batches = fc.array(fc.constantFrom(1, 2, 63, 500, 10_000), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(alarms, signals, batches, async (settings, signal, sizes) => {
      const alarm = high(settings);
      const values = [...signal, 0];
      const { print, desk, clock, events } = start(alarm, { past: ['v:0,w:1', 'v:0,w:1'] });
      for (let i = 0, batch = 0; i < values.length; desk.check()) {
        for (const value of values.slice(i, (i += sizes[batch++ % sizes.length]))) {
          clock.nowS += 3;
          print(`v:${String(value).toLowerCase()},w:1`);
        }
      }
      expect((await events()).map(([kind, timeS]) => [kind, timeS])).toEqual(expected(alarm, values));
    }),
    { seed: 18, numRuns: 120 },
  );
});
