import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { PageStore } from '../series/pages';
import { expression, startBench } from './testing/bench';

afterEach(() => vi.useRealTimers());

const EVERY_KIND = {
  'a.sum': expression('a.x + 2 * a.y - b.x + t'),
  'a.recent': expression('a.x * b.x', { holdS: 1 }),
  'a.area': { kind: 'integral', input: 'a.sum' },
  'a.slope': { kind: 'derivative', input: 'a.x' },
  'a.mean': { kind: 'movingAverage', input: 'a.x', samples: 3 },
  'a.median': { kind: 'median', input: 'a.x', samples: 3 },
  'a.ema': { kind: 'ema', input: 'a.x', alpha: 0.3 },
  'a.turns': { kind: 'unwrap', input: 'a.x', period: 7 },
  'a.low': { kind: 'lowPass', input: 'a.x', cutoffHz: 0.1 },
  'a.band': { kind: 'bandPass', input: 'a.sum', lowHz: 0.05, highHz: 0.2 },
  'b.mixed': expression('a.low - a.area + b.x'),
};

test('the values are the same however the samples arrive, and whenever they are looked at', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const event = fc.record({
    id: fc.constantFrom('a.x', 'a.x', 'a.y', 'b.x'),
    stepS: fc.constantFrom(0, 0, 0.25, 1),
    value: fc.oneof({ weight: 9, arbitrary: fc.integer({ min: -9, max: 9 }) }, fc.constant(NaN)),
    before: fc.oneof({ weight: 30, arbitrary: fc.constant('') }, fc.constantFrom('reconnect', 'close', 'open')),
    lookAfterMs: fc.constantFrom(undefined, 0, 70, 5000),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(event, { maxLength: 120, size: 'max' }), async (events) => {
      const [live, stored] = [startBench(EVERY_KIND), startBench(EVERY_KIND)];
      const clocksS = { 'a.x': 0, 'a.y': 0, 'b.x': 0 };
      for (const { id, stepS, value, before, lookAfterMs } of events) {
        clocksS[id] += stepS;
        for (const bench of [live, stored]) {
          if (before === 'reconnect') bench.reconnect(id[0]);
          else if (before) bench.sources[id[0]].intake.open = before === 'open' ? {} : undefined;
          bench.add(id, clocksS[id], value);
        }
        vi.advanceTimersByTime(lookAfterMs ?? 0);
        if (lookAfterMs !== undefined) live.catalog.list();
      }
      for (const bench of [live, stored]) bench.disconnect();
      for (const id of Object.keys(EVERY_KIND)) expect(await live.settled(id)).toEqual(await stored.settled(id));
    }),
    { seed: 1, numRuns: 80 },
  );
});

test('an expression has a row for each sample of any input, and holds the others', async () => {
  const { add, settled } = startBench({
    'a.sum': expression('a.x + b.x'),
    'a.recent': expression('a.x + b.x', { holdS: 2 }),
  });
  for (const timeS of [0, 1, 2, 2, 5]) add('a.x', timeS, timeS);
  add('b.x', 0.5, 100);
  add('b.x', 2, 200);
  expect(await settled('a.sum')).toEqual({ t: [0.5, 1, 2, 2, 5], v: [100, 101, 202, 202, 205] });
  expect((await settled('a.recent')).v).toEqual([100, 101, 202, 202, NaN]);
});

test('a late sample corrects the past once; then the expression waits for its input, but not for ever', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const { add, points, catalog } = startBench({ 'a.sum': expression('a.x + b.x') });
  add('b.x', 0, 100);
  add('a.x', 1, 1);
  expect(points('a.sum').v).toEqual([101]);
  add('b.x', 1, 200);
  expect(points('a.sum').v).toEqual([201]);
  const { series } = catalog.get('a.sum');
  add('a.x', 2, 2);
  expect(points('a.sum').v).toEqual([201]);
  add('b.x', 2, 300);
  add('a.x', 3, 3);
  expect(points('a.sum').v).toEqual([201, 302]);
  for (let i = 0; i < 2; i++) {
    vi.advanceTimersByTime(100);
    catalog.list();
  }
  expect(points('a.sum').v).toEqual([201, 302, 303]);
  expect(catalog.get('a.sum').series).toBe(series);
});

