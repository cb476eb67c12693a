import type { EvenSamples, Timing } from '../../analysis/evenSamples';
import { evenSamples } from '../../analysis/evenSamples';
import { Periodogram } from '../../analysis/periodogram';
import { readPoints } from '../../series/trace';
import type { SourceData } from '../sourceData';
import type { Basis, Probe } from './api';
import type { Subject } from './probe';

export const LEAST_FFT_SIZE = 16;
export const ALL_GAPS =
  'Every stretch here has a gap, or no time between its samples. Try a smaller FFT size, or set the sample rate.';

/** Segments whose rates differ by more than this would put one tone in different places. */
const RATE_TOLERANCE = { stamps: 0.02, arrival: 0.15, none: Infinity, given: Infinity };

export type Segment = Omit<EvenSamples, 'values'> & { squares: Float64Array };
type TransformProbe = Probe<'spectrum' | 'waterfall'>;

export const tooFew = (needed: number, count: number): string =>
  `A spectrum needs ${needed} samples, and there are ${count}. Zoom out, or wait for more.`;

export const powerOfTwoIn = (count: number): number => 2 ** Math.floor(Math.log2(count));

export function timingOf({ decoding: { clock } }: SourceData): Timing {
  if (clock.basis.kind === 'samples') return 'none';
  const isOwn = clock.isFile || clock.heldS !== undefined || ['rate', 'column'].includes(clock.config.kind);
  return isOwn ? 'stamps' : 'arrival';
}

/** Returns how to transform the `size` samples from an index on. That gives null where they have a gap. */
export function transformer(
  { window = 'hann', keepMean = false, rateHz }: TransformProbe,
  { inputs: [{ channel, source }], memo }: Subject,
  size: number,
): (start: number) => Segment | null {
  const { series, calibration } = channel;
  const periodogram = memo.always(`periodogram ${size}`, () => new Periodogram(size, window, keepMean));
  const timing = timingOf(source);
  return (start) => {
    if (series.restarts.some((index) => index > start && index < start + size)) return null;
    const points = readPoints(series, start, start + size, calibration);
    const even = evenSamples(points, rateHz && timing === 'stamps' ? 'none' : timing);
    if (!even || !(rateHz || even.intervalS > 0)) return null;
    const { values, ...facts } = even;
    return { ...facts, squares: periodogram.squares(values) };
  };
}

/** Keeps the segments that agree on a rate, and says what they rest on. Nothing, if there is none. */
export function agreeing<Each extends Omit<Segment, 'squares'>>(
  segments: (Each | null | undefined)[],
  { rateHz }: TransformProbe,
  { inputs: [{ source }] }: Subject,
): { kept: Set<Each>; basis: Omit<Basis, 'fftSize' | 'share'> } | undefined {
  const whole = segments.filter((segment): segment is Each => Boolean(segment));
  if (whole.length === 0) return undefined;
  const timing = rateHz ? 'given' : timingOf(source);
  const usualS = Float64Array.from(whole, ({ intervalS }) => intervalS).toSorted()[whole.length >> 1]!;
  const kept = whole.filter(({ intervalS }) => !(Math.abs(intervalS / usualS - 1) > RATE_TOLERANCE[timing]));
  return {
    kept: new Set(kept),
    basis: {
      rateHz: rateHz ?? kept.length / kept.reduce((sum, { intervalS }) => sum + intervalS, 0),
      timing,
      used: kept.length,
      skipped: segments.filter((segment) => segment !== undefined).length - kept.length,
      isResampled: kept.some(({ isResampled }) => isResampled),
      isBridged: kept.some(({ isBridged }) => isBridged),
    },
  };
}

export const lastBinOf = (size: number, rateHz: number, maxHz = Infinity): number =>
  Math.max(2, Math.min(size / 2, Math.ceil((maxHz / rateHz) * size)));
