import * as z from 'zod';
import { grouped } from '../../../text';
import { indexOfMax, picked } from '../../numerics/arrays';
import type { Points } from '../../numerics/curveFit';
import { momentsOf } from '../../numerics/moments';
import { noiseOf } from '../../numerics/quantiles';
import { choice, optional, whole } from '../fields';
import { knownOf } from '../known';
import { defineOperation } from '../operation';
import { amount, column, quantity, tableOf } from '../results';
import { roundingOf } from '../timing';
import { crossingAt } from './edges';

/** In deviations. Noise alone seldom spans more. */
const NOISE_SPAN = 8;

/** The middle of each top that is higher than what lies on both sides. */
function summitsOf(y: Float64Array): number[] {
  const summits: number[] = [];
  for (let i = 1; i < y.length - 1; i++) {
    if (y[i]! <= y[i - 1]!) continue;
    const first = i;
    while (y[i + 1] === y[i]) i++;
    if (y[i + 1]! < y[i]!) summits.push((first + i) >> 1);
  }
  return summits;
}

/** For each sample, the lowest value on the way back to a higher one. Of two equal tops, the first counts as the higher. */
function valleysOf(y: Float64Array, way: 1 | -1): Float64Array {
  const valleys = new Float64Array(y.length);
  const stack = new Uint32Array(y.length);
  let depth = 0;
  for (let i = way > 0 ? 0 : y.length - 1; i >= 0 && i < y.length; i += way) {
    let valley = y[i]!;
    for (; depth > 0; depth--) {
      const other = stack[depth - 1]!;
      const isSameTop = other === i - way;
      if (y[other]! > y[i]! || (y[other] === y[i] && way > 0 && !isSameTop)) break;
      valley = Math.min(valley, valleys[other]!);
    }
    valleys[i] = valley;
    stack[depth++] = i;
  }
  return valleys;
}

/** Each peak, from the highest down, removes those too near it. */
function apart({ x, y }: Points, found: number[], distance: number): number[] {
  const reach = distance * (1 - 1e-9) - roundingOf(x);
  const isGone = new Uint8Array(found.length);
  for (const k of [...found.keys()].toSorted((a, b) => y[found[b]!]! - y[found[a]!]!)) {
    if (isGone[k]) continue;
    for (const way of [-1, 1])
      for (let j = k + way; Math.abs(x[found[j]!]! - x[found[k]!]!) < reach; j += way) isGone[j] = 1;
  }
  return found.filter((_, k) => !isGone[k]);
}

function widthAt(points: Points, top: number, level: number): number {
  let [left, right] = [top, top];
  while (points.y[left - 1]! > level) left--;
  while (points.y[right + 1]! > level) right++;
  return crossingAt(points, right + 1, level) - crossingAt(points, left, level) || 0;
}

export const peaks = defineOperation({
  name: 'peaks',
  family: 'measure',
  label: 'Peaks',
  summary: 'The place, height, prominence and width of peaks or dips. It works on spectra too.',
  inputs: ['signal'],
  params: z.strictObject({
    find: choice('Find', ['peaks', 'dips']),
    prominence: optional(
      'Least prominence',
      'How far one must stand out. By default, a tenth of the range, and clear of the noise.',
      z.number().min(0),
    ),
    height: optional('Height', 'Peaks must reach up to it, and dips down to it.'),
    distance: optional(
      'Least distance',
      'In units of x. Of two that are closer, the higher stays.',
      z.number().positive(),
    ),
    most: whole('List at most', 1000, [1, 10_000], 'The most prominent are listed. All are counted.'),
  }),
  run([signal], params) {
    const { x, y: values, notes } = knownOf(signal, 3);
    const sign = params.find === 'peaks' ? 1 : -1;
    const y = values.map((value) => sign * value);
    const { min, max } = momentsOf(y);
    const least = params.prominence ?? Math.max((max - min) / 10, Math.min(NOISE_SPAN * noiseOf(y), (max - min) / 2));
    const [before, after] = [valleysOf(y, 1), valleysOf(y, -1)];
    const prominenceOf = (i: number): number => y[i]! - Math.max(before[i]!, after[i]!);
    const tall = summitsOf(y).filter((i) => params.height === undefined || y[i]! >= sign * params.height);
    const found = (params.distance ? apart({ x, y }, tall, params.distance) : tall).filter(
      (i) => prominenceOf(i) >= least,
    );
    const listed = Uint32Array.from(
      found.toSorted((a, b) => prominenceOf(b) - prominenceOf(a)).slice(0, params.most),
    ).toSorted();
    const { xAxis, yAxis } = signal;
    notes.push(`Each stands out by ${amount(least, yAxis.unit)} or more.`);
    if (listed.length < found.length) notes.push(`The ${grouped(listed.length)} most prominent are listed.`);
    const top = found[indexOfMax(picked(y, found))] ?? NaN;
    return {
      quantities: [
        quantity('count', found.length, ''),
        quantity(sign > 0 ? 'highest' : 'lowest', values[top] ?? NaN, yAxis.unit, {
          at: x[top],
          reason: 'None was found.',
        }),
        quantity('meanSpacing', (x[found.at(-1)!]! - x[found[0]!]!) / (found.length - 1), xAxis.unit, {
          reason: 'It takes two.',
        }),
      ],
      outputs: {
        peaks: tableOf(
          column(xAxis, picked(x, listed)),
          column(yAxis, picked(values, listed)),
          column({ name: 'Prominence', unit: yAxis.unit }, Float64Array.from(listed, prominenceOf)),
          column(
            { name: 'Width', unit: xAxis.unit },
            Float64Array.from(listed, (i) => widthAt({ x, y }, i, y[i]! - prominenceOf(i) / 2)),
          ),
        ),
      },
      notes,
    };
  },
});
