import { tally } from '../../histogram';
import { indexOfMax, kept, sumOver } from '../../numerics/arrays';
import { momentsOf } from '../../numerics/moments';
import { medianOf, noiseOf, quantilesOf } from '../../numerics/quantiles';

const BINS = 100;
/** A level is sought in this many bins from its end of the range. */
const END_BINS = 45;
const MOST_GLITCHES = 3;

/** A few brief excursions are glitches if the rest has a swing of its own. Otherwise they are the pulses. */
function withoutGlitches(y: Float64Array): Float64Array {
  const [min, low, high, max] = quantilesOf(y, [0, 0.005, 0.995, 1]) as [number, number, number, number];
  const swing = high - low;
  const isWild = (value: number): boolean => value < low - swing / 4 || value > high + swing / 4;
  const excursions = sumOver(y.length, (i) => Number(isWild(y[i]!) && !isWild(y[i - 1]!)));
  const hasGlitches = excursions <= MOST_GLITCHES && swing > Math.max((max - min) / 20, 10 * noiseOf(y));
  return hasGlitches ? kept(y, (value) => !isWild(value)) : y;
}

/** Where the signal dwells, low and high. One that dwells nowhere, such as a triangle, has its extremes. */
export function levelsOf(values: Float64Array): [low: number, high: number] {
  const y = withoutGlitches(values);
  const { min, max } = momentsOf(y);
  if (min === max) return [min, max];
  const { counts } = tally(y, { min, max, count: BINS });
  const width = (max - min) / BINS;
  const levelIn = (start: number, extreme: number): number => {
    const fullest = indexOfMax(counts, start, start + END_BINS);
    const usual = medianOf(counts.subarray(start, start + END_BINS));
    const isFlat = counts[fullest]! < 2 * usual || counts[fullest]! < 2;
    if (isFlat && counts[start === 0 ? 0 : BINS - 1]! >= usual / 2) return extreme;
    // The bins at least half as full, on both sides, so that noise does not pull the level about.
    let [first, last] = [fullest, fullest];
    while (first > start && counts[first - 1]! >= counts[fullest]! / 2) first--;
    while (last < start + END_BINS - 1 && counts[last + 1]! >= counts[fullest]! / 2) last++;
    return medianOf(kept(y, (value) => value - min >= (first - 0.5) * width && value - min <= (last + 1.5) * width));
  };
  return [levelIn(0, min), levelIn(BINS - END_BINS, max)];
}
