import * as z from 'zod';
import type { Data } from '../../core/analysis/data';
import { imageOf, signalOf } from '../../core/analysis/data';
import { LIMITS } from '../../core/limits';
import { grouped } from '../../core/text';

const isNumbers = (value: unknown): boolean =>
  value instanceof Float64Array ||
  value instanceof Float32Array ||
  (Array.isArray(value) && value.every((each) => each === null || typeof each === 'number'));

/** A copy, with NaN for null. */
const numbers = z
  .custom<ArrayLike<number | null>>(isNumbers, { message: 'Give an array of numbers.', abort: true })
  .refine(({ length }) => length <= LIMITS.samplesPerRead, `Give at most ${grouped(LIMITS.samplesPerRead)} numbers.`)
  .transform((values) =>
    Array.isArray(values) ? Float64Array.from(values, (each) => each ?? NaN) : new Float64Array(values as Float64Array),
  );

const axis = z.object({ name: z.string().max(80), unit: z.string().max(24).default('') });

const signal = z
  .object({
    kind: z.literal('signal'),
    x: numbers,
    y: numbers,
    xAxis: axis.optional(),
    yAxis: axis.optional(),
    basis: z.enum(['seconds', 'arrival', 'samples', 'frequency', 'other']).optional(),
    look: z.enum(['bars', 'points', 'logY', 'logXY']).optional(),
  })
  .refine(({ x, y }) => x.length === y.length && x.length > 0, 'x and y must be equally long, and not empty.')
  .refine(
    ({ x }) => Array.prototype.every.call(x, (value: number, i) => Number.isFinite(value) && !(value < x[i - 1]!)),
    'x must be finite, and never decrease.',
  );

const image = z
  .object({
    kind: z.literal('image'),
    width: z.int().min(1),
    height: z.int().min(1),
    values: numbers,
    valueAxis: axis.optional(),
  })
  .refine(({ width, height, values }) => values.length === width * height, 'Give width × height values.');

const table = z
  .object({
    kind: z.literal('table'),
    columns: z
      .array(axis.extend({ values: z.union([numbers, z.array(z.string().max(LIMITS.textLength))]) }))
      .min(1)
      .max(LIMITS.channelsPerSource),
  })
  .refine(
    ({ columns }) => new Set(columns.map(({ values }) => values.length)).size === 1,
    'Columns must be equally long.',
  );

/** Checks data from outside, whose arrays may be plain ones. */
export const givenData = z.discriminatedUnion('kind', [signal, image, table]).transform((given): Data => {
  if (given.kind === 'table') return given;
  if (given.kind === 'image') return imageOf(given.width, given.height, given.values, given.valueAxis);
  const { x, y, xAxis, yAxis, look, basis = !xAxis || xAxis.unit === 's' ? 'seconds' : 'other' } = given;
  return { ...signalOf(x, y, yAxis, basis), ...(xAxis && { xAxis }), ...(look && { look }) };
});
