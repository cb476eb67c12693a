import * as z from 'zod';
import { LIMITS } from '../../../limits';
import { indexOfMax, kept, picked, sumOver, tabulate } from '../../numerics/arrays';
import { deviationOf, momentsOf } from '../../numerics/moments';
import { medianOf, noiseOf, robustDeviation } from '../../numerics/quantiles';
import { MovingMedian } from '../../smoothing';
import { choice, optional, positive } from '../fields';
import { knownOf, withGapsOf } from '../known';
import { defineOperation } from '../operation';
import { moving } from '../process/smooth';
import { amount, column, quantity, tableOf, withY } from '../results';

export const outliers = defineOperation({
  name: 'outliers',
  family: 'measure',
  label: 'Outliers',
  summary: 'Find samples far from the rest, and give the signal without them.',
  inputs: ['signal'],
  params: z.strictObject({
    threshold: positive('Threshold', 3.5, 'In standard deviations.'),
    method: choice('Method', ['robust', 'zScore'], 'Robust uses medians, which the outliers cannot move.'),
    samples: optional(
      'Window (samples)',
      'Compares each with the median around it, for a signal that moves.',
      z.int().min(3).max(LIMITS.medianSamples),
    ),
  }),
  run([signal], { threshold, method, samples }) {
    const { x, y, notes } = knownOf(signal, 3);
    const trend = samples ? moving(MovingMedian, y, samples) : undefined;
    const rest = tabulate(y.length, (i) => y[i]! - (trend?.[i] ?? y[0]!));
    const moments = momentsOf(rest);
    const middle = method === 'robust' ? medianOf(rest) : moments.mean;
    const distances = rest.map((value) => Math.abs(value - middle));
    // On a slope a sample is its own median, which hides the noise. And where most values are equal, their mean distance stands in.
    const deviation =
      method === 'zScore'
        ? deviationOf(moments)
        : Math.max(robustDeviation(rest, middle), trend ? noiseOf(y) : 0) ||
          (Math.sqrt(Math.PI / 2) * sumOver(y.length, (i) => distances[i]!)) / y.length;
    const limit = threshold * deviation;
    const found = kept(
      tabulate(y.length, (i) => i),
      (i) => distances[i]! > limit,
    );
    const worst = found.length > 0 ? indexOfMax(distances) : NaN;
    const { xAxis, yAxis } = signal;
    const from = trend ? 'the median around it' : method === 'robust' ? 'the median' : 'the mean';
    return {
      quantities: [
        quantity('count', found.length, ''),
        quantity('share', (100 * found.length) / y.length, '%'),
        quantity('worst', y[worst] ?? NaN, yAxis.unit, { at: x[worst], reason: 'There is no outlier.' }),
      ],
      outputs: {
        outliers: tableOf(
          column(xAxis, picked(x, found)),
          column(yAxis, picked(y, found)),
          column(
            { name: 'Deviations', unit: '' },
            found.map((i) => (rest[i]! - middle) / deviation),
          ),
        ),
        cleaned: withY(
          signal,
          withGapsOf(
            signal.y,
            y.map((value, i) => (distances[i]! > limit ? NaN : value)),
          ),
        ),
      },
      notes: [...notes, `An outlier is more than ${amount(limit, yAxis.unit)} from ${from}.`],
    };
  },
});
