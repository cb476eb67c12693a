import type { Chunk } from './chunk';
import { FAN_OUT, FIRST, FROM_S, LAST, LEAF_SAMPLES, MAX, MIN, nodeAt, samplesPerNode, TO_S, TOP_LEVEL } from './chunk';
import type { Extent, Series } from './series';

export interface TimeRange {
  fromS: number;
  toS: number;
}

export interface Calibration {
  scale: number;
  offset: number;
}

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

export function readPoints(series: Series, start: number, end: number, calibration: Calibration): Points {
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
  return points;
}

/** Exact samples where there are fewer than pixels, otherwise their extremes for each pixel. */
export function traceOf(series: Series, range: TimeRange, pixels: number, calibration: Calibration): Trace {
  const [start, end] = series.range(range.fromS, range.toS);
  if (end - start <= pixels / 2) {
    // One more on each side lets the line run to the edges.
    return readPoints(series, Math.max(series.start, start - 1), Math.min(series.count, end + 1), calibration);
  }
  const reducer = new Reducer(range, pixels);
  for (const chunk of series.summarisedChunks(start, end)) reducer.addNode(chunk, TOP_LEVEL, 0);
  return calibrated(reducer.envelope, calibration);
}

/** The extremes of what the traces show inside the range. */
export function extentOf(traces: (Trace | undefined)[], range: TimeRange): Extent {
  const extent = { min: Infinity, max: -Infinity };
  for (const trace of traces) if (trace) widen(extent, trace, range);
  return extent;
}

function widen(extent: Extent, trace: Trace, { fromS, toS }: TimeRange): void {
  const [lows, highs] = trace.kind === 'points' ? [trace.values, trace.values] : [trace.min, trace.max];
  for (let i = 0; i < lows.length; i++) {
    // A neighbour outside the range matters only when the line to it is all there is to see.
    if (trace.kind === 'points' && lows.length > 3 && (trace.times[i]! < fromS || trace.times[i]! > toS)) continue;
    if (lows[i]! < extent.min) extent.min = lows[i]!;
    if (highs[i]! > extent.max) extent.max = highs[i]!;
  }
}

function calibrated(envelope: Envelope, calibration: Calibration): Envelope {
  if (calibration.scale === 1 && calibration.offset === 0) return envelope;
  const { first, min, max, last } = envelope;
  for (const column of [first, min, max, last]) {
    for (let i = 0; i < column.length; i++) column[i] = calibrate(column[i]!, calibration);
  }
  return calibration.scale < 0 ? { ...envelope, min: max, max: min } : envelope;
}

class Reducer {
  readonly envelope: Envelope;

  constructor(
    private readonly range: TimeRange,
    pixels: number,
  ) {
    const stepS = (range.toS - range.fromS) / pixels;
    const column = (): Float64Array => new Float64Array(pixels + 2).fill(NaN);
    // Columns sit on a fixed grid, so a scrolling trace moves without shimmering.
    const startS = Math.floor(range.fromS / stepS) * stepS;
    this.envelope = { kind: 'envelope', startS, stepS, first: column(), min: column(), max: column(), last: column() };
  }

  addNode(chunk: Chunk, level: number, index: number): void {
    if (index * samplesPerNode(level) >= chunk.length) return;
    const { nodes } = chunk;
    const node = nodeAt(level, index);
    const fromS = nodes[node + FROM_S]!;
    const toS = nodes[node + TO_S]!;
    if (toS < this.range.fromS || fromS > this.range.toS) return;
    // A node narrower than half a column is placed whole, which moves no sample by more than a quarter pixel.
    if (toS - fromS <= this.envelope.stepS / 2 && fromS >= this.range.fromS && toS <= this.range.toS) {
      this.add((fromS + toS) / 2, nodes[node + FIRST]!, nodes[node + MIN]!, nodes[node + MAX]!, nodes[node + LAST]!);
    } else if (level === 0) {
      this.addSamples(chunk, index * LEAF_SAMPLES, Math.min((index + 1) * LEAF_SAMPLES, chunk.length));
    } else {
      for (let child = 0; child < FAN_OUT; child++) this.addNode(chunk, level - 1, index * FAN_OUT + child);
    }
  }

  private addSamples({ times, values }: Chunk, start: number, end: number): void {
    const { startS, stepS } = this.envelope;
    const { fromS, toS } = this.range;
    for (let i = start; i < end;) {
      const timeS = times[i]!;
      if (timeS > toS) return;
      if (timeS < fromS) {
        i++;
        continue;
      }
      const columnEndS = Math.min(toS, startS + (Math.floor((timeS - startS) / stepS) + 1) * stepS);
      const first = values[i]!;
      let min = Infinity;
      let max = -Infinity;
      do {
        const value = values[i++]!;
        if (value < min) min = value;
        if (value > max) max = value;
      } while (i < end && times[i]! < columnEndS);
      this.add(timeS, first, min, max, values[i - 1]!);
    }
  }

  private add(timeS: number, first: number, min: number, max: number, last: number): void {
    const { envelope } = this;
    const column = Math.max(0, Math.floor((timeS - envelope.startS) / envelope.stepS));
    const isEmpty = Number.isNaN(envelope.min[column]);
    if (isEmpty) envelope.first[column] = first;
    if (isEmpty || min < envelope.min[column]!) envelope.min[column] = min;
    if (isEmpty || max > envelope.max[column]!) envelope.max[column] = max;
    envelope.last[column] = last;
  }
}
