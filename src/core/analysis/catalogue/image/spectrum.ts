import * as z from 'zod';
import { countOf } from '../../../text';
import type { Image, ImageAxis } from '../../data';
import { sumOver, tabulate } from '../../numerics/arrays';
import { complexFft, pairsOf, powerAt } from '../../numerics/fft';
import { windowOf } from '../../windows';
import { choice } from '../fields';
import { defineOperation } from '../operation';
import { decibelUnit, inDecibels, keepMean } from '../process/spectrum';
import { per } from '../results';
import { knownPixels, pitchOf, pixelsOf, withValues } from './pixels';

/** Transforms each row and writes it as a column, with frequency 0 in the middle. */
function transformAndTurn(pairs: Float64Array, width: number): Float64Array {
  const height = pairs.length / 2 / width;
  const transform = complexFft(width);
  const turned = new Float64Array(pairs.length);
  for (let row = 0; row < height; row++) {
    const bins = transform(pairs.subarray(2 * row * width, 2 * (row + 1) * width));
    for (let bin = 0; bin < width; bin++) {
      const at = 2 * (((bin + (width >> 1)) % width) * height + row);
      turned[at] = bins[2 * bin]!;
      turned[at + 1] = bins[2 * bin + 1]!;
    }
  }
  return turned;
}

function frequencies(axis: ImageAxis, pixels: number): ImageAxis {
  const binWidth = 1 / (pixels * (pitchOf(axis, pixels) || 1));
  const first = -(pixels >> 1);
  return {
    name: `${axis.name} frequency`,
    unit: per('1', axis.unit),
    from: first * binWidth,
    to: (first + pixels - 1) * binWidth,
  };
}

export const imageSpectrum = defineOperation({
  name: 'imageSpectrum',
  family: 'image',
  label: '2D spectrum',
  summary: 'The size of the 2D FFT, with frequency 0 in the middle. A wave shows as two spots of half its amplitude.',
  inputs: ['image'],
  params: z.strictObject({
    window: choice('Window', ['rectangular', 'hann']),
    scale: choice('Scale', ['linear', 'dB']),
    keepMean,
  }),
  run([image], params) {
    const { width, height, valueAxis } = image;
    const { count, mean } = knownPixels(image);
    const [across, down] = [width, height].map((side) => windowOf(side > 1 ? params.window : 'rectangular', side)) as [
      Float64Array,
      Float64Array,
    ];
    const gain = sumOver(width, (i) => across[i]!) * sumOver(height, (i) => down[i]!);
    const base = params.keepMean ? 0 : mean;
    const weighted = pixelsOf(image).map(
      (value, i) => ((Number.isNaN(value) ? mean : value) - base) * across[i % width]! * down[Math.floor(i / width)]!,
    );
    const pairs = transformAndTurn(transformAndTurn(pairsOf(weighted), width), height);
    const sizes = tabulate(weighted.length, (i) => Math.sqrt(powerAt(pairs, i)) / gain);
    const isLinear = params.scale === 'linear';
    const result: Image = {
      ...withValues(image, isLinear ? sizes : sizes.map(inDecibels), {
        name: 'Amplitude',
        unit: isLinear ? valueAxis.unit : decibelUnit(valueAxis.unit),
      }),
      xAxis: frequencies(image.xAxis, width),
      yAxis: frequencies(image.yAxis, height),
    };
    const missing = weighted.length - count;
    return {
      outputs: { result },
      notes: missing > 0 ? [`Filled ${countOf(missing, 'missing pixel')} with the mean.`] : [],
    };
  },
});
