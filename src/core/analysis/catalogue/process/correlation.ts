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

const CHANGE_STRIDES = 200;

/** With a step or a drift, each lag loses more by its shorter overlap than it gains by matching, so the peak stays at 0. */
function endsElsewhere(values: Float64Array, size: number): boolean {
  const count = Math.ceil(values.length / 10);
  const apart = sumOver(count, (i) => values[i]! - values[values.length - 1 - i]!) / count;
  return values.length >= CHANGE_STRIDES / 4 && Math.abs(apart) > (1.5 * size) / Math.sqrt(values.length);
}

function changesOf(values: Float64Array, stride: number): Float64Array {
  const changes = centred(tabulate(values.length - stride, (i) => values[i + stride]! - values[i]!));
  return tabulate(values.length, (i) => changes[i] ?? 0);
}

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
    const followsChanges = [p, q].some((values) => endsElsewhere(values, sizeOf(values)));
    const stride = Math.ceil(Math.min(p.length, q.length) / CHANGE_STRIDES);
    const match = followsChanges ? correlate(changesOf(p, stride), changesOf(q, stride)).subarray(start, end) : y;
    const [high, low] = [indexOfMax(match), indexOfMax(match.map((value) => -value))];
    const best = -match[low]! > INVERTED_BY * match[high]! ? low : high;
    // The top of the parabola through the best lag and its neighbours.
    const [before, after] = [match[best - 1]! - match[best]!, match[best + 1]! - match[best]!];
    const delay = lagAt(start + best + ((before - after) / (before + after) / 2 || 0));
    const { unit } = first.xAxis;
    const notes = [...a.notes, ...b.notes];
    if (p.length !== a.y.length || q.length !== b.y.length)
      notes.push(`Both were read at ${amount(rate, frequencyUnit(first))}.`);
    if (followsChanges) notes.push('A signal ends far from where it began, so the delay is that of their changes.');
    if (match[best]! < 0) notes.push('The best match is upside down.');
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
        quantity('delay', delay, unit, { at: delay, label: 'Delay of the second input' }),
        quantity('correlation', y[best]!, '', { at: x[best] }),
      ],
      outputs: { result },
      notes,
    };
  },
});
