import * as z from 'zod';
import type { Signal } from '../../data';
import { indexOfMax } from '../../numerics/arrays';
import { centred } from '../../numerics/moments';
import { Polynomial } from '../../numerics/polynomial';
import { longestOf } from '../even';
import { whole } from '../fields';
import { spreadOut } from '../known';
import { defineOperation } from '../operation';
import { per, quantity } from '../results';

export const drift = defineOperation({
  name: 'drift',
  family: 'measure',
  label: 'Drift',
  summary: 'The slope of the best line, the change that it makes over the range, and the noise about it.',
  inputs: ['signal'],
  params: z.strictObject({}),
  run([signal]) {
    const { x, y, notes } = spreadOut(signal, 2);
    const line = new Polynomial(x, y, 1);
    const noise = Math.sqrt(line.squares.misfit / (x.length - 2));
    const { value, spread } = line.coefficient(1);
    const { xAxis, yAxis } = signal;
    const over = (name: string, length: number, unit: string): ReturnType<typeof quantity> =>
      quantity(name, value * length, unit, { uncertainty: spread * noise * length, at: x[0], until: x.at(-1) });
    if (Math.abs(value) < 2 * spread * noise) notes.push('The slope is within what the noise could give.');
    return {
      quantities: [
        over('slope', 1, per(yAxis.unit, xAxis.unit)),
        ...(xAxis.unit === 's' ? [over('perHour', 3600, per(yAxis.unit, 'h'))] : []),
        over('change', x.at(-1)! - x[0]!, yAxis.unit),
        quantity('noise', x.length > 2 ? noise : NaN, yAxis.unit, { reason: 'It takes three samples.' }),
      ],
      notes,
    };
  },
});

/** From running sums, in which the mean over any span is one subtraction. */
function allanAt(sums: Float64Array, span: number): number {
  const count = sums.length - 2 * span;
  let squares = 0;
  for (let i = 0; i < count; i++) {
    const change = sums[i + 2 * span]! - 2 * sums[i + span]! + sums[i]!;
    squares += change * change;
  }
  return Math.sqrt(squares / (2 * count)) / span;
}

export const allanDeviation = defineOperation({
  name: 'allanDeviation',
  family: 'measure',
  label: 'Allan deviation',
  summary:
    'How much the mean changes from one span to the next, for each length of span: how long averaging still helps.',
  inputs: ['signal'],
  params: z.strictObject({ perOctave: whole('Points per octave', 1, [1, 10]) }),
  run([signal], { perOctave }, report) {
    const { y, rate, notes } = longestOf(signal, 4);
    const sums = new Float64Array(y.length + 1);
    centred(y).forEach((value, i) => (sums[i + 1] = sums[i]! + value));
    // With fewer than four spans, a point is mostly chance.
    const count = Math.floor(Math.log2(y.length / 4) * perOctave) + 1;
    const spans = Float64Array.from(new Set(Array.from({ length: count }, (_, i) => Math.round(2 ** (i / perOctave)))));
    const deviations = spans.map((span, i) => {
      report(i / spans.length);
      return allanAt(sums, span | 0);
    });
    const x = spans.map((span) => span / rate);
    const best = indexOfMax(deviations.map((deviation) => -deviation));
    const { xAxis, yAxis } = signal;
    const perSecond = Math.round(rate);
    const hasSecond = xAxis.unit === 's' && Math.abs(perSecond / rate - 1) < 0.05 && perSecond <= y.length / 4;
    const result: Signal = {
      kind: 'signal',
      x,
      y: deviations,
      xAxis: { name: 'Averaging span', unit: xAxis.unit },
      yAxis: { name: 'Allan deviation', unit: yAxis.unit },
      basis: 'other',
      look: 'logXY',
    };
    if (best === spans.length - 1 && best > 0)
      notes.push('It is still falling at the longest span, so a longer recording would go lower.');
    return {
      quantities: [
        quantity('minimum', deviations[best]!, yAxis.unit),
        quantity('bestSpan', x[best]!, xAxis.unit, { label: 'Best averaging span' }),
        quantity('atOneSecond', hasSecond ? allanAt(sums, perSecond) : NaN, yAxis.unit, {
          label: 'At 1 s',
          reason: 'It needs 4 s of samples, a whole number to the second.',
        }),
      ],
      outputs: { result },
      notes,
    };
  },
});
