import { countOf, grouped } from '../../text';
import type { Signal } from '../data';
import { countGaps, kept } from '../numerics/arrays';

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
  const gaps = countGaps(y);
  requireSamples(y.length - gaps, least);
  if (gaps === 0) return { x, y, notes: [] };
  const isKnown = (_: number, i: number): boolean => !Number.isNaN(y[i]);
  return { x: kept(x, isKnown), y: kept(y, isKnown), notes: [`Left out ${countOf(gaps, 'missing sample')}.`] };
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

/** Takes a value for each known sample of `original`, and puts its gaps back between them. */
export function withGapsOf(original: Float64Array, values: Float64Array): Float64Array {
  if (values.length === original.length) return values;
  let next = 0;
  return original.map((value) => (Number.isNaN(value) ? NaN : values[next++]!));
}
