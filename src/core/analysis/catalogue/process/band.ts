import * as z from 'zod';
import type { Signal } from '../../data';
import type { FilterSpec } from '../../filters';
import { nyquistProblem } from '../../filters';
import { choice, flag, optional } from '../fields';
import { amount, frequencyUnit } from '../results';

/** As shares of the sample rate. */
const USUAL = { lowPass: 0.1, highPass: 0.01 };

export const zeroPhase = flag('Zero phase', true, 'No delay. Turn it off to see what a live filter would give.');

export const band = z.strictObject({
  type: choice('Type', ['lowPass', 'highPass', 'bandPass', 'bandStop']),
  cutoffHz: optional(
    'Cutoff (Hz)',
    'For low and high pass. By default, 1/10 or 1/100 of the rate.',
    z.number().positive(),
  ),
  lowHz: optional('Band from (Hz)', 'For band pass and stop.', z.number().positive()),
  highHz: optional('Band to (Hz)', 'For band pass and stop.', z.number().positive()),
});

export function checkBelowNyquist(spec: FilterSpec, rate: number, signal: Signal): void {
  const problem = nyquistProblem(spec, rate);
  if (problem) throw new Error(problem.replaceAll('Hz', frequencyUnit(signal)));
}

export function bandOf(
  { type, cutoffHz, lowHz, highHz }: z.output<typeof band>,
  rate: number,
  signal: Signal,
): { spec: Exclude<FilterSpec, { kind: 'notch' }>; notes: string[] } {
  if (type === 'lowPass' || type === 'highPass') {
    if ((lowHz ?? highHz) && !cutoffHz) throw new Error(`A ${type} filter takes cutoffHz, not lowHz or highHz.`);
    const spec = { kind: type, cutoffHz: cutoffHz ?? rate * USUAL[type] };
    checkBelowNyquist(spec, rate, signal);
    return { spec, notes: cutoffHz ? [] : [`The cutoff is ${amount(spec.cutoffHz, frequencyUnit(signal))}.`] };
  }
  if (!lowHz || !highHz || lowHz >= highHz) throw new Error('A band needs lowHz and highHz, with lowHz the lower.');
  const spec = { kind: type, lowHz, highHz };
  checkBelowNyquist(spec, rate, signal);
  return { spec, notes: [] };
}
