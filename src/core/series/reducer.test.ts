import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { noiseSource } from '../devices/device';
import { PageStore } from './pages';
import { Reducer } from './reducer';
import { Series, TimeSharing } from './series';
import { extentOf, readPoints } from './trace';

const AS_PRINTED = { scale: 1, offset: 0 };
const SEEDED = { seed: 7, numRuns: 60 };

function smallMemory() {
  const disk = new Uint8Array(2 ** 24);
  const file = {
    write: (bytes, { at }) => disk.set(bytes, at) ?? bytes.length,
    read: (bytes, { at }) => bytes.set(disk.subarray(at, at + bytes.length)) ?? bytes.length,
  };
  const pages = new PageStore(6);
  pages.spill.file = file;
  return pages;
}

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
          expect(Math.abs(trace.startS + (column + 0.5) * trace.stepS - timeOf(spikeAt))).toBeLessThanOrEqual(columnS);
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

test('channels that share their times, and pages that went to disk, still read back exactly', () => {
  const sharing = new TimeSharing();
  const pages = smallMemory();
  const all = [0, 1, 2].map(() => new Series(pages, sharing));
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

test('any range of a series that is mostly on disk shows its true extremes, and exact samples when close', () => {
  const pages = smallMemory();
  const series = new Series(pages);
  const noise = noiseSource(3);
  const values = Float64Array.from({ length: 700_000 }, () => noise());
  for (const [i, value] of values.entries()) series.append(i, value);
  const range = fc.record({ fromS: fc.nat(values.length - 1), power: fc.integer({ min: 0, max: 13 }) });
  fc.assert(
    fc.property(range, ({ fromS: near, power }) => {
      // On the columns' grid, so that the first column holds nothing earlier.
      const fromS = near - (near % 2 ** power);
      const shown = { fromS, toS: fromS + 128 * 2 ** power };
      const inside = values.subarray(fromS, shown.toS + 1).toSorted();
      const trace = new Reducer(series, 128).trace(shown, AS_PRINTED);
      expect(extentOf([trace], shown)).toEqual({ min: inside[0], max: inside.at(-1) });
    }),
    SEEDED,
  );
  const close = new Reducer(series, 128).trace({ fromS: 4090, toS: 4100 }, AS_PRINTED);
  expect(close.values).toEqual(values.subarray(4089, 4102));
  expect(pages.inMemory).toBeLessThanOrEqual(12);
  series.dispose();
  expect(pages.inMemory).toBe(0);
});

test('a disk that fills loses no sample, and takes the rest once it has room', () => {
  const pages = smallMemory();
  const { file } = pages.spill;
  pages.spill.file = { ...file, write: (bytes, place) => (place.at > 0 ? 0 : file.write(bytes, place)) };
  const series = new Series(pages);
  const values = Float64Array.from({ length: 200_000 }, (_, i) => i / 3);
  for (const [i, value] of values.entries()) series.append(i, value);
  const isIntact = () => readPoints(series, 0, series.count, AS_PRINTED).values.every((value, i) => value === i / 3);
  expect([pages.spill.mayGrow, isIntact()]).toEqual([false, true]);
  Object.assign(pages.spill, { file, mayGrow: true });
  pages.shrink();
  expect([pages.inMemory <= 12, isIntact()]).toEqual([true, true]);
});
