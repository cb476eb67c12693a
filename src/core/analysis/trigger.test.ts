import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { extentIn } from '../series/seek';
import { Series } from '../series/series';
import { UNCALIBRATED } from '../series/trace';
import { EdgeTrigger } from './trigger';

function seriesOf(values) {
  const series = new Series();
  for (const [i, value] of values.entries()) series.append(i, value);
  return series;
}

/** A Schmitt trigger, sample by sample. */
function firings(values, { level, slope, hysteresis }) {
  let isArmed = false;
  return values.flatMap((value, i) => {
    const beyond = slope === 'rising' ? value - level : level - value;
    const fires = isArmed && beyond >= 0;
    isArmed = !fires && (isArmed || (beyond < 0 && beyond <= -hysteresis));
    return fires ? i : [];
  });
}

test('edges and extremes found through the pyramid are those that reading every sample finds', () => {
  const stretch = fc.tuple(fc.constantFrom(-3, -1, 0, 1, 3, NaN), fc.constantFrom(1, 1, 2, 63, 700, 4100));
  const edges = fc.record({
    level: fc.constantFrom(-1, 0, 2),
    slope: fc.constantFrom('rising', 'falling'),
    hysteresis: fc.nat(2),
  });
  const cases = fc.tuple(
    fc.array(stretch, { minLength: 4, maxLength: 16 }),
    edges,
    fc.constantFrom(1, -2),
    fc.nat(),
    fc.nat(),
  );
  fc.assert(
    fc.property(cases, ([stretches, edge, scale, a, b]) => {
      const raw = stretches.flatMap(([value, length]) => Array(length).fill(value));
      const values = raw.map((value) => value * scale + 1);
      const [start, end] = [a % raw.length, b % raw.length].toSorted((x, y) => x - y);
      const [series, calibration] = [seriesOf(raw), { scale, offset: 1 }];
      const trigger = new EdgeTrigger(series, calibration, edge);
      const expected = firings(values, edge).filter((index) => index < end);
      expect([trigger.first(start, end), trigger.last(end)]).toEqual([
        expected.find((i) => i >= start),
        expected.at(-1),
      ]);
      const known = [...new Set(values.slice(start, end))].filter(Number.isFinite);
      expect(extentIn(series, start, end, calibration)).toEqual({ min: Math.min(...known), max: Math.max(...known) });
    }),
    { seed: 4, numRuns: 200 },
  );
});

test('a sine is caught at the same phase each time, to a hundredth of a sample', () => {
  const period = 37.37;
  const series = seriesOf(Array.from({ length: 1000 }, (_, i) => Math.sin((2 * Math.PI * i) / period)));
  const trigger = new EdgeTrigger(series, UNCALIBRATED, { level: 0, slope: 'rising', hysteresis: 0.1 });
  for (let cycle = 1; cycle < 25; cycle++)
    expect(trigger.crossingS(trigger.last(Math.ceil(cycle * period) + 5))).toBeCloseTo(cycle * period, 2);
});
