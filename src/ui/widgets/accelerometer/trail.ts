import { partitionPoint } from '../../../core/search';
import type { TimeRange, Trace } from '../../../core/series/trace';
import { pointsOf } from '../instrument/tracePoints';

export const TRAIL_PIXELS = 200;
/** Of the time window. */
const TRAIL_SHARE = 0.2;

/** Where the ball was just before a time, the oldest first. Each x goes with the last y at or before it. */
export function trailOf(traces: (Trace | undefined)[], range: TimeRange, atS: number): [x: number, y: number][] {
  const [xs, ys] = [pointsOf(traces[0]), pointsOf(traces[1])];
  const countBy = (times: Float64Array, timeS: number): number =>
    partitionPoint(times.length, (i) => times[i]! <= timeS);
  const first = countBy(xs.times, atS - TRAIL_SHARE * (range.toS - range.fromS));
  return Array.from(xs.times.subarray(first, countBy(xs.times, atS)), (timeS, i): [number, number] => [
    xs.values[first + i]!,
    ys.values[countBy(ys.times, timeS) - 1] ?? NaN,
  ]).filter(([x, y]) => !Number.isNaN(x + y));
}
