import type { Extent, Series } from './series';

export interface TimeRange {
  fromS: number;
  toS: number;
}

export interface Calibration {
  scale: number;
  offset: number;
}

export const UNCALIBRATED: Calibration = { scale: 1, offset: 0 };

export interface Points {
  kind: 'points';
  times: Float64Array;
  values: Float64Array;
}

/**
 * One column for each pixel. `first` and `last` are NaN at a gap. `min` is NaN in a column with no
 * samples, and above `max` in one that has only gaps.
 */
export interface Envelope {
  kind: 'envelope';
  startS: number;
  stepS: number;
  first: Float64Array;
  min: Float64Array;
  max: Float64Array;
  last: Float64Array;
}

/** What a plot draws for one channel. */
export type Trace = Points | Envelope;

export function calibrate(value: number, { scale, offset }: Calibration): number {
  // Skipping the addition keeps a printed -0 as it was.
  return offset === 0 ? value * scale : value * scale + offset;
}

export function readPoints(series: Series, start: number, end: number, calibration: Calibration, shiftS = 0): Points {
  const points: Points = {
    kind: 'points',
    times: new Float64Array(end - start),
    values: new Float64Array(end - start),
  };
  let at = 0;
  for (const { times, values } of series.runs(start, end)) {
    points.times.set(times, at);
    for (let i = 0; i < values.length; i++) points.values[at++] = calibrate(values[i]!, calibration);
  }
  if (shiftS !== 0) for (let i = 0; i < at; i++) points.times[i]! += shiftS;
  return points;
}

/** The extremes of what the traces show inside the range, among the values `above` a floor. */
export function extentOf(traces: (Trace | undefined)[], range: TimeRange, above = -Infinity): Extent {
  const extent = { min: Infinity, max: -Infinity };
  for (const trace of traces) if (trace) widen(extent, trace, range, above);
  return extent;
}

function widen(extent: Extent, trace: Trace, { fromS, toS }: TimeRange, above: number): void {
  const [lows, highs] = trace.kind === 'points' ? [trace.values, trace.values] : [trace.min, trace.max];
  for (let i = 0; i < lows.length; i++) {
    // A neighbour outside the range matters only when the line to it is all there is to see.
    if (trace.kind === 'points' && lows.length > 3 && (trace.times[i]! < fromS || trace.times[i]! > toS)) continue;
    if (!(highs[i]! > above)) continue;
    const low = lows[i]! > above ? lows[i]! : highs[i]!;
    if (low < extent.min) extent.min = low;
    if (highs[i]! > extent.max) extent.max = highs[i]!;
  }
}
