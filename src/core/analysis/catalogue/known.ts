import { countOf, grouped } from '../../text';
import type { Signal } from '../data';
import { kept } from '../numerics/arrays';

export interface Known {
  x: Float64Array;
  y: Float64Array;
  notes: string[];
}

export function requireSamples(count: number, least: number): void {
  if (count < least)
    throw new Error(
      `It needs at least ${countOf(least, 'sample')} with a value, and has ${grouped(count)}. Choose a longer range.`,
    );
}

/** The samples that are not gaps, for work that does not need even spacing. */
export function knownOf({ x, y }: Signal, least: number): Known {
  const values = kept(y, (value) => !Number.isNaN(value));
  requireSamples(values.length, least);
  if (values.length === y.length) return { x, y, notes: [] };
  const notes = [`Left out ${countOf(y.length - values.length, 'missing sample')}.`];
  return { x: kept(x, (_, i) => !Number.isNaN(y[i])), y: values, notes };
}

/** The same, with at least `least` different values of x. */
export function spreadOut(signal: Signal, least: number): Known {
  const known = knownOf(signal, least);
  let places = 1;
  for (let i = 1; i < known.x.length && places < least; i++) if (known.x[i]! > known.x[i - 1]!) places++;
  if (places < least)
    throw new Error(`It needs samples at ${least} different values of x, and has ${places}. Choose a longer range.`);
  return known;
}
