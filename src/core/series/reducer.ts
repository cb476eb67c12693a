import type { Chunk } from './chunk';
import { FAN_OUT, FIRST, FROM_S, LAST, LEAF_SAMPLES, MAX, MIN, nodeAt, samplesPerNode, TO_S, TOP_LEVEL } from './chunk';
import type { Series } from './series';
import type { Calibration, Envelope, TimeRange, Trace } from './trace';
import { calibrate, readPoints } from './trace';

/**
 * Reduces one series to what a plot of one width draws. Columns sit on a fixed grid of time, so a scrolling trace
 * does not shimmer, and each frame has only its new samples to add.
 */
export class Reducer {
  private readonly width: number;
  /** All the firsts, then the minima, maxima and lasts. */
  private readonly cells: Float64Array;
  private stepS = NaN;
  private firstColumn = 0;
  private coveredToS = -Infinity;
  /** What is being added. */
  private range: TimeRange = { fromS: 0, toS: 0 };

  constructor(
    private readonly series: Series,
    readonly pixels: number,
  ) {
    this.width = pixels + 2;
    this.cells = new Float64Array(4 * this.width);
  }

  /** Exact samples where they are well apart, otherwise their extremes for each pixel. */
  trace({ fromS, toS }: TimeRange, calibration: Calibration): Trace {
    const { series, cells, width } = this;
    const [start, end] = series.range(fromS, toS);
    if (end - start <= this.pixels / 2) {
      // One more on each side lets the line run to the edges.
      return readPoints(series, Math.max(series.start, start - 1), Math.min(series.count, end + 1), calibration);
    }
    // Rounding hides the noise in the width of a moving window.
    const stepS = Number(((toS - fromS) / this.pixels).toPrecision(6));
    const firstColumn = Math.floor(fromS / stepS);
    const shift = firstColumn - this.firstColumn;
    if (stepS === this.stepS && shift >= 0 && shift < width && toS >= this.coveredToS) {
      for (let part = 0; part < cells.length; part += width)
        cells.copyWithin(part, part + shift, part + width).fill(NaN, part + width - shift, part + width);
    } else {
      cells.fill(NaN);
      this.coveredToS = -Infinity;
    }
    Object.assign(this, { stepS, firstColumn });
    // Adding a sample twice changes nothing, so samples that share the last time need no care.
    this.range = { fromS: Math.max(firstColumn * stepS, this.coveredToS), toS };
    for (const chunk of series.summarisedChunks(series.range(this.range.fromS)[0], end))
      this.addNode(chunk, TOP_LEVEL, 0);
    this.coveredToS = series.timeAt(end - 1);
    return this.envelope(calibration);
  }

  private envelope(calibration: Calibration): Envelope {
    const { width, stepS } = this;
    const cells = this.cells.slice();
    if (calibration.scale !== 1 || calibration.offset !== 0)
      for (let i = 0; i < cells.length; i++) cells[i] = calibrate(cells[i]!, calibration);
    const part = (index: number): Float64Array => cells.subarray(index * width, (index + 1) * width);
    const [min, max] = calibration.scale > 0 ? [part(1), part(2)] : [part(2), part(1)];
    return { kind: 'envelope', startS: this.firstColumn * stepS, stepS, first: part(0), min, max, last: part(3) };
  }

  private addNode(chunk: Chunk, level: number, index: number): void {
    if (index * samplesPerNode(level) >= chunk.length) return;
    const { nodes } = chunk;
    const node = nodeAt(level, index);
    const fromS = nodes[node + FROM_S]!;
    const toS = nodes[node + TO_S]!;
    if (toS < this.range.fromS || fromS > this.range.toS) return;
    // A node narrower than half a column is placed whole, which moves no sample by more than a quarter pixel.
    if (toS - fromS <= this.stepS / 2 && fromS >= this.range.fromS && toS <= this.range.toS) {
      this.add((fromS + toS) / 2, nodes[node + FIRST]!, nodes[node + MIN]!, nodes[node + MAX]!, nodes[node + LAST]!);
    } else if (level === 0) {
      this.addSamples(chunk, index * LEAF_SAMPLES, Math.min((index + 1) * LEAF_SAMPLES, chunk.length));
    } else {
      for (let child = 0; child < FAN_OUT; child++) this.addNode(chunk, level - 1, index * FAN_OUT + child);
    }
  }

  private addSamples({ times, values }: Chunk, start: number, end: number): void {
    const { stepS } = this;
    const { fromS, toS } = this.range;
    for (let i = start; i < end;) {
      const timeS = times[i]!;
      if (timeS > toS) return;
      if (timeS < fromS) {
        i++;
        continue;
      }
      const columnEndS = Math.min(toS, (Math.floor(timeS / stepS) + 1) * stepS);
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
    const { cells, width } = this;
    const column = Math.min(Math.max(Math.floor(timeS / this.stepS) - this.firstColumn, 0), width - 1);
    const isEmpty = Number.isNaN(cells[width + column]);
    if (isEmpty) cells[column] = first;
    if (isEmpty || min < cells[width + column]!) cells[width + column] = min;
    if (isEmpty || max > cells[2 * width + column]!) cells[2 * width + column] = max;
    cells[3 * width + column] = last;
  }
}
