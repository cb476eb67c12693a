import { rootsOf } from './numerics/fft';

/** Each window is a sum of cosines with these weights. */
const TERMS = {
  hann: [0.5, 0.5],
  hamming: [0.54, 0.46],
  blackmanHarris: [0.35875, 0.48829, 0.14128, 0.01168],
  flatTop: [0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368],
  rectangular: [1],
};

export type WindowName = keyof typeof TERMS;
export const WINDOW_NAMES = Object.keys(TERMS) as WindowName[];

/** The periodic form, which is the one for spectra. */
export function windowOf(name: WindowName, size: number): Float64Array {
  const terms = Float64Array.from(TERMS[name]);
  const half = size >> 1;
  // The weights take the place of the roots, which they never overtake: fresh memory costs more than the arithmetic.
  const weights = rootsOf(size, half + 1);
  for (let i = 0; i <= half; i++) {
    // With the angle counted from the window's middle, every term adds. Each cosine follows from the two before it.
    const first = -weights[2 * i]!;
    let before = first;
    let cos = 1;
    let sum = 0;
    for (let k = 0; k < terms.length; k++) {
      sum += terms[k]! * cos;
      const next = 2 * first * cos - before;
      before = cos;
      cos = next;
    }
    weights[i] = sum;
  }
  for (let i = half + 1; i < size; i++) weights[i] = weights[size - i]!;
  return weights.subarray(0, size);
}

const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

/** The share of a tone's amplitude that a bin shows, when the tone lies this many bins from it. */
export function windowResponse(name: WindowName, bins: number): number {
  const terms = TERMS[name];
  return Math.abs(
    terms.reduce((sum, weight, k) => sum + weight * (sinc(bins - k) + sinc(bins + k)), 0) / 2 / terms[0]!,
  );
}
