import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { acrossOf, downOf, trackOf, worldMetresAt } from '../map/mercator';
import { placeOn, SteadyScale, uprightRuler } from './rulers';

test('any positive data gives a log axis that holds it, with a few distinct labels', () => {
  const number = fc.double({ min: 1e-300, max: 1e300, noNaN: true });
  fc.assert(
    fc.property(number, number, fc.constantFrom(undefined, 0, -5), (a, b, impossibleMin) => {
      const scale = new SteadyScale({ min: impossibleMin }, true).follow({ min: Math.min(a, b), max: Math.max(a, b) });
      const { labels } = uprightRuler(scale, 200).ticks;
      expect([a, b].map(placeOn(scale)).every((place) => place >= 0 && place <= 1)).toBe(true);
      expect([labels.length > 1, labels.length < 12, new Set(labels).size]).toEqual([true, true, labels.length]);
    }),
    { seed: 5, numRuns: 500 },
  );
  expect(uprightRuler({ min: 0.09, max: 11, isLog: true }, 200).ticks.labels.join()).toBe('0.1,0.2,0.5,1,2,5,10');
});

test('places fall where web Mercator puts them, and a track crosses the date line', () => {
  // EPSG's worked example for method 1024: 24°22′54.433″N 100°20′W is at -11,169,055.58 m, 2,800,000.00 m.
  const worldM = worldMetresAt(0.5);
  expect((acrossOf(-(100 + 20 / 60)) - 0.5) * worldM).toBeCloseTo(-11_169_055.58, 1);
  expect((0.5 - downOf(24 + 22 / 60 + 54.433 / 3600)) * worldM).toBeCloseTo(2_800_000, 1);
  expect(worldMetresAt(downOf(60)) / worldM).toBeCloseTo(0.5, 12);
  const { across } = trackOf(Float64Array.of(1, 0, 1, 481), Float64Array.of(179, 0, -179, 11));
  expect([across[1], across[3], (across[2] - across[0]) * 360]).toEqual([NaN, NaN, expect.closeTo(2, 9)]);
});
