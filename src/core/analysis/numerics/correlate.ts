import { tabulate } from './arrays';
import { complexFft, multiply, pairsOf, quickSize } from './fft';

const LONGEST_DIRECT = 128;

/** Σ a[i]·b[i + lag] for each lag from 1 − a.length to b.length − 1. */
export function correlate(a: Float64Array, b: Float64Array): Float64Array {
  const count = a.length + b.length - 1;
  const size = quickSize(count);
  const transform = complexFft(size);
  const product = transform(pairsOf(a, size));
  multiply(product, product, transform(pairsOf(b, size)), size, -1, -1);
  transform(product);
  return tabulate(count, (i) => product[2 * ((i + 1 - a.length + size) % size)]! / size);
}

/** The weighted sum at each place where the weights lie wholly within the values. */
export function slide(weights: Float64Array, values: Float64Array): Float64Array {
  if (weights.length > LONGEST_DIRECT) return correlate(weights, values).slice(weights.length - 1, values.length);
  const sums = new Float64Array(values.length - weights.length + 1);
  for (let i = 0; i < sums.length; i++) {
    let sum = 0;
    for (let k = 0; k < weights.length; k++) sum += weights[k]! * values[i + k]!;
    sums[i] = sum;
  }
  return sums;
}
