import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Reducer } from './reducer';
import { Series, TimeSharing } from './series';
import { extentOf, readPoints } from './trace';

const AS_PRINTED = { scale: 1, offset: 0 };
const SEEDED = { seed: 7, numRuns: 60 };

test('a spike shows within a column of its time, while the data grows and the window scrolls', () => {
  const scenario = fc.record({
    count: fc.integer({ min: 2000, max: 60_000 }),
    spike: fc.double({ min: 0, max: 0.999, noNaN: true }),
    burst: fc.constantFrom(1, 7, 300),
    windowS: fc.constantFrom(300, 5000, 1e5, 1e8),
    pixels: fc.integer({ min: 16, max: 500 }),
    step: fc.integer({ min: 200, max: 9000 }),
  });
  fc.assert(
    fc.property(scenario, ({ count, spike, burst, windowS, pixels, step }) => {
      const series = new Series();
      const reducer = new Reducer(series, pixels);
      const timeOf = (i) => Math.floor(i / burst) * burst;
      const spikeAt = Math.floor(spike * count);
      for (let added = 0; added < count;) {
        for (const end = Math.min(count, added + step); added < end; added++)
          series.append(timeOf(added), added === spikeAt ? 9 : added % 5 ? added % 2 : NaN);
        const range = { fromS: timeOf(added - 1) - windowS, toS: timeOf(added - 1) };
        const trace = reducer.trace(range, AS_PRINTED);
        const columnS = windowS / pixels;
        if (trace.kind === 'points') continue;
        const column = trace.max.indexOf(9);
        if (spikeAt < added && timeOf(spikeAt) >= range.fromS) {
          expect(Math.abs(trace.startS + (column + 0.5) * trace.stepS - timeOf(spikeAt))).toBeLessThan(columnS);
        } else if (spikeAt >= added || timeOf(spikeAt) < range.fromS - 2 * columnS) expect(column).toBe(-1);
      }
    }),
    SEEDED,
  );
});

test('going back in time, or a negative scale, gives the true extremes', () => {
  const series = new Series();
  for (let i = 0; i <= 100_000; i++) series.append(i, i);
  const reducer = new Reducer(series, 100);
  const extent = (fromS, calibration) => {
    const range = { fromS, toS: fromS + 10_000 };
    return extentOf([reducer.trace(range, calibration)], range);
  };
  expect(extent(50_000, AS_PRINTED)).toEqual({ min: 50_000, max: 60_000 });
  expect(extent(49_000, AS_PRINTED)).toEqual({ min: 49_000, max: 59_000 });
  expect(extent(49_000, { scale: -2, offset: 1 })).toEqual({ min: -117_999, max: -97_999 });
});

test('channels that share their times, and chunks that are reused, still read back exactly', () => {
  const sharing = new TimeSharing();
  const all = [new Series(sharing), new Series(sharing), new Series(sharing)];
  const timeOf = (i, channel) => (channel === 2 && i % 5000 === 0 ? i + 0.5 : i);
  for (let i = 0; i < 40_000; i++) {
    for (const [channel, series] of all.entries()) series.append(timeOf(i, channel), i * 3 + channel);
    if (i % 9000 === 8999) for (const series of all) series.dropOldest();
  }
  for (const [channel, series] of all.entries()) {
    const { times, values } = readPoints(series, series.start, series.count, AS_PRINTED);
    const indexes = Array.from({ length: 40_000 - 4 * 4096 }, (_, i) => i + 4 * 4096);
    expect([...times]).toEqual(indexes.map((i) => timeOf(i, channel)));
    expect([...values]).toEqual(indexes.map((i) => i * 3 + channel));
  }
});
