import * as z from 'zod';
import { momentsOf } from '../../numerics/moments';
import { medianOf, robustDeviation } from '../../numerics/quantiles';
import { sumOver, tabulate } from '../../numerics/arrays';
import { optional } from '../fields';
import { percentiles, statisticsOf } from '../measure/statistics';
import { defineOperation } from '../operation';
import { amount, quantity } from '../results';
import { knownPixels, pitchOf, pixelsOf, placeOn } from './pixels';

/** In deviations. Noise all over the image would pull a centroid towards the middle. */
const NOISE_MARGIN = 3;

export const imageStatistics = defineOperation({
  name: 'imageStatistics',
  family: 'image',
  label: 'Image statistics',
  summary: 'Extremes and where they are, mean, median, standard deviation and percentiles of the pixels.',
  inputs: ['image'],
  params: z.strictObject({ percentiles }),
  run([image], params) {
    const { width, height, xAxis, yAxis, valueAxis } = image;
    const pixels = pixelsOf(image);
    const moments = momentsOf(pixels);
    const places = (['min', 'max'] as const).flatMap((name) => {
      const index = moments.count > 0 ? pixels.indexOf(moments[name]) : NaN;
      const reason = 'There are no values.';
      return [
        quantity(`${name}X`, placeOn(xAxis, width, index % width), xAxis.unit, { reason }),
        quantity(`${name}Y`, placeOn(yAxis, height, Math.floor(index / width)), yAxis.unit, { reason }),
      ];
    });
    return { quantities: [...statisticsOf(pixels, valueAxis.unit, params.percentiles), ...places] };
  },
});

export const imageCentroid = defineOperation({
  name: 'imageCentroid',
  family: 'image',
  label: 'Centroid',
  summary: 'The centre and width of a bright spot, weighing each pixel by how far it is above the background.',
  inputs: ['image'],
  params: z.strictObject({
    background: optional('Background', 'By default the median, leaving out pixels within the noise of it.'),
  }),
  run([image], params) {
    const { width, height, xAxis, yAxis, valueAxis } = image;
    const pixels = pixelsOf(image);
    const { min, max } = knownPixels(image);
    const median = medianOf(pixels);
    const background = params.background ?? (median < max ? median : min);
    const margin = params.background === undefined ? NOISE_MARGIN * robustDeviation(pixels, median) : 0;
    const least = background + Math.min(margin, (max - background) / 2);
    const isBright = (i: number): boolean => pixels[i]! > Math.max(least, background);
    // Noise lifts a pixel here and there, but seldom two side by side or far beyond the margin.
    const isStray = (i: number): boolean =>
      pixels[i]! < Math.min(least + margin, max) &&
      !(isBright(i - 1) || isBright(i + 1) || isBright(i - width) || isBright(i + width));
    const weights = tabulate(pixels.length, (i) => (isBright(i) && !isStray(i) ? pixels[i]! - background : 0));
    const total = sumOver(weights.length, (i) => weights[i]!);
    const reason = 'No pixel is above the background.';
    const along = [
      { letter: 'X', axis: xAxis, size: width, indexOf: (i: number) => i % width },
      { letter: 'Y', axis: yAxis, size: height, indexOf: (i: number) => Math.floor(i / width) },
    ].flatMap(({ letter, axis, size, indexOf }) => {
      const centre = sumOver(weights.length, (i) => weights[i]! * indexOf(i)) / total;
      const sigma = Math.sqrt(sumOver(weights.length, (i) => weights[i]! * (indexOf(i) - centre) ** 2) / total);
      return [
        quantity(`centroid${letter}`, placeOn(axis, size, centre), axis.unit, { reason }),
        quantity(`sigma${letter}`, sigma * Math.abs(pitchOf(axis, size)), axis.unit, { reason }),
      ];
    });
    return {
      quantities: [...along, quantity('background', background, valueAxis.unit)],
      notes: [`Pixels above ${amount(least, valueAxis.unit)} were counted.`],
    };
  },
});
