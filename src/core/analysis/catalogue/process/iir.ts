import * as z from 'zod';
import { LIMITS } from '../../../limits';
import type { Outcome, Signal } from '../../data';
import type { FilterSpec } from '../../filters';
import { DEFAULT_ORDER, DEFAULT_Q, Filter } from '../../filters';
import type { Even } from '../even';
import { evenOf, mapStretches } from '../even';
import { positive, whole } from '../fields';
import { defineOperation } from '../operation';
import { withY } from '../results';
import { band, bandOf, checkBelowNyquist, zeroPhase } from './band';

function forwards(spec: FilterSpec, rate: number, values: Float64Array): Float64Array {
  const out = new Float64Array(values.length);
  new Filter(spec, rate).run(values, out);
  return out;
}

/** Each end is first carried on by its own mirror image, turned over, so that the filter meets no corner. */
function bothWays(spec: FilterSpec, rate: number, values: Float64Array): Float64Array {
  const poles = spec.kind === 'notch' ? 2 : (spec.order ?? DEFAULT_ORDER) * ('highHz' in spec ? 2 : 1);
  const last = values.length - 1;
  const margin = Math.min(3 * (poles + 1), last);
  const padded = new Float64Array(values.length + 2 * margin);
  padded.set(values, margin);
  for (let i = 1; i <= margin; i++) {
    padded[margin - i] = 2 * values[0]! - values[i]!;
    padded[margin + last + i] = 2 * values[last]! - values[last - i]!;
  }
  for (let turn = 0; turn < 2; turn++) {
    new Filter(spec, rate).run(padded, padded);
    padded.reverse();
  }
  return padded.subarray(margin, margin + values.length);
}

export function filtered(
  signal: Signal,
  even: Even,
  spec: FilterSpec,
  isZeroPhase: boolean,
): { y: Float64Array; notes: string[] } {
  return mapStretches(signal, even, 1, (values) => (isZeroPhase ? bothWays : forwards)(spec, even.rate, values));
}

function outcomeOf(
  signal: Signal,
  even: Even,
  spec: FilterSpec,
  isZeroPhase: boolean,
): Pick<Outcome, 'outputs' | 'notes'> {
  const { y, notes } = filtered(signal, even, spec, isZeroPhase);
  const twice = isZeroPhase ? ['Filtered forwards and backwards, which doubles the attenuation in dB.'] : [];
  return { outputs: { result: withY(signal, y) }, notes: [...notes, ...twice] };
}

export const butterworth = defineOperation({
  name: 'butterworth',
  family: 'process',
  label: 'Butterworth filter',
  summary: 'A low-pass, high-pass, band-pass or band-stop filter with a flat pass band.',
  inputs: ['signal'],
  params: z.strictObject({ ...band.shape, order: whole('Order', 4, [1, LIMITS.filterOrder]), zeroPhase }),
  run([signal], params) {
    const even = evenOf(signal, 2);
    const { spec, notes } = bandOf(params, even.rate, signal);
    const outcome = outcomeOf(signal, even, { ...spec, order: params.order }, params.zeroPhase);
    return { ...outcome, notes: [...outcome.notes, ...notes] };
  },
});

export const notch = defineOperation({
  name: 'notch',
  family: 'process',
  label: 'Notch filter',
  summary: 'Take out one frequency, such as mains hum.',
  inputs: ['signal'],
  params: z.strictObject({
    centerHz: positive('Centre (Hz)', 50),
    q: positive('Q', DEFAULT_Q, 'The centre divided by the width.'),
    zeroPhase,
  }),
  run([signal], params) {
    const even = evenOf(signal, 2);
    const spec: FilterSpec = { kind: 'notch', centerHz: params.centerHz, q: params.q };
    checkBelowNyquist(spec, even.rate, signal);
    return outcomeOf(signal, even, spec, params.zeroPhase);
  },
});
