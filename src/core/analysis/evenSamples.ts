import type { Run } from '../series/series';

/**
 * What a channel's times are. `stamps` are the device's or the file's own, and are believed. `arrival` times bunch up on
 * the way, so only their mean spacing counts. `none` are sample numbers.
 */
export type Timing = 'stamps' | 'arrival' | 'none';

export interface EvenSamples {
  values: Float64Array;
  /** 0 where the times do not tell. */
  intervalS: number;
  isResampled: boolean;
  /** Missing values were bridged with straight lines. */
  isBridged: boolean;
}

const MOST_MISSING = 0.05;
/** A pause of this many usual steps is a gap. */
const GAP_STEPS = 5;
const LONGEST_HOLD_UP_S = 0.25;
/** In steps. Stamps this near an even grid have only been rounded. */
const MOST_JITTER = 0.25;

/** A segment as a transform needs it: evenly spaced and whole. Nothing, if it has a gap that cannot fairly be bridged. */
export function evenSamples({ times, values }: Run, timing: Timing): EvenSamples | undefined {
  const count = times.length;
  const firstS = times[0]!;
  const intervalS = (times[count - 1]! - firstS) / (count - 1);
  let [missing, longestS, offGridS, hasRepeats] = [0, 0, 0, false];
  for (let i = 0; i < count; i++) {
    if (!Number.isFinite(values[i])) missing++;
    if (i === 0) continue;
    const stepS = times[i]! - times[i - 1]!;
    if (stepS > longestS) longestS = stepS;
    if (stepS === 0) hasRepeats = true;
    offGridS = Math.max(offGridS, Math.abs(times[i]! - firstS - i * intervalS));
  }
  const mayBeGap = longestS > Math.max(GAP_STEPS * intervalS, timing === 'arrival' ? LONGEST_HOLD_UP_S : 0);
  if (missing > count * MOST_MISSING || (mayBeGap && longestS > GAP_STEPS * usualStepS(times))) return undefined;
  // Stamps that repeat are coarser than the sampling, and say nothing of its evenness.
  const isResampled = timing === 'stamps' && !hasRepeats && offGridS > MOST_JITTER * intervalS;
  const isBridged = missing > 0;
  const place = isResampled ? (i: number): number => (times[i]! - firstS) / intervalS : (i: number): number => i;
  return { values: isResampled || isBridged ? onGrid(values, place) : values, intervalS, isResampled, isBridged };
}

function usualStepS(times: Float64Array): number {
  const steps = times
    .map((timeS, i) => timeS - (times[i - 1] ?? timeS))
    .filter((stepS) => stepS > 0)
    .toSorted();
  return steps[(steps.length - 1) >> 1]!;
}

/** The line through the known values, read at 0, 1, 2 and so on. `place` says where each lies on that grid. */
function onGrid(values: Float64Array, place: (index: number) => number): Float64Array {
  const even = new Float64Array(values.length);
  let filled = 0;
  let previous: number | undefined;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue;
    const slope = previous === undefined ? 0 : (values[i]! - values[previous]!) / (place(i) - place(previous));
    for (; filled <= place(i) && filled < even.length; filled++)
      even[filled] = values[i]! + slope * (filled - place(i));
    previous = i;
  }
  return even.fill(values[previous!]!, filled);
}
