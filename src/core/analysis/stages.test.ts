import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Derivative, Integral, Unwrap } from './calculus';
import { LookupTable } from './lookupTable';
import { ExponentialAverage, MovingMedian } from './smoothing';

function through(stage, values, times = []) {
  const out = new Float64Array(values.length);
  stage.run(Float64Array.from(values), out, Float64Array.from(times));
  return [...out];
}

test('a moving median equals the middle of its sorted window, without the gaps', () => {
  const sample = fc.oneof(fc.integer({ min: -5, max: 5 }), fc.constant(NaN));
  fc.assert(
    fc.property(fc.array(sample, { size: 'medium' }), fc.integer({ min: 2, max: 9 }), (values, size) => {
      const expected = values.map((value, i) => {
        const window = values.slice(Math.max(0, i + 1 - size), i + 1).filter(Number.isFinite);
        const sorted = window.toSorted((a, b) => a - b);
        const middle = (sorted.length - 1) / 2;
        return Number.isNaN(value) ? NaN : (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
      });
      expect(through(new MovingMedian(size), values)).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test('an exponential average starts at its first sample and carries on after a gap', () => {
  expect(through(new ExponentialAverage(0.25), [NaN, 8, 0, NaN, 10])).toEqual([NaN, 8, 6, NaN, 7]);
});

test('a derivative follows uneven times, spans a gap, and never divides by a repeated time', () => {
  expect(through(new Derivative(), [0, 2, 3, NaN, 14, 15], [0, 1, 1, 2, 4, 4.5])).toEqual([NaN, 2, 2, NaN, 4, 2]);
});

test('an integral adds trapezoids, and nothing for a repeated time or across a gap', () => {
  expect(through(new Integral(), [0, 2, 4, 4, NaN, 1, 3], [0, 1, 1, 3, 4, 5, 6])).toEqual([0, 1, 1, 9, NaN, 9, 11]);
});

test('a declared rate takes the place of the times', () => {
  expect(through(new Derivative(10), [0, 1, NaN, 5], [7, 7, 7, 7])).toEqual([NaN, 10, NaN, 20]);
  expect(through(new Integral(2), [2, 2, 6], [7, 7, 7])).toEqual([0, 1, 3]);
});

test('unwrapping undoes jumps of more than half a period, either way and across a gap', () => {
  expect(through(new Unwrap(360), [350, 10, NaN, 340, 160, 890])).toEqual([350, 370, NaN, 340, 160, 170]);
});

test.each([
  ['clamp', [100, 100, 75, 50, 45, 40, 40, NaN]],
  ['extend', [125, 100, 75, 50, 45, 40, 35, NaN]],
  ['gap', [NaN, 100, 75, 50, 45, 40, NaN, NaN]],
])('a table in any order is interpolated, with %s beyond its ends', (outside, expected) => {
  const points = [
    [30, 40],
    [0, 100],
    [10, 50],
  ];
  expect(through(new LookupTable(points, outside), [-5, 0, 5, 10, 20, 30, 40, NaN])).toEqual(expected);
});
