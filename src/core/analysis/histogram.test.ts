import { expect, test } from 'vitest';
import { binsFor, merged, tally } from './histogram';
import numpy from './testing/signals.json';

test.each(numpy.histograms)('parts add up to NumPy’s histogram in $bins', ({ bins, expected }) => {
  const parts = [numpy.values.slice(0, 5), [NaN], numpy.values.slice(5)].map((part) =>
    tally(Float64Array.from(part), bins),
  );
  const { counts, outside, total, mean, scatter } = merged(parts, bins);
  expect([...counts]).toEqual(expected);
  expect(outside).toBe(numpy.values.length - expected.reduce((a, b) => a + b));
  expect([mean, Math.sqrt(scatter / total)]).toEqual([expect.closeTo(numpy.mean, 12), expect.closeTo(numpy.std, 12)]);
});

test('printed tenths get a bin each, and whole numbers stand in the middle of theirs', () => {
  const tenths = Float64Array.from({ length: 50 }, (_, i) => Number((i / 10 + 0.3).toFixed(1)));
  expect([...tally(tenths, binsFor({ min: 0.3, max: 5.2 }, {}, false)).counts]).toEqual(Array(50).fill(1));
  expect(binsFor({ min: 1, max: 6 }, {}, true)).toEqual({ min: 0.5, max: 6.5, count: 6 });
});

test.each([
  [{ min: 7, max: 7 }, { count: 10 }],
  [{ min: 0, max: 0 }, {}],
  [{ min: 0, max: 1 }, { min: 5 }],
  [{ min: 0, max: 1 }, { max: -5 }],
  [{ min: 1e21, max: 1e21 }, {}],
])('data in %o with %o still gets bins', (data, chosen) => {
  for (const isWhole of [false, true]) {
    const { min, max, count } = binsFor(data, chosen, isWhole);
    expect([min < max, count >= 1 && count <= 100]).toEqual([true, true]);
  }
});
