import * as z from 'zod';
import { indexesIn, shifted, tabulate } from '../../numerics/arrays';
import { deviationOf, momentsOf } from '../../numerics/moments';
import { Polynomial } from '../../numerics/polynomial';
import { choice, flag, number, optional, unit, whole } from '../fields';
import { requireSamples, spreadOut } from '../known';
import { defineOperation } from '../operation';
import { amount, withY } from '../results';

export const crop = defineOperation({
  name: 'crop',
  family: 'process',
  label: 'Crop',
  summary: 'Keep the samples between two values of x, both included.',
  inputs: ['signal'],
  params: z.strictObject({
    from: optional('From', 'By default, the start.'),
    to: optional('To', 'By default, the end.'),
    startAtZero: flag('Start at 0', false, 'Moves x, so that runs can be laid over each other.'),
  }),
  run([signal], { from, to, startAtZero }) {
    const { x, y, xAxis } = signal;
    requireSamples(x.length, 1);
    const [start, end] = indexesIn(x, from, to);
    if (end <= start)
      throw new Error(`No sample lies there. Choose within ${x[0]} to ${x.at(-1)} ${xAxis.unit}`.trim() + '.');
    const kept = shifted(x.subarray(start, end), startAtZero ? -x[start]! : 0);
    return { outputs: { result: { ...signal, x: kept, y: y.slice(start, end) } } };
  },
});

export const detrend = defineOperation({
  name: 'detrend',
  family: 'process',
  label: 'Detrend',
  summary: 'Take away the mean, the best line or the best polynomial.',
  inputs: ['signal'],
  params: z.strictObject({ degree: whole('Degree', 1, [0, 10], '0 is the mean, and 1 a line.') }),
  run([signal], { degree }) {
    const known = spreadOut(signal, degree + 1);
    const trend = new Polynomial(known.x, known.y, degree);
    const { x, y } = signal;
    return {
      outputs: {
        result: withY(
          signal,
          tabulate(y.length, (i) => y[i]! - trend.base - trend.riseAt(x[i]!)),
        ),
      },
    };
  },
});

export const normalise = defineOperation({
  name: 'normalise',
  family: 'process',
  label: 'Normalise',
  summary: 'Scale to the range 0 to 1, to a peak or RMS of 1, or to z-scores.',
  inputs: ['signal'],
  params: z.strictObject({ to: choice('To', ['range', 'peak', 'rms', 'zScore']) }),
  run([signal], { to }) {
    const { y } = signal;
    const moments = momentsOf(y);
    const { count, min, max, mean } = moments;
    requireSamples(count, 1);
    const { zero, one } = {
      range: { zero: min, one: max - min },
      peak: { zero: 0, one: Math.max(max, -min) },
      rms: { zero: 0, one: Math.hypot(mean, deviationOf(moments)) },
      zScore: { zero: mean, one: deviationOf(moments) },
    }[to];
    if (one === 0) throw new Error(`Every value is ${amount(min)}, so there is nothing to scale by.`);
    return {
      outputs: {
        result: withY(
          signal,
          tabulate(y.length, (i) => (y[i]! - zero) / one),
          { unit: '' },
        ),
      },
    };
  },
});

export const scale = defineOperation({
  name: 'scale',
  family: 'process',
  label: 'Scale and offset',
  summary: 'Multiply by a number, then add one.',
  inputs: ['signal'],
  params: z.strictObject({
    scale: number('Scale', 1),
    offset: number('Offset', 0),
    unit: unit.optional().meta({ title: 'Unit' }),
  }),
  run([signal], params) {
    const y = tabulate(signal.y.length, (i) => signal.y[i]! * params.scale + params.offset);
    return { outputs: { result: withY(signal, y, { unit: params.unit ?? signal.yAxis.unit }) } };
  },
});
