import * as z from 'zod';
import { imageOf } from '../../data';
import { tabulate } from '../../numerics/arrays';
import { choice, number, optional, whole } from '../fields';
import type { Operation } from '../operation';
import { defineOperation } from '../operation';
import { addedNoise, noiseFields, normalNoise } from './noise';

const LONGEST_SIDE = 2048;

const common = z.strictObject({
  width: whole('Width', 128, [1, LONGEST_SIDE]),
  height: whole('Height', 128, [1, LONGEST_SIDE]),
  amplitude: number('Amplitude', 1),
  offset: number('Offset', 0),
  ...noiseFields,
});
type Params<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & z.output<typeof common>;

function generator<Shape extends z.ZodRawShape>(
  about: Pick<Operation, 'name' | 'label' | 'summary'>,
  shape: Shape,
  shapeOf: (params: Params<Shape>) => (column: number, row: number) => number,
): Operation {
  return defineOperation({
    ...about,
    family: 'generate',
    inputs: [],
    params: z.strictObject({ ...shape, ...common.shape }),
    run(_, given) {
      const params = given as Params<Shape>;
      const { width, height, amplitude, offset } = params;
      const [shapeAt, noiseAt] = [shapeOf(params), addedNoise(params)];
      const values = tabulate(
        width * height,
        (i) => offset + amplitude * shapeAt(i % width, Math.floor(i / width)) + noiseAt(),
      );
      return { outputs: { result: imageOf(width, height, values) } };
    },
  });
}

export const IMAGE_GENERATORS = [
  generator(
    { name: 'gaussianImage', label: 'Gaussian spot', summary: 'Make an image of a round Gaussian spot.' },
    {
      centerX: optional('Centre column', 'By default, the middle.'),
      centerY: optional('Centre row', 'By default, the middle.'),
      sigma: optional('Sigma (px)', 'By default, a tenth of the width.', z.number().positive()),
    },
    ({ width, height, centerX = (width - 1) / 2, centerY = (height - 1) / 2, sigma = width / 10 }) =>
      (column, row) =>
        Math.exp(-(((column - centerX) / sigma) ** 2 + ((row - centerY) / sigma) ** 2) / 2),
  ),
  generator(
    {
      name: 'rampImage',
      label: 'Ramp image',
      summary: 'Make an image that rises by the amplitude from one side to the other.',
    },
    { direction: choice('Direction', ['horizontal', 'vertical']) },
    ({ width, height, direction }) =>
      (column, row) =>
        direction === 'horizontal' ? column / (width - 1 || 1) : row / (height - 1 || 1),
  ),
  generator(
    {
      name: 'noiseImage',
      label: 'Noise image',
      summary: 'Make an image of normal noise whose deviation is the amplitude.',
    },
    {},
    (params) => normalNoise(params.seed),
  ),
  generator(
    { name: 'checkerboard', label: 'Checkerboard', summary: 'Make an image of dark and bright squares.' },
    { square: whole('Square (px)', 16, [1, LONGEST_SIDE]) },
    ({ square }) =>
      (column, row) =>
        (Math.floor(column / square) + Math.floor(row / square)) % 2,
  ),
];
