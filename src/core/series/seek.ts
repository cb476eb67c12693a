import { MAX, MIN, NODE_FIELDS, NODES_PER_PAGE, samplesPerNode } from './pyramid';
import type { Extent, Series } from './series';
import { PAGE_NUMBERS } from './spill';
import type { Calibration } from './trace';
import { calibrate } from './trace';

/**
 * Whether a run of samples with these extremes may have the one sought. A single sample is a run, and a gap is NaN.
 * `isInside` is false for a run that reaches beyond what is being searched.
 */
export type MayHold = (min: number, max: number, isInside: boolean) => boolean;

/**
 * The index of the first or last sample of [start, end) that passes the test. The pyramid skips the rest, so the work
 * grows with the logarithm of the length. Up to a page is read sample by sample, which also finds the shortest gaps.
 */
export function seek(
  series: Series,
  start: number,
  end: number,
  which: 'first' | 'last',
  mayHold: MayHold,
): number | undefined {
  const { levels, covered } = series.summary();
  const within = (level: number, from: number, to: number): number | undefined => {
    const size = level < 0 ? 1 : samplesPerNode(level);
    const [first, last] = [Math.floor(from / size), Math.floor((to - 1) / size)];
    for (let step = 0; step <= last - first; step++) {
      const node = which === 'first' ? first + step : last - step;
      if (level < 0) {
        const value = series.valueAt(node);
        if (mayHold(value, value, true)) return node;
        continue;
      }
      const [nodeStart, nodeEnd] = [node * size, (node + 1) * size];
      if (nodeEnd <= covered) {
        const nodes = levels[level]!.page(Math.floor(node / NODES_PER_PAGE));
        const at = (node % NODES_PER_PAGE) * NODE_FIELDS;
        if (!mayHold(nodes[at + MIN]!, nodes[at + MAX]!, nodeStart >= from && nodeEnd <= to)) continue;
      }
      const found = within(level - 1, Math.max(from, nodeStart), Math.min(to, nodeEnd));
      if (found !== undefined) return found;
    }
    return undefined;
  };
  return start < end ? within(end - start > PAGE_NUMBERS ? levels.length - 1 : -1, start, end) : undefined;
}

/** The calibrated extremes of the samples [start, end); infinite where there is none. */
export function extentIn(series: Series, start: number, end: number, calibration: Calibration): Extent {
  let lowest = Infinity;
  let highest = -Infinity;
  seek(series, start, end, 'first', (min, max, isInside) => {
    if (!isInside) return true;
    if (min < lowest) lowest = min;
    if (max > highest) highest = max;
    return false;
  });
  if (lowest > highest) return { min: lowest, max: highest };
  const ends = [calibrate(lowest, calibration), calibrate(highest, calibration)];
  return { min: Math.min(...ends), max: Math.max(...ends) };
}

/** The index of the sample nearest in time. The series must have one. */
export function nearestIndex(series: Series, timeS: number): number {
  const after = Math.min(series.range(timeS)[0], series.count - 1);
  const isEarlierNearer = after > series.start && timeS - series.timeAt(after - 1) < series.timeAt(after) - timeS;
  return isEarlierNearer ? after - 1 : after;
}
