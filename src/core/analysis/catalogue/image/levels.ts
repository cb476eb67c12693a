import * as z from 'zod';
import { COLOR_MAPS } from '../../data';
import { sumOver } from '../../numerics/arrays';
import { choice, optional } from '../fields';
import { defineOperation } from '../operation';
import { quantity } from '../results';
import { knownPixels, pixelsOf, withValues } from './pixels';

/** Otsu's method, on the values themselves: midway across the split that sets the two groups' means furthest apart. */
function bestSplit(pixels: Float64Array, count: number, mean: number): number {
  const sorted = pixels.toSorted();
  let [best, level, below] = [0, sorted[0]!, 0];
  for (let i = 1; i < count; i++) {
    below += sorted[i - 1]! - mean;
    const apart = (below * below) / (i * (count - i));
    if (sorted[i]! > sorted[i - 1]! && apart > best) [best, level] = [apart, (sorted[i - 1]! + sorted[i]!) / 2];
  }
  return level;
}

export const imageThreshold = defineOperation({
  name: 'imageThreshold',
  family: 'image',
  label: 'Threshold',
  summary: 'Mark the pixels above a level with 1 and the rest with 0, and count them.',
  inputs: ['image'],
  params: z.strictObject({
    level: optional('Level', 'By default, the one that best parts dark from bright (Otsu).'),
    mark: choice('Mark', ['above', 'below']),
  }),
  run([image], params) {
    const pixels = pixelsOf(image);
    const { count, mean } = knownPixels(image);
    const level = params.level ?? bestSplit(pixels, count, mean);
    const marks = pixels.map((value) =>
      Number.isNaN(value) ? NaN : Number(params.mark === 'above' ? value > level : value < level),
    );
    const marked = sumOver(marks.length, (i) => marks[i]! || 0);
    return {
      quantities: [
        quantity('level', level, image.valueAxis.unit),
        quantity('count', marked, '', { label: 'Pixels marked' }),
        quantity('share', (100 * marked) / count, '%'),
      ],
      outputs: {
        result: {
          ...withValues(image, marks, { name: 'Marked', unit: '' }),
          colorMap: 'gray',
          colorRange: { min: 0, max: 1 },
        },
      },
    };
  },
});

export const imageColorMap = defineOperation({
  name: 'imageColorMap',
  family: 'image',
  label: 'Colour map',
  summary: 'Show the same values in other colours, or with more contrast.',
  inputs: ['image'],
  params: z.strictObject({
    colorMap: choice('Colour map', COLOR_MAPS),
    min: optional('From', 'By default, the lowest value.'),
    max: optional('To', 'By default, the highest value.'),
  }),
  run([image], params) {
    const extremes = knownPixels(image);
    const { colorMap, min = extremes.min, max = extremes.max } = params;
    if (min > max) throw new Error(`The colours cannot run from ${min} down to ${max}. Put min below max.`);
    return { outputs: { result: { ...image, colorMap, colorRange: { min, max } } } };
  },
});
