import * as z from 'zod';
import { LIMITS } from '../../../limits';
import { partitionPoint } from '../../../search';
import type { Signal } from '../../data';
import { indexOfMax, readBetween, sumOver, tabulate } from '../../numerics/arrays';
import { correlate } from '../../numerics/correlate';
import { centred } from '../../numerics/moments';
import { longestOf } from '../even';
import { optional } from '../fields';
import { defineOperation } from '../operation';
import { amount, frequencyUnit, quantity } from '../results';
import { checkSameAxis } from './combine';

/** Every periodic signal matches itself upside down half a period away, so a trough must win clearly. */
const INVERTED_BY = 1.25;

function atRate({ y, rate }: { y: Float64Array; rate: number }, wanted: number): Float64Array {
  const count = Math.floor(((y.length - 1) * wanted) / rate + 1e-6) + 1;
  if (Math.abs(wanted / rate - 1) * y.length < 1e-3) return y;
  if (count > LIMITS.samplesPerRead) throw new Error('The rates are too far apart. Resample the faster signal first.');
  return tabulate(count, (i) => readBetween(y, (i * rate) / wanted));
}

export const crossCorrelation = defineOperation({
  name: 'crossCorrelation',
  family: 'process',
  label: 'Cross-correlation',
  summary: 'How alike two signals are at each lag, and the delay of the second after the first.',
  inputs: ['signal', 'signal'],
  params: z.strictObject({ maxLag: optional('Largest lag', 'In units of x. By default, any.', z.number().positive()) }),
  run([first, second], { maxLag = Infinity }) {
    checkSameAxis(first, second);
    const [a, b] = [longestOf(first, 3), longestOf(second, 3)];
    const rate = Math.max(a.rate, b.rate);
    const [p, q] = [centred(atRate(a, rate)), centred(atRate(b, rate))];
    const sizeOf = (values: Float64Array): number => Math.sqrt(sumOver(values.length, (i) => values[i]! ** 2));
    const norm = sizeOf(p) * sizeOf(q);
    if (norm === 0) throw new Error('One of the signals is constant, so it matches nothing.');
    const sums = correlate(p, q);
    const lagAt = (i: number): number => b.from - a.from + (i + 1 - p.length) / rate;
    const reach = maxLag + 1e-6 / rate;
    const [start, end] = [
      partitionPoint(sums.length, (i) => lagAt(i) < -reach),
      partitionPoint(sums.length, (i) => lagAt(i) <= reach),
    ];
    if (end <= start) throw new Error('The signals do not overlap within the largest lag. Raise it.');
    const y = tabulate(end - start, (i) => sums[start + i]! / norm);
    const [high, low] = [indexOfMax(y), indexOfMax(y.map((value) => -value))];
    const best = -y[low]! > INVERTED_BY * y[high]! ? low : high;
    // The top of the parabola through the best lag and its neighbours.
    const [before, after] = [y[best - 1]! - y[best]!, y[best + 1]! - y[best]!];
    const delay = lagAt(start + best + ((before - after) / (before + after) / 2 || 0));
    const { unit } = first.xAxis;
    const notes = [...a.notes, ...b.notes];
    if (p.length !== a.y.length || q.length !== b.y.length)
      notes.push(`Both were read at ${amount(rate, frequencyUnit(first))}.`);
    if (y[best]! < 0) notes.push('The best match is upside down.');
    const x = tabulate(y.length, (i) => lagAt(start + i));
    const result: Signal = {
      kind: 'signal',
      x,
      y,
      xAxis: { name: 'Lag', unit },
      yAxis: { name: 'Correlation', unit: '' },
      basis: 'other',
    };
    return {
      quantities: [
        quantity('delay', delay, unit, { at: delay }),
        quantity('correlation', y[best]!, '', { at: x[best] }),
      ],
      outputs: { result },
      notes,
    };
  },
});
