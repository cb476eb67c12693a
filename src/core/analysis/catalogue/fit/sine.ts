import * as z from 'zod';
import { kept, tabulate } from '../../numerics/arrays';
import type { Model, Solution } from '../../numerics/curveFit';
import { ladder, ranked, refine } from '../../numerics/curveFit';
import { powerAt, quickSize, realFft } from '../../numerics/fft';
import { optional } from '../fields';
import type { Report } from '../operation';
import { defineOperation } from '../operation';
import { frequencyUnit } from '../results';
import { timedOf } from '../timing';
import { term } from './fitted';
import type { Scaled } from './scaled';
import { curveOutcome, offsetOf, scaledOf } from './scaled';

const LONGEST_GRID = 2 ** 23;
/** With fewer cycles than this, a spectrum cannot place the tone. */
const FEW_CYCLES = 3;
const PEAKS_TRIED = 3;

/** An offset, a sine and a cosine weight for each multiple of the frequency, then the number of cycles. */
export const tonesModel = (multiples: number[]): Model => ({
  linear: 1 + 2 * multiples.length,
  curve: (params) => (x, slopes) => {
    const last = params.length - 1;
    let value = params[0]!;
    slopes[0] = 1;
    slopes[last] = 0;
    for (let k = 0; k < multiples.length; k++) {
      const cycles = multiples[k]! * params[last]! * x;
      const angle = 2 * Math.PI * (cycles - Math.round(cycles));
      const sin = (slopes[2 * k + 1] = Math.sin(angle));
      const cos = (slopes[2 * k + 2] = Math.cos(angle));
      value += params[2 * k + 1]! * sin + params[2 * k + 2]! * cos;
      slopes[last] += 2 * Math.PI * multiples[k]! * x * (params[2 * k + 1]! * cos - params[2 * k + 2]! * sin);
    }
    return value;
  },
});

/** The strongest tones, in cycles. Each sample goes to its nearest place on a grid, so gaps and uneven times keep their phase. */
function strongestTones({ x, y, span }: Scaled, step: number, near?: number): number[] {
  const places = Math.min(LONGEST_GRID, Math.round(span / step) + 1);
  const size = quickSize(places * (places < 2 ** 18 ? 4 : 1.5));
  const transform = realFft(size);
  const grid = transform.input;
  for (let i = 0; i < x.length; i++) grid[Math.min(size - 1, Math.round((x[i]! * span) / step))]! += y[i]!;
  const pairs = transform.run();
  const cyclesAt = (bin: number): number => (bin * span) / step / size;
  const powers = tabulate(size / 2, (bin) => powerAt(pairs, bin));
  const isNear = (bin: number): boolean => !near || Math.abs(cyclesAt(bin) - near) <= Math.max(1, near / 10);
  let summits = kept(
    tabulate(powers.length, (bin) => bin),
    (bin) => isNear(bin) && powers[bin]! > powers[bin - 1]! && powers[bin]! >= (powers[bin + 1] ?? 0),
  );
  const highest = summits.reduce((most, bin) => Math.max(most, powers[bin]!), 0);
  summits = kept(summits, (bin) => powers[bin]! > highest / 2).toSorted((a, b) => powers[b]! - powers[a]!);
  return Array.from(summits.subarray(0, PEAKS_TRIED), cyclesAt);
}

export function solveSine(scaled: Scaled, report: Report, nearHz?: number): Solution {
  const model = tonesModel([1]);
  const near = nearHz && nearHz * scaled.span;
  const tones = strongestTones(scaled, timedOf(scaled.original, 2).step, near);
  const starts = ranked(
    model,
    scaled,
    tones.map((cycles) => [cycles]),
  );
  if ((tones[0] ?? 0) < FEW_CYCLES || near) {
    const most = Math.min(FEW_CYCLES, scaled.x.length / 2.5);
    const guesses = near ? [near] : ladder(0.2, most, 1.3);
    starts.push(
      ...ranked(
        model,
        scaled,
        guesses.map((cycles) => [cycles]),
      ).slice(0, 1),
    );
  }
  const [best] = starts
    .map((start) => refine(model, scaled, start, { report }))
    .toSorted((a, b) => a.misfit - b.misfit);
  if (!best) throw new Error('No sine comes near the data.');
  const [offset, sin, cos, cycles] = best.params as [number, number, number, number];
  return cycles < 0 ? refine(model, scaled, [offset, -sin, cos, -cycles]) : best;
}

export const nearHz = optional(
  'Near (Hz)',
  'Picks one of several tones. By default, the strongest.',
  z.number().positive(),
);

export const fitSine = defineOperation({
  name: 'fitSine',
  family: 'fit',
  label: 'Sine fit',
  summary: 'Fit offset + amplitude·sin(2π·frequency·(x − x0) + phase), with x0 the first sample.',
  inputs: ['signal'],
  params: z.strictObject({ nearHz }),
  run([signal], params, report) {
    const scaled = scaledOf(signal, 5);
    const { origin, span, deviation } = scaled;
    const solution = solveSine(scaled, report, params.nearHz);
    const [, sin, cos] = solution.params as [number, number, number];
    const degrees = 180 / Math.PI;
    return curveOutcome(
      scaled,
      tonesModel([1]),
      solution,
      [
        { name: 'frequency', unit: frequencyUnit(signal), of: (found) => found[3]! / span },
        { name: 'amplitude', unit: signal.yAxis.unit, of: ([, a, b]) => Math.hypot(a!, b!) * deviation },
        // As a turn from the solution, so that its slope does not meet the jump at 180°.
        {
          name: 'phase',
          unit: '°',
          of: ([, a, b]) => Math.atan2(b! * sin - a! * cos, a! * sin + b! * cos) * degrees,
          plus: Math.atan2(cos, sin) * degrees,
        },
        offsetOf(scaled),
      ],
      {
        notes: [],
        expressionOf: ({ offset, amplitude, frequency, phase }) =>
          `${term(offset!)} + ${amplitude} * sin(2 * pi * ${frequency} * ({x} - ${term(origin)}) + radians(${phase}))`,
      },
    );
  },
});
