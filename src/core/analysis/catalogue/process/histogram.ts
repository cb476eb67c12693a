import * as z from 'zod';
import type { Signal } from '../../data';
import { binsFor, tally } from '../../histogram';
import { indexOfMax, tabulate } from '../../numerics/arrays';
import { momentsOf } from '../../numerics/moments';
import { optional } from '../fields';
import { knownOf } from '../known';
import { defineOperation } from '../operation';
import { quantity } from '../results';

export const histogram = defineOperation({
  name: 'histogram',
  family: 'process',
  label: 'Histogram',
  summary: 'How many samples fall in each band of values. x is the middle of each bin.',
  inputs: ['signal'],
  params: z.strictObject({
    bins: optional('Bins', 'By default, up to about 60 with round edges.', z.int().min(1).max(100_000)),
    min: optional('From', 'By default, the lowest value.'),
    max: optional('To', 'By default, the highest value.'),
  }),
  run([signal], { bins: count, min, max }) {
    if (min !== undefined && max !== undefined && min >= max) throw new Error('min must be below max.');
    const { y, notes } = knownOf(signal, 1);
    const chosen = { ...(count && { count }), ...(min !== undefined && { min }), ...(max !== undefined && { max }) };
    const bins = binsFor(momentsOf(y), chosen, y.every(Number.isInteger));
    const { counts, outside } = tally(y, bins);
    const width = (bins.max - bins.min) / bins.count;
    const x = tabulate(bins.count, (bin) => bins.min + (bin + 0.5) * width);
    const result: Signal = {
      kind: 'signal',
      x,
      y: counts,
      xAxis: signal.yAxis,
      yAxis: { name: 'Count', unit: '' },
      basis: 'other',
      look: 'bars',
    };
    const { unit } = signal.yAxis;
    const fullest = outside < y.length ? x[indexOfMax(counts)]! : NaN;
    return {
      quantities: [
        quantity('mode', fullest, unit, { label: 'Fullest bin', at: fullest, reason: 'Every bin is empty.' }),
        quantity('binWidth', width, unit),
        quantity('outside', outside, '', { label: 'Outside the bins' }),
      ],
      outputs: { result },
      notes,
    };
  },
});
