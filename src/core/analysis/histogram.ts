import { roundStep } from '../roundStep';
import type { Extent } from '../series/series';

export interface Bins extends Extent {
  count: number;
}

export interface Tally {
  counts: Float64Array;
  /** Values beyond the bins. They count towards the mean and the spread. */
  outside: number;
  total: number;
  mean: number;
  /** The sum of squared distances from the mean. */
  scatter: number;
}

const USUAL_BINS = 60;
const SMALLEST = 1e-300;
/** In bins. A printed 0.3 belongs to the bin that starts at 0.3, however the two are rounded. */
const SLACK = 1e-9;

/**
 * Bins for data with these extremes, keeping whatever was chosen. Left to itself it takes round edges, which hold still
 * while the data wanders, and never splits whole numbers over bins that they cannot fill.
 */
export function binsFor(data: Extent, chosen: Partial<Bins>, isWhole: boolean): Bins {
  const min = chosen.min ?? Math.min(data.min, chosen.max ?? Infinity);
  const max = chosen.max ?? Math.max(data.max, min);
  const size = Math.max(Math.abs(min), Math.abs(max));
  const isFlat = max - min <= Math.max(size * 1e-12, SMALLEST);
  if (chosen.count && !isFlat) return { min, max, count: chosen.count };
  const width = Math.max(roundStep((isFlat ? (size > SMALLEST ? size : 1) : max - min) / USUAL_BINS), isWhole ? 1 : 0);
  const shift = isWhole && width === 1 ? 0.5 : 0;
  const from = chosen.min ?? Math.floor((min + shift) / width + SLACK) * width - shift;
  const to = chosen.max ?? from + (Math.floor((max - from) / width + SLACK) + 1) * width;
  return { min: from < to ? from : to - width, max: to, count: Math.max(1, Math.round((to - from) / width)) };
}

/** Each bin holds its lower edge, and the last its upper edge too. Gaps are left out. */
export function tally(values: Float64Array, { min, max, count }: Bins): Tally {
  const counts = new Float64Array(count);
  const perUnit = count / (max - min);
  let [outside, total, mean, scatter] = [0, 0, 0, 0];
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    const step = value - mean;
    mean += step / ++total;
    scatter += step * (value - mean);
    const place = (value - min) * perUnit + SLACK;
    if (place < 0 || value > max) outside++;
    else counts[Math.min(count - 1, Math.floor(place))]!++;
  }
  return { counts, outside, total, mean, scatter };
}

/** The tally of all the parts' values together. */
export function merged(parts: Tally[], bins: Bins): Tally {
  const all = tally(new Float64Array(), bins);
  for (const { counts, outside, total, mean, scatter } of parts) {
    if (total === 0) continue;
    for (let bin = 0; bin < counts.length; bin++) all.counts[bin]! += counts[bin]!;
    const step = mean - all.mean;
    const share = total / (all.total + total);
    all.scatter += scatter + step * step * all.total * share;
    all.mean += step * share;
    all.total += total;
    all.outside += outside;
  }
  return all;
}