test('a live input sets the pace of an expression with a recording that runs ahead of it', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const { add, points, sources } = startBench({ 'a.sum': expression('a.x + b.x') });
  sources.b.intake.open = undefined;
  for (let timeS = 0; timeS < 100; timeS++) add('b.x', timeS, 1);
  const lastTimesS = Array.from({ length: 20 }, (_, timeS) => {
    vi.advanceTimersByTime(50);
    add('a.x', timeS, 1);
    points('a.sum');
    return points('a.sum').t.at(-1);
  });
  expect(lastTimesS.slice(1)).toEqual(Array.from({ length: 19 }, (_, i) => i + 1));
});

test('a new connection drops held values, and restarts what follows just once', async () => {
  const { add, reconnect, settled } = startBench({
    'a.sum': expression('a.x + a.y'),
    'a.area': { kind: 'integral', input: 'a.sum' },
  });
  for (const startS of [0, 10]) {
    reconnect('a');
    add('a.x', startS, 1);
    add('a.y', startS + 1, startS);
    add('a.x', startS + 2, 3);
  }
  expect(await settled('a.sum')).toEqual({ t: [1, 2, 11, 12], v: [1, 3, 11, 13] });
  expect((await settled('a.area')).v).toEqual([0, 2, 0, 12]);
});

test('an overlaid input is read at its shifted times, and one on another axis says so', async () => {
  const { add, sources, settled, catalog } = startBench({ 'a.gap': expression('a.x - b.x + t') });
  for (const timeS of [0, 1]) {
    add('a.x', 10 + timeS, 50);
    add('b.x', 30 + timeS, timeS);
  }
  [sources.a.shiftS, sources.b.shiftS] = [-10, -30];
  expect(await settled('a.gap')).toEqual({ t: [10, 11], v: [50, 50] });
  sources.b.shiftS = -29;
  expect(await settled('a.gap')).toEqual({ t: [11, 12], v: [51, 51] });
  sources.b.axis = 'b';
  expect(catalog.get('a.gap').problem).toMatch(/^b.x is on another time axis/);
});

test("a filter finds each connection's rate from its first 2 s, and says when its cutoff is too high for one", async () => {
  const filter = { kind: 'lowPass', input: 'a.x', cutoffHz: 10 };
  const { add, reconnect, settled, catalog } = startBench({ 'a.found': filter, 'a.given': { ...filter, rateHz: 64 } });
  // Bursts of four, as USB delivers them.
  const sample = (i) => add('a.x', Math.floor(i / 4) / 16, i % 5);
  for (let i = 0; i < 128; i++) sample(i);
  expect((await settled('a.found')).v).toEqual([]);
  expect(catalog.get('a.found').problem).toMatch(/^Finding the sample rate/);
  sample(128);
  expect(await settled('a.found')).toEqual(await settled('a.given'));
  expect(catalog.get('a.found').problem).toBeUndefined();
  reconnect('a');
  for (let i = 0; i < 40; i++) add('a.x', 10 + i / 16, 1);
  expect(new Set((await settled('a.found')).v.slice(129))).toEqual(new Set([NaN]));
  expect(catalog.get('a.found').problem).toMatch(/^10 Hz is not below half the sample rate of 16 Hz/);
});

test('a long history is right across pages, and its pages are given back when it is made again or removed', async () => {
  const pages = new PageStore();
  const { add, settled, configure } = startBench({}, { pages });
  for (let i = 0; i < 20_000; i++) add('a.x', i, i);
  for (let i = 0; i < 20_000; i += 3) add('b.x', i, i);
  const before = pages.inMemory;
  for (const gain of [1, 2]) {
    configure({ variables: { gain }, computed: { 'a.rest': expression('gain * (a.x - b.x)') } });
    expect((await settled('a.rest')).v).toEqual(Array.from({ length: 20_000 }, (_, i) => gain * (i % 3)));
  }
  configure({ computed: {} });
  expect(pages.inMemory).toBe(before);
});

test('channels that share inputs layer upon layer are each worked on once', async () => {
  const computed = { 'a.p0': expression('a.x'), 'a.q0': expression('a.x') };
  for (let i = 1; i <= 40; i++)
    for (const name of 'pq') computed[`a.${name}${i}`] = expression(`a.p${i - 1} + a.q${i - 1}`);
  const { add, settled } = startBench(computed);
  add('a.x', 0, 1);
  expect((await settled('a.p40')).v).toEqual([2 ** 40]);
});
