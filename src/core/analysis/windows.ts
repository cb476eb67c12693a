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
export const windowOf = (name: WindowName, size: number): Float64Array =>
  Float64Array.from({ length: size }, (_, i) =>
    TERMS[name].reduce((sum, weight, k) => sum + (-1) ** k * weight * Math.cos((2 * Math.PI * k * i) / size), 0),
  );

const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

/** The share of a tone's amplitude that a bin shows, when the tone lies this many bins from it. */
export function windowResponse(name: WindowName, bins: number): number {
  const terms = TERMS[name];
  return Math.abs(
    terms.reduce((sum, weight, k) => sum + weight * (sinc(bins - k) + sinc(bins + k)), 0) / 2 / terms[0]!,
  );
}
