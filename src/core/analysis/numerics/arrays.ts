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

/** The first of the largest in [start, end). */
export function indexOfMax(values: Float64Array, start = 0, end = values.length): number {
  let top = start;
  for (let i = start + 1; i < end; i++) if (values[i]! > values[top]!) top = i;
  return top;
}
