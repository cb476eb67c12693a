import * as z from 'zod';
import type { Quantity } from '../../data';
import { deviationOf, momentsOf } from '../../numerics/moments';
import { quantilesOf } from '../../numerics/quantiles';
import { defineOperation } from '../operation';
import { quantity } from '../results';

export const percentiles = z
  .array(z.number().min(0).max(100))
  .max(32)
  .default([5, 25, 75, 95])
  .meta({ title: 'Percentiles' });

/** `x` tells where the extremes are. */
export function statisticsOf(values: Float64Array, unit: string, percents: number[], x?: Float64Array): Quantity[] {
  const moments = momentsOf(values);
  const { count, min, max, mean } = moments;
  const std = deviationOf(moments);
  const wanted = [...new Set(percents)];
  const [median, ...others] = quantilesOf(values, [0.5, ...wanted.map((percent) => percent / 100)], moments);
  const found = (name: string, label: string, value: number, at?: number): Quantity =>
    quantity(name, count > 0 ? value : NaN, unit, { label, at, reason: 'There are no values.' });
  return [
    quantity('count', count, ''),
    quantity('gaps', values.length - count, '', { label: 'Missing' }),
    found('min', 'Minimum', min, x?.[values.indexOf(min)]),
    found('max', 'Maximum', max, x?.[values.indexOf(max)]),
    found('peakToPeak', 'Peak to peak', max - min),
    found('mean', 'Mean', mean),
    found('median', 'Median', median!),
    found('rms', 'RMS', Math.hypot(mean, std)),
    found('std', 'Standard deviation', std),
    ...wanted.map((percent, i) => found(`p${percent}`, `Percentile ${percent}`, others[i]!)),
  ];
}

export const statistics = defineOperation({
  name: 'statistics',
  family: 'measure',
  label: 'Statistics',
  summary: 'Count, extremes, mean, median, RMS, standard deviation and percentiles.',
  inputs: ['signal'],
  params: z.strictObject({ percentiles }),
  run: ([{ x, y, yAxis }], params) => ({ quantities: statisticsOf(y, yAxis.unit, params.percentiles, x) }),
});
