// Fourier transforms of any length. Complex numbers are pairs in one array: real, then imaginary.
import { passFor } from './butterflies';

/** With a larger prime factor, a convolution of a convenient length is quicker. */
const LARGEST_RADIX = 199;
const ROOT_BLOCK = 1024;

/** It works in place, and returns the array that it was given. */
export type Transform = (pairs: Float64Array) => Float64Array;

/** e^(−2πik/size) for k below `count`. Most are a product of two others, which is as exact and far quicker than a sine. */
export function rootsOf(size: number, count = size): Float64Array {
  const roots = new Float64Array(2 * count);
  for (let k = 0; k < Math.min(count, ROOT_BLOCK); k++) {
    roots[2 * k] = Math.cos((2 * Math.PI * k) / size);
    roots[2 * k + 1] = -Math.sin((2 * Math.PI * k) / size);
  }
  for (let k = ROOT_BLOCK; k < count; k += ROOT_BLOCK) {
    const cos = Math.cos((2 * Math.PI * k) / size);
    const sin = -Math.sin((2 * Math.PI * k) / size);
    const end = 2 * Math.min(count - k, ROOT_BLOCK);
    for (let i = 0, at = 2 * k; i < end; i += 2, at += 2) {
      roots[at] = roots[i]! * cos - roots[i + 1]! * sin;
      roots[at + 1] = roots[i]! * sin + roots[i + 1]! * cos;
    }
  }
  return roots;
}

function radixesOf(size: number): number[] | undefined {
  const radixes: number[] = [];
  let rest = size;
  for (; rest % 4 === 0; rest /= 4) radixes.push(4);
  for (let radix = 2; radix <= LARGEST_RADIX; radix++) for (; rest % radix === 0; rest /= radix) radixes.push(radix);
  return rest === 1 ? radixes : undefined;
}

/** The next even length that is quick to transform. */
export function quickSize(least: number): number {
  let best = Infinity;
  for (let fives = 2; fives < 2 * least + 2; fives *= 5)
    for (let threes = fives; threes <= 9 * fives; threes *= 3)
      best = Math.min(best, threes * 2 ** Math.max(0, Math.ceil(Math.log2(least / threes))));
  return best;
}

/** Only the first `wanted` bins are sure to be there. */
export function complexFft(size: number, wanted = size): Transform {
  const radixes = radixesOf(size);
  if (!radixes) return chirpTransform(size, wanted);
  const spare = new Float64Array(2 * size);
  let left = size;
  const passes = radixes.map((radix) => {
    const [roots, groups] = [rootsOf(left, left - left / radix + 1), size / left];
    left /= radix;
    return { pass: passFor(radix), roots, groups: groups | 0, width: (2 * left) | 0 };
  });
  return (pairs) => {
    let from = pairs;
    let to: Float64Array = spare;
    for (const { pass, roots, groups, width } of passes) {
      pass(from, to, roots, groups, width);
      [from, to] = [to, from];
    }
    if (from !== pairs) pairs.set(from);
    return pairs;
  };
}

/** Writes a × b over the first `count` of `to`. A sign of −1 conjugates a, or the product. */
export function multiply(to: Float64Array, a: Float64Array, b: Float64Array, count: number, aSign = 1, sign = 1): void {
  for (let i = 0; i < 2 * count; i += 2) {
    const re = a[i]!;
    const im = aSign * a[i + 1]!;
    to[i] = re * b[i]! - im * b[i + 1]!;
    to[i + 1] = sign * (re * b[i + 1]! + im * b[i]!);
  }
}

/** Bluestein's method: the transform is a convolution with a chirp. */
function chirpTransform(size: number, wanted: number): Transform {
  const padded = quickSize(size + wanted - 1);
  const transform = complexFft(padded);
  const roots = rootsOf(2 * size);
  const chirp = new Float64Array(2 * size);
  const kernel = new Float64Array(2 * padded);
  for (let k = 0, square = 0; k < size; square = (square + 2 * k + 1) % (2 * size), k++) {
    const before = 2 * ((padded - k) % padded);
    kernel[before] = (chirp[2 * k] = roots[2 * square]!) / padded;
    kernel[before + 1] = -(chirp[2 * k + 1] = roots[2 * square + 1]!) / padded;
    if (k >= wanted) continue;
    kernel[2 * k] = kernel[before]!;
    kernel[2 * k + 1] = kernel[before + 1]!;
  }
  transform(kernel);
  const work = new Float64Array(2 * padded);
  return (pairs) => {
    multiply(work.fill(0, 2 * size), pairs, chirp, size);
    // The inverse transform is the forward one between two conjugations.
    multiply(work, transform(work), kernel, padded, 1, -1);
    multiply(pairs, transform(work), chirp, wanted, -1);
    return pairs;
  };
}

export interface RealFft {
  /** To be filled before each run, which overwrites it. */
  input: Float64Array;
  /** The bins from 0 to half the rate. They are good until the input is filled again. */
  run(): Float64Array;
}

export function realFft(size: number): RealFft {
  const half = size >> 1;
  if (size % 2 === 1) {
    const transform = complexFft(size, half + 1);
    const pairs = new Float64Array(2 * size);
    const input = pairs.subarray(0, size);
    const run = (): Float64Array => {
      for (let i = size - 1; i >= 0; i--) {
        pairs[2 * i] = input[i]!;
        pairs[2 * i + 1] = 0;
      }
      return transform(pairs).subarray(0, size + 1);
    };
    return { input, run };
  }
  // Even and odd samples go through one transform of half the length, as its real and imaginary parts.
  const transform = complexFft(half);
  const roots = rootsOf(size, (half >> 1) + 1);
  const bins = new Float64Array(size + 2);
  const input = bins.subarray(0, size);
  const run = (): Float64Array => {
    transform(input);
    bins.copyWithin(size, 0, 2);
    for (let low = 0, high = size; low <= high; low += 2, high -= 2) {
      const evenRe = (bins[low]! + bins[high]!) / 2;
      const evenIm = (bins[low + 1]! - bins[high + 1]!) / 2;
      const oddRe = (bins[low + 1]! + bins[high + 1]!) / 2;
      const oddIm = (bins[high]! - bins[low]!) / 2;
      const re = oddRe * roots[low]! - oddIm * roots[low + 1]!;
      const im = oddRe * roots[low + 1]! + oddIm * roots[low]!;
      bins[low] = evenRe + re;
      bins[low + 1] = evenIm + im;
      bins[high] = evenRe - re;
      bins[high + 1] = im - evenIm;
    }
    return bins;
  };
  return { input, run };
}

/** Real values as `size` complex ones, with zeros after them. */
export function pairsOf(values: Float64Array, size = values.length): Float64Array {
  const pairs = new Float64Array(2 * size);
  for (let i = 0; i < values.length; i++) pairs[2 * i] = values[i]!;
  return pairs;
}

export const powerAt = (pairs: Float64Array, index: number): number =>
  pairs[2 * index]! * pairs[2 * index]! + pairs[2 * index + 1]! * pairs[2 * index + 1]!;
