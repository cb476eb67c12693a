import { expect, test } from 'vitest';
import { acrossOf, downOf, trackOf, worldMetresAt } from './mercator';

test('places fall where web Mercator puts them, and a track crosses the date line', () => {
  // EPSG's worked example for method 1024: 24°22′54.433″N 100°20′W is at -11,169,055.58 m, 2,800,000.00 m.
  const worldM = worldMetresAt(0.5);
  expect((acrossOf(-(100 + 20 / 60)) - 0.5) * worldM).toBeCloseTo(-11_169_055.58, 1);
  expect((0.5 - downOf(24 + 22 / 60 + 54.433 / 3600)) * worldM).toBeCloseTo(2_800_000, 1);
  expect(worldMetresAt(downOf(60)) / worldM).toBeCloseTo(0.5, 12);
  const { across } = trackOf(Float64Array.of(1, 0, 1, 481), Float64Array.of(179, 0, -179, 11));
  expect([across[1], across[3], (across[2] - across[0]) * 360]).toEqual([NaN, NaN, expect.closeTo(2, 9)]);
});
