import * as z from 'zod';
import { countOf } from '../../../text';
import type { Signal } from '../../data';
import { countGaps, kept, picked, tabulate } from '../../numerics/arrays';
import { choice } from '../fields';
import { requireSamples } from '../known';
import { defineOperation } from '../operation';
import { per, times, withY } from '../results';
import { readAt, retimed, timedOf } from '../timing';

export function checkSameAxis(a: Signal, b: Signal): void {
  if (a.xAxis.unit !== b.xAxis.unit)
    throw new Error(
      `The first signal's x is in "${a.xAxis.unit}" and the second's in "${b.xAxis.unit}". Choose two that share an axis.`,
    );
}

/** The second signal's value at each sample of the first. */
function aligned(a: Signal, b: Signal): { y: Float64Array; notes: string[] } {
  checkSameAxis(a, b);
  for (const { y } of [a, b]) requireSamples(y.length - countGaps(y), 1);
  if (a.x.length === b.x.length && a.x.every((x, i) => x === b.x[i])) return { y: b.y, notes: [] };
  const y = readAt(timedOf(b, 2), retimed(a).signal.x);
  const missing = countGaps(y);
  if (missing === y.length)
    throw new Error('The two signals do not overlap. Crop each with startAtZero to lay them over each other.');
  const outside = missing > 0 ? [`It has no value at ${countOf(missing, 'sample')}.`] : [];
  return { y, notes: ["The second signal was read at the first one's samples, along straight lines.", ...outside] };
}

const ARITHMETIC = {
  subtract: { sign: '−', of: (a: number, b: number) => a - b, unit: undefined },
  add: { sign: '+', of: (a: number, b: number) => a + b, unit: undefined },
  multiply: { sign: '×', of: (a: number, b: number) => a * b, unit: times },
  divide: { sign: '÷', of: (a: number, b: number) => (Number.isFinite(a / b) ? a / b : NaN), unit: per },
};

export const arithmetic = defineOperation({
  name: 'arithmetic',
  family: 'process',
  label: 'Arithmetic',
  summary: 'Subtract, add, multiply or divide two signals, at the samples of the first.',
  inputs: ['signal', 'signal'],
  params: z.strictObject({ operator: choice('Operator', ['subtract', 'add', 'multiply', 'divide']) }),
  run([a, b], { operator }) {
    const { y, notes } = aligned(a, b);
    const { sign, of, unit } = ARITHMETIC[operator];
    const units = [a.yAxis.unit, b.yAxis.unit] as const;
    const isMixed = !unit && units[0] !== units[1];
    if (isMixed) notes.push(`The units differ ("${units[0]}" and "${units[1]}"), so the result has none.`);
    if (operator === 'divide' && y.includes(0)) notes.push('Division by 0 gives a gap.');
    const yAxis = {
      name: `${a.yAxis.name} ${sign} ${b.yAxis.name}`,
      unit: isMixed ? '' : (unit?.(...units) ?? units[0]),
    };
    return {
      outputs: {
        result: withY(
          a,
          tabulate(y.length, (i) => of(a.y[i]!, y[i]!)),
          yAxis,
        ),
      },
      notes,
    };
  },
});

export const pair = defineOperation({
  name: 'pair',
  family: 'process',
  label: 'One against another',
  summary: 'Make the first signal x and the second y. Fit a reading against a reference to calibrate it.',
  inputs: ['signal', 'signal'],
  params: z.strictObject({}),
  run([a, b]) {
    const { y, notes } = aligned(a, b);
    const both = kept(
      tabulate(y.length, (i) => i),
      (i) => !Number.isNaN(a.y[i]! + y[i]!),
    );
    requireSamples(both.length, 1);
    const order = both.toSorted((i, j) => a.y[i]! - a.y[j]! || i - j);
    const result: Signal = {
      kind: 'signal',
      x: picked(a.y, order),
      y: picked(y, order),
      xAxis: a.yAxis,
      yAxis: b.yAxis,
      basis: 'other',
      look: 'points',
    };
    return { outputs: { result }, notes };
  },
});
