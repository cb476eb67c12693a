import { expect, test } from 'vitest';
import { rgbaOf } from '../colorMaps';
import { imageOf } from '../data';
import { run } from '../testing/operations';

test('a centroid is not pulled by a noisy background, and is in the units of the axes', () => {
  const { result } = run('gaussianImage', [], { centerX: 20.3, centerY: 90, sigma: 5, offset: 7, noise: 0.02 });
  const found = run('imageCentroid', { ...result, xAxis: { name: 'x', unit: 'mm', from: 0, to: 12.7 } });
  expect(found).toMatchObject({ centroidX: expect.closeTo(2.03, 1), centroidY: expect.closeTo(90, 0) });
  expect(found.sigmaY).toBeCloseTo(5, 0);
});

test('colours span the chosen range, and missing pixels are clear', () => {
  const { result } = run('imageColorMap', imageOf(4, 1, Float64Array.of(-5, 2, 99, NaN)), {
    colorMap: 'gray',
    min: 0,
    max: 10,
  });
  expect([...rgbaOf(result)]).toEqual([0, 0, 0, 255, 51, 51, 51, 255, 255, 255, 255, 255, 0, 0, 0, 0]);
});
