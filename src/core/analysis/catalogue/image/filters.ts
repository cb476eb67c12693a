import * as z from 'zod';
import type { Image } from '../../data';
import { sumOver, tabulate } from '../../numerics/arrays';
import { slide } from '../../numerics/correlate';
import { medianInPlace } from '../../numerics/quantiles';
import { odd } from '../fields';
import { defineOperation } from '../operation';
import { MISSING_NOTE, pixelsOf } from './pixels';

/** In sigmas. */
const REACH = 4;

/** Beyond an edge, the image goes on as in a mirror. */
function mirrored(index: number, size: number): number {
  const place = (index < 0 ? -1 - index : index) % (2 * size);
  return place < size ? place : 2 * size - 1 - place;
}

/** Blurs each row and writes it as a column, so that doing it twice blurs both ways. */
function blurAndTurn(values: Float64Array, width: number, weights: Float64Array): Float64Array {
  const [height, half] = [values.length / width, weights.length >> 1];
  const turned = new Float64Array(values.length);
  const sources = Int32Array.from({ length: width + 2 * half }, (_, i) => mirrored(i - half, width));
  const line = new Float64Array(sources.length);
  for (let row = 0; row < height; row++) {
    for (let i = 0; i < line.length; i++) line[i] = values[row * width + sources[i]!]!;
    const blurred = slide(weights, line);
    for (let column = 0; column < width; column++) turned[column * height + row] = blurred[column]!;
  }
  return turned;
}

export const imageBlur = defineOperation({
  name: 'imageBlur',
  family: 'image',
  label: 'Blur',
  summary: 'Smooth an image with a Gaussian.',
  inputs: ['image'],
  params: z.strictObject({ sigma: z.number().min(0.1).max(100).default(1).meta({ title: 'Sigma (px)' }) }),
  run([image], { sigma }) {
    const half = Math.floor(REACH * sigma + 0.5);
    const bell = tabulate(2 * half + 1, (i) => Math.exp(-(((i - half) / sigma) ** 2) / 2));
    const total = sumOver(bell.length, (i) => bell[i]!);
    const weights = bell.map((weight) => weight / total);
    const blur = (values: Float64Array): Float64Array =>
      blurAndTurn(blurAndTurn(values, image.width, weights), image.height, weights);
    const pixels = pixelsOf(image);
    if (!pixels.includes(NaN)) return { outputs: { result: { ...image, values: blur(pixels) } } };
    const [sums, shares] = [
      blur(pixels.map((value) => value || 0)),
      blur(pixels.map((value) => Number(!Number.isNaN(value)))),
    ];
    const values = pixels.map((value, i) => (Number.isNaN(value) ? NaN : sums[i]! / shares[i]!));
    return { outputs: { result: { ...image, values } }, notes: [MISSING_NOTE] };
  },
});

export const imageMedian = defineOperation({
  name: 'imageMedian',
  family: 'image',
  label: 'Median of pixels',
  summary: 'Remove hot and dead pixels, with the median of the square around each.',
  inputs: ['image'],
  params: z.strictObject({ size: odd('Size (px)', 3, 15) }),
  run([image], { size }, report) {
    const { width, height } = image;
    const [pixels, half] = [pixelsOf(image), size >> 1];
    const [square, values] = [new Float64Array(size * size), new Float64Array(pixels.length)];
    const [columns, rows] = [width, height].map((side) =>
      Int32Array.from({ length: side + 2 * half }, (_, i) => mirrored(i - half, side)),
    );
    for (let row = 0; row < height; row++) {
      for (let column = 0, at = row * width; column < width; column++, at++) {
        let count = 0;
        for (let down = 0; down < size; down++)
          for (let across = 0; across < size; across++) {
            const value = pixels[rows![row + down]! * width + columns![column + across]!]!;
            if (!Number.isNaN(value)) square[count++] = value;
          }
        values[at] = Number.isNaN(pixels[at]) ? NaN : medianInPlace(square, count);
      }
      if (row % 32 === 0) report(row / height);
    }
    const result: Image = { ...image, values };
    return { outputs: { result }, notes: pixels.includes(NaN) ? [MISSING_NOTE] : [] };
  },
});
