import { expect, test } from 'vitest';
import { readingFormatter } from './format';

test('a reading keeps its printed decimals, and never rounds to nothing', () => {
  const shown = (...values) => values.map(readingFormatter());
  expect(shown(22.25, 22.5, 23, NaN)).toEqual(['22.25', '22.50', '23.00', '–']);
  expect(shown(100 / 3, 1 / 3, 1 / 30_000)).toEqual(['33.333', '0.3333', '0.000033']);
  expect(shown(...[22.036667, 0.001, 24.1].map(Math.fround))).toEqual(['22.0367', '0.0010', '24.1000']);
  expect(shown(0.1 * 3, 2.5e21)).toEqual(['0.3', '2.5e+21']);
  for (const exact of ['-122.41941557', '16000000.014', '12345678901234'])
    expect(shown(Number(exact))).toEqual([exact]);
});

test('an infinite reading leaves the next ones their decimals', () => {
  expect([22.5, Infinity, -Infinity, 22.5].map(readingFormatter())).toEqual(['22.5', '∞', '-∞', '22.5']);
});

test('with set decimals, what rounds to zero has no sign', () => {
  expect([-0.004, -0.006].map(readingFormatter(2))).toEqual(['0.00', '-0.01']);
});
