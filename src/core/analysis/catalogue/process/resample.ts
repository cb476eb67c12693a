import * as z from 'zod';
import { LIMITS } from '../../../limits';
import { countOf, grouped } from '../../../text';
import { tabulate } from '../../numerics/arrays';
import { evenOf } from '../even';
import { choice, flag, optional } from '../fields';
import { knownOf } from '../known';
import { defineOperation } from '../operation';
import { amount, frequencyUnit } from '../results';
import { readAt, roundingOf, timedOf } from '../timing';
import { filtered } from './iir';

/** As a share of the new rate. */
const CUTOFF = 0.4;

export const resample = defineOperation({
  name: 'resample',
  family: 'process',
  label: 'Resample',
  summary: 'Put the signal on an even grid. Short gaps are bridged, and long ones stay.',
  inputs: ['signal'],
  params: z.strictObject({
    rateHz: optional('Rate (Hz)', 'By default, its usual rate.', z.number().positive()),
    method: choice('Method', ['linear', 'hold'], 'Hold repeats the last value, which suits states and counts.'),
    antiAlias: flag('Filter first', true, 'When lowering the rate linearly, takes out what it could not show.'),
  }),
  run([signal], { rateHz, method, antiAlias }) {
    const timed = timedOf(signal, 2);
    const { x, step, pieces, notes } = timed;
    const [rate, unit] = [rateHz ?? 1 / step, frequencyUnit(signal)];
    const count = Math.floor((x.at(-1)! - x[0]! + roundingOf(x) / 2) * rate + 1e-6) + 1;
    if (count > LIMITS.samplesPerRead)
      throw new Error(
        `That would make ${grouped(count)} samples, and the most is ${grouped(LIMITS.samplesPerRead)}. Lower the rate, or crop first.`,
      );
    let { y } = timed;
    if (antiAlias && method === 'linear' && rate * step < 0.9) {
      const spec = { kind: 'lowPass', cutoffHz: CUTOFF * rate, order: LIMITS.filterOrder } as const;
      y = knownOf({ ...signal, y: filtered(signal, evenOf(signal, 2), spec, true).y }, 2).y;
      notes.push(`Filtered at ${amount(spec.cutoffHz, unit)} first, against aliasing.`);
    }
    const grid = tabulate(count, (i) => x[0]! + i / rate);
    notes.push(`Resampled to ${amount(rate, unit)}.`);
    if (pieces.length > 1) notes.push(`Left ${countOf(pieces.length - 1, 'long gap')} empty.`);
    return { outputs: { result: { ...signal, x: grid, y: readAt({ ...timed, y }, grid, method === 'hold') } }, notes };
  },
});
