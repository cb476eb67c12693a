import { shifted } from './arrays';

/** Of the values that are not gaps. With none, the extremes are infinite and the rest is 0. */
export interface Moments {
  count: number;
  min: number;
  max: number;
  mean: number;
  /** The sum of squared distances from the mean. */
  scatter: number;
}

export function momentsOf(values: Float64Array): Moments {
  // Sums are taken from the first value, so that a large offset costs no digits and a constant has no scatter.
  const base = values.find((value) => !Number.isNaN(value)) ?? 0;
  let count = 0;
  let sum = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    if (Number.isNaN(value)) continue;
    count++;
    sum += value - base;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  const shift = count > 0 ? sum / count : 0;
  let scatter = 0;
  for (let i = 0; i < values.length; i++) {
    const distance = values[i]! - base - shift;
    if (!Number.isNaN(distance)) scatter += distance * distance;
  }
  return { count, min, max, mean: base + shift, scatter };
}

/** It divides by the count. */
export const deviationOf = ({ count, scatter }: Moments): number => Math.sqrt(scatter / count);

/** With the mean taken away, in two steps: far from 0, the mean itself has too few digits. */
export function centred(values: Float64Array): Float64Array {
  const near = shifted(values, -values[0]!);
  return shifted(near, -momentsOf(near).mean);
}
