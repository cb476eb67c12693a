import { expect, test, vi } from 'vitest';
import { noiseSource } from '../devices/device';
import { Series } from '../series/series';
import { measure } from './measure';

function measured(count, valueAt, calibration = { scale: 1, offset: 0 }) {
  const series = new Series();
  for (let i = 0; i < count; i++) series.append(i / 1000, valueAt(i / 1000, i));
  return measure(series, 0, count, calibration);
}
const sine = (timeS) => Math.sin(2 * Math.PI * 25 * timeS);

test('a calibrated sine has its textbook figures', async () => {
  const near = (value) => expect.closeTo(value, 9);
  expect(await measured(10_000, sine, { scale: -2, offset: 3 })).toEqual({
    count: 10_000,
    gaps: 0,
    minAt: near(0.01),
    maxAt: near(0.03),
    from: 0,
    to: 9.999,
    min: near(1),
    max: near(5),
    mean: near(3),
    std: near(Math.SQRT2),
    rms: near(Math.sqrt(11)),
    frequency: near(25),
    sampleRateHz: near(1000),
  });
});

test('frequency survives noise and narrow pulses, and noise alone has none', async () => {
  const noise = noiseSource(5);
  expect((await measured(10_000, (timeS) => sine(timeS) + 0.1 * noise())).frequency).toBeCloseTo(25, 1);
  expect((await measured(10_000, (_, i) => Number(i % 200 < 2))).frequency).toBeCloseTo(5, 6);
  expect((await measured(10_000, noise)).frequency).toBeNull();
});

test('gaps are left out, and nothing is ever NaN', async () => {
  expect(await measured(3, (_, i) => [1, NaN, 3][i])).toMatchObject({ count: 2, gaps: 1, mean: 2, std: 1 });
  expect(await measured(3, () => 0.1)).toMatchObject({ mean: 0.1, std: 0, frequency: null });
  expect(await measured(2, () => NaN)).toMatchObject({ count: 0, min: null, mean: null });
  expect(await measured(0, sine)).toMatchObject({ count: 0, sampleRateHz: null });
});

test('sums of pages give what the samples give, for any range and beside a huge offset', async () => {
  const noise = noiseSource(2);
  const small = Array.from({ length: 30_000 }, (_, i) =>
    i % 97 === 0 || (i > 8000 && i < 13_000) ? NaN : Math.round(64 * noise() + i / 100) / 2 ** 16,
  );
  const series = new Series();
  for (const [i, value] of small.entries()) series.append(i, 1e9 + value);
  for (const [start, end] of [
    [0, 30_000],
    [1, 4096],
    [4095, 8193],
    [4096, 16_384],
    [9000, 29_999],
  ]) {
    const values = small.slice(start, end).filter((value) => !Number.isNaN(value));
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    const std = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
    const [min, max] = [Math.min(...values), Math.max(...values)];
    const found = await measure(series, start, end, { scale: 1, offset: 0 });
    expect(found).toMatchObject({ count: values.length, min: 1e9 + min, max: 1e9 + max, mean: 1e9 + mean });
    expect(found).toMatchObject({ minAt: small.indexOf(min, start), maxAt: small.indexOf(max, start) });
    expect(found.std / std).toBeCloseTo(1, 12);
  }
});

test('pages that are passed over hide no crossing', async () => {
  const noise = noiseSource(3);
  const slow = await measured(300_000, (timeS) => sine(timeS / 1500) + noise() / 20);
  expect(1 / slow.frequency).toBeCloseTo(60, 0);
  // Whole pages that are low, then missing, then high.
  const paged = await measured(300_000, (_, i) => (i % 40_960 < 12_288 ? 0 : i % 40_960 < 20_480 ? NaN : 1));
  expect(1 / paged.frequency).toBeCloseTo(40.96, 9);
});

test('a long range is measured from a bounded number of pages, all along it', async () => {
  const series = new Series();
  for (let i = 0; i < 5e6; i++) series.append(i / 1000, Math.abs((i % 40) - 20));
  const runs = vi.spyOn(series, 'runs');
  const found = await measure(series, 0, series.count, { scale: 1, offset: 0 });
  expect(found).toMatchObject({ mean: expect.closeTo(10, 9), frequency: expect.closeTo(25, 6) });
  expect(runs.mock.calls.length).toBeLessThan(270);
  expect(runs.mock.calls.at(-1)[0]).toBeGreaterThan(4.5e6);
});
