import type { Extent } from '../../series/series';
import { tabulate } from './arrays';
import { momentsOf } from './moments';

const BUCKETS = 4096;

/** Moves the value of this rank to its place in [low, high], with none larger before it and none smaller after. */
function select(values: Float64Array, rank: number, low: number, high: number): void {
  // Some orders defeat every choice of pivot, and sorting has no such order.
  for (let rounds = 0; low < high; rounds++) {
    if (rounds === 64) return values.set(values.subarray(low, high + 1).toSorted(), low);
    const [a, b, c] = [values[low]!, values[rank]!, values[high]!];
    const pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    let i = low;
    let j = high;
    while (i <= j) {
      while (values[i]! < pivot) i++;
      while (values[j]! > pivot) j--;
      if (i > j) break;
      const swapped = values[i]!;
      values[i++] = values[j]!;
      values[j--] = swapped;
    }
    if (j < rank) low = i;
    if (rank < i) high = j;
  }
}

function selectAll(values: Float64Array, ranks: number[], low: number, high: number): void {
  if (ranks.length === 0) return;
  const middle = ranks.length >> 1;
  const rank = ranks[middle]!;
  select(values, rank, low, high);
  selectAll(values, ranks.slice(0, middle), low, rank - 1);
  selectAll(values, ranks.slice(middle + 1), rank + 1, high);
}

/** A copy of only the values that lie near some ranks, and where those ranks fall in it. Selecting from all is far slower. */
function near(values: Float64Array, ranks: number[], { min, max }: Extent): { few: Float64Array; places: number[] } {
  const last = Math.min(BUCKETS, values.length) - 1;
  const perUnit = Number.isFinite(last / (max - min)) ? last / (max - min) : 0;
  const counts = new Int32Array(last + 1);
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) counts[((values[i]! - min) * perUnit) | 0]!++;
  const places: number[] = [];
  let [below, taken] = [0, 0];
  for (let bucket = 0; bucket <= last; bucket++) {
    const [count, found] = [counts[bucket]!, places.length];
    while (ranks[places.length]! < below + count) places.push(ranks[places.length]! - below + taken);
    below += count;
    if (places.length > found) taken += count;
    else counts[bucket] = 0;
  }
  const few = new Float64Array(taken);
  for (let i = 0, at = 0; i < values.length; i++) {
    const value = values[i]!;
    if (counts[((value - min) * perUnit) | 0]! > 0 && !Number.isNaN(value)) few[at++] = value;
  }
  return { few, places };
}

/** For shares from 0 to 1, along straight lines between the sorted values. Gaps are left out; NaN if that is all. */
export function quantilesOf(values: Float64Array, shares: number[], moments = momentsOf(values)): number[] {
  if (moments.count === 0) return shares.map(() => NaN);
  const exact = shares.map((share) => share * (moments.count - 1));
  const ranks = [...new Set(exact.flatMap((rank) => [Math.floor(rank), Math.ceil(rank)]))].toSorted((a, b) => a - b);
  const { few, places } = near(values, ranks, moments);
  selectAll(few, places, 0, few.length - 1);
  const valueAt = (rank: number): number => few[places[ranks.indexOf(rank)]!]!;
  return exact.map((rank) => {
    const below = valueAt(Math.floor(rank));
    return below + (valueAt(Math.ceil(rank)) - below) * (rank % 1);
  });
}

export const medianOf = (values: Float64Array): number => quantilesOf(values, [0.5])[0]!;

/** The median distance from the middle of normal noise, in deviations. */
const NORMAL_QUARTILE = 0.6744897501960817;

/** A standard deviation that a few wild values cannot move. */
export const robustDeviation = (values: Float64Array, middle = medianOf(values)): number =>
  medianOf(tabulate(values.length, (i) => Math.abs(values[i]! - middle))) / NORMAL_QUARTILE;

/** The deviation of white noise on a signal that is smooth from one sample to the next. */
export function noiseOf(values: Float64Array): number {
  const bends = tabulate(
    Math.max(0, values.length - 2),
    (i) => values[i]! - values[i + 1]! + (values[i + 2]! - values[i + 1]!),
  );
  return robustDeviation(bends, 0) / Math.sqrt(6) || 0;
}

/** The median of the first `count` values, which have no gaps and are reordered. For small sets, by the million. */
export function medianInPlace(values: Float64Array, count: number): number {
  const [low, high] = [(count - 1) >> 1, count >> 1];
  select(values, low, 0, count - 1);
  if (high > low) select(values, high, high, count - 1);
  return (values[low]! + values[high]!) / 2;
}
