import { expect, test } from 'vitest';
import { bestFreshnessOf, freshnessOf } from './dom';

const [fresh, stale, overload] = [
  { value: 1, isStale: false },
  { value: 1, isStale: true },
  { value: NaN, isStale: false },
];

test('an overload is told from no data, until the device goes quiet', () => {
  const readings = [fresh, stale, overload, { ...overload, isStale: true }, undefined];
  expect(readings.map((reading) => freshnessOf([reading]))).toEqual(['fresh', 'stale', 'gap', 'missing', 'missing']);
});

test('a dial is as bad as its worst reading, and a panel as good as its best', () => {
  const readings = [stale, overload, fresh];
  expect([freshnessOf(readings), bestFreshnessOf(readings), bestFreshnessOf([])]).toEqual(['gap', 'fresh', 'missing']);
});
