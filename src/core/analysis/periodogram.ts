import type { RealFft } from './numerics/fft';
import { powerAt, realFft } from './numerics/fft';
import type { WindowName } from './windows';
import { windowOf } from './windows';

/** One-sided spectra of segments of one size, from 0 to half the rate. */
export class Periodogram {
  readonly bins: number;
  private readonly fft: RealFft;
  private readonly weights: Float64Array;
  private readonly gain: number;
  private readonly powerGain: number;

  constructor(
    readonly size: number,
    window: WindowName,
    private readonly keepsMean: boolean,
  ) {
    this.bins = (size >> 1) + 1;
    this.fft = realFft(size);
    const weights = (this.weights = windowOf(window, size));
    let gain = 0;
    let powerGain = 0;
    for (let i = 0; i < size; i++) {
      gain += weights[i]!;
      powerGain += weights[i]! * weights[i]!;
    }
    this.gain = gain;
    this.powerGain = powerGain;
  }

  /** Squared peak amplitudes: a sine of amplitude 3 on a bin gives 9. Squares can be averaged. */
  squares(values: Float64Array): Float64Array {
    return this.add(values, new Float64Array(this.bins), 1 / this.gain ** 2, 4);
  }

  /** Adds the power per unit of frequency to `sums`, divided by the number of segments that will share them. */
  addDensity(values: Float64Array, rate: number, sums: Float64Array, segments = 1): Float64Array {
    return this.add(values, sums, 1 / (rate * this.powerGain * segments), 2);
  }

  /** `folding` is for the bins that stand for a negative frequency too. */
  private add(values: Float64Array, sums: Float64Array, scale: number, folding: number): Float64Array {
    const { size, weights } = this;
    const { input } = this.fft;
    // Sums are taken from the first value, so that a steady signal leaves exactly nothing.
    const base = this.keepsMean ? 0 : values[0]!;
    let sum = 0;
    if (!this.keepsMean) for (let i = 0; i < size; i++) sum += values[i]! - base;
    const mean = sum / size;
    for (let i = 0; i < size; i++) input[i] = (values[i]! - base - mean) * weights[i]!;
    const pairs = this.fft.run();
    for (let bin = 0; bin < sums.length; bin++)
      sums[bin]! += powerAt(pairs, bin) * (bin === 0 || 2 * bin === size ? scale : scale * folding);
    return sums;
  }
}
