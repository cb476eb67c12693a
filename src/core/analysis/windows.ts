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
  const roots = rootsOf(size);
  const weights = new Float64Array(size);
  for (const [k, term] of TERMS[name].entries()) {
    const weight = k % 2 === 0 ? term : -term;
    for (let i = 0; i < size; i++) weights[i]! += weight * roots[2 * ((k * i) % size)]!;
  }
  return weights;
}

const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

/** The share of a tone's amplitude that a bin shows, when the tone lies this many bins from it. */
export function windowResponse(name: WindowName, bins: number): number {
  const terms = TERMS[name];
  return Math.abs(
    terms.reduce((sum, weight, k) => sum + weight * (sinc(bins - k) + sinc(bins + k)), 0) / 2 / terms[0]!,
  );
}
