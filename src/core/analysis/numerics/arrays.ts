import { partitionPoint } from '../../search';

/** Several times faster than `Float64Array.from` with a function. */
export function tabulate(length: number, valueAt: (index: number) => number): Float64Array {
  const values = new Float64Array(length);
  for (let i = 0; i < length; i++) values[i] = valueAt(i);
  return values;
}

export const stepsOf = (values: Float64Array): Float64Array =>
  tabulate(Math.max(0, values.length - 1), (i) => values[i + 1]! - values[i]!);

/** A copy of those that pass. */
export function kept(values: Float64Array, passes: (value: number, index: number) => boolean): Float64Array {
  const passed = new Float64Array(values.length);
  let count = 0;
  for (let i = 0; i < values.length; i++) if (passes(values[i]!, i)) passed[count++] = values[i]!;
  return passed.subarray(0, count);
}

export const picked = (values: Float64Array, indexes: ArrayLike<number>): Float64Array =>
  tabulate(indexes.length, (i) => values[indexes[i]!]!);

export function sumOver(length: number, termAt: (index: number) => number): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += termAt(i);
  return sum;
}

/** In sorted values, the first index in a range, and the first after it. Both ends are in the range. */
export const indexesIn = (sorted: Float64Array, from = -Infinity, to = Infinity): [start: number, end: number] => [
  partitionPoint(sorted.length, (i) => sorted[i]! < from),
  partitionPoint(sorted.length, (i) => sorted[i]! <= to),
];

export function countGaps(values: Float64Array): number {
  let gaps = 0;
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) gaps++;
  return gaps;
}

/** The first of the largest in [start, end). */
export function indexOfMax(values: Float64Array, start = 0, end = values.length): number {
  let top = start;
  for (let i = start + 1; i < end; i++) if (values[i]! > values[top]!) top = i;
  return top;
}

/** With the first value repeated before them, and the last after. */
export function heldAtEnds(values: Float64Array, before: number, after: number): Float64Array {
  const padded = new Float64Array(before + values.length + after);
  padded.set(values, before);
  return padded.fill(values[0]!, 0, before).fill(values.at(-1)!, before + values.length);
}

export function shifted(values: Float64Array, by: number): Float64Array {
  const moved = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) moved[i] = values[i]! + by;
  return moved;
}

export function joined(parts: Float64Array[]): Float64Array {
  const all = new Float64Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

/** At an index with a fraction. Past the end, the last line goes on. */
export function readBetween(values: Float64Array, place: number): number {
  const index = Math.max(0, Math.min(Math.floor(place), values.length - 2));
  const before = values[index]!;
  return before + ((values[index + 1] ?? before) - before) * (place - index);
}
