import FFT from 'fft.js';
import type { WindowName } from './windows';
import { windowOf, windowResponse } from './windows';

const BISECTIONS = 30;

/** One-sided spectra of segments of one size, which is a power of two. */
export class Periodogram {
  private readonly fft: FFT;
  private readonly weights: Float64Array;
  private readonly gain: number;
  private readonly input: Float64Array;
  private readonly output: Float64Array;

  constructor(
    readonly size: number,
    window: WindowName,
    private readonly keepsMean: boolean,
  ) {
    this.fft = new FFT(size);
    this.weights = windowOf(window, size);
    this.gain = this.weights.reduce((sum, weight) => sum + weight);
    this.input = new Float64Array(size);
    this.output = new Float64Array(2 * size);
  }

  /** Squared peak amplitudes, from 0 to half the rate: a sine of amplitude 3 on a bin gives 9. Squares can be averaged. */
  squares(values: Float64Array): Float64Array {
    const { size, weights, gain, input, output } = this;
    // Sums are taken from the first value, so that a steady signal leaves exactly nothing.
    const base = this.keepsMean ? 0 : values[0]!;
    let mean = 0;
    if (!this.keepsMean) for (let i = 0; i < size; i++) mean += (values[i]! - base) / size;
    for (let i = 0; i < size; i++) input[i] = (values[i]! - base - mean) * weights[i]!;
    this.fft.realTransform(output, input);
    const squares = new Float64Array(size / 2 + 1);
    for (let bin = 0; bin < squares.length; bin++) {
      const sides = bin === 0 || bin === size / 2 ? 1 : 2;
      squares[bin] = (output[2 * bin]! ** 2 + output[2 * bin + 1]! ** 2) * (sides / gain) ** 2;
    }
    return squares;
  }
}

/** The amplitudes that several segments have on average, by power. */
export function meanAmplitudes(segments: Float64Array[]): Float64Array {
  const sums = new Float64Array(segments[0]!.length);
  for (const squares of segments) for (let bin = 0; bin < sums.length; bin++) sums[bin]! += squares[bin]!;
  for (let bin = 0; bin < sums.length; bin++) sums[bin] = Math.sqrt(sums[bin]! / segments.length);
  return sums;
}

export interface Peak {
  /** With a fraction. */
  bin: number;
  amplitude: number;
}

/**
 * The strongest tone above 0 and up to `lastBin`. A tone between two bins shows less than its amplitude in both, and their
 * ratio says by how much, given the window.
 */
export function peakOf(
  amplitudes: Float64Array,
  window: WindowName,
  lastBin = amplitudes.length - 1,
): Peak | undefined {
  const at = (bin: number): number => amplitudes[bin] ?? 0;
  let top = 0;
  for (let bin = 1; bin <= lastBin; bin++) {
    // Bin 0 is not doubled, so the mean's skirt in bin 1 can be higher than the mean.
    const isSummit = at(bin) > at(bin - 1) * (bin === 1 ? 2 : 1) && at(bin) >= at(bin + 1);
    if (isSummit && (top === 0 || at(bin) > at(top))) top = bin;
  }
  if (top === 0) return undefined;
  if (top === amplitudes.length - 1) return { bin: top, amplitude: at(top) };
  const side = at(top + 1) >= at(top - 1) ? 1 : -1;
  const ratio = at(top + side) / at(top);
  let [near, far] = [0, 0.5];
  for (let i = 0; i < BISECTIONS; i++) {
    const offset = (near + far) / 2;
    if (windowResponse(window, 1 - offset) < ratio * windowResponse(window, offset)) near = offset;
    else far = offset;
  }
  return { bin: top + side * near, amplitude: at(top) / windowResponse(window, near) };
}

/** Relative to an amplitude of 1 in the channel's unit. */
export const decibels = (amplitude: number): number => 20 * Math.log10(amplitude);
