import { partitionPoint } from '../search';
import type { Series } from '../series/series';
import { PAGE_NUMBERS } from '../series/spill';
import type { Calibration } from '../series/trace';
import { calibrate } from '../series/trace';

/** A channel as the computation that follows it sees it, at one moment. */
export interface Input {
  series: Series;
  source: string;
  /** Without one, values are taken exactly as they are stored. */
  calibration: Calibration | undefined;
  /** What to add to its times to get the output's. */
  shiftS: number;
  /** Its device is connected or its capture is being decoded, so more samples may come. */
  isFlowing: boolean;
  /** It is computed and has not caught up, so more samples are due. */
  isLagging: boolean;
  /** Where to take it up, for a reader that is not to see its past. */
  firstIndex?: number;
}

/** Rows of one connection. Its arrays are good until the next block is asked for. */
export interface Block {
  times: Float64Array;
  /** One for each input. */
  columns: Float64Array[];
  /** A connection or a boot begins with it. */
  isRestart: boolean;
}

/** No plot can show an infinity, and no filter would recover from one. */
export function infinitiesToGaps(values: Float64Array): void {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) values[i] = NaN;
}

/** Follows a series by index, so it may lag but never skips. It copies, because any append may take a page's memory. */
export class Reader {
  /** The index of the next sample. */
  index: number;
  private restarts = 0;
  private times = new Float64Array(0);
  private values = new Float64Array(0);

  constructor(
    private readonly input: Input,
    mostPastSamples: number,
  ) {
    this.index = Math.max(input.series.start, input.series.count - mostPastSamples);
    if (input.firstIndex !== undefined) this.skipTo(input.firstIndex);
  }

  /** Restarts that it passes are not reported. */
  skipTo(index: number): void {
    const { restarts } = this.input.series;
    this.index = index;
    this.restarts = partitionPoint(restarts.length, (i) => restarts[i]! < index);
  }

  get unread(): number {
    return this.input.series.count - this.index;
  }

  next(most: number = PAGE_NUMBERS): Block | undefined {
    const { series, calibration, shiftS } = this.input;
    if (this.unread === 0) return undefined;
    const start = Math.max(this.index, series.start);
    const restartsBefore = this.restarts;
    while (series.restarts[this.restarts]! <= start) this.restarts++;
    this.index = Math.min(series.count, start + most, series.restarts[this.restarts] ?? Infinity);

    const length = this.index - start;
    if (length > this.times.length) [this.times, this.values] = [new Float64Array(length), new Float64Array(length)];
    const [times, values] = [this.times.subarray(0, length), this.values.subarray(0, length)];
    let at = 0;
    for (const run of series.runs(start, this.index)) {
      times.set(run.times, at);
      values.set(run.values, at);
      at += run.times.length;
    }
    if (shiftS !== 0) for (let i = 0; i < length; i++) times[i]! += shiftS;
    if (calibration) {
      for (let i = 0; i < length; i++) values[i] = calibrate(values[i]!, calibration);
      infinitiesToGaps(values);
    }
    return { times, columns: [values], isRestart: this.restarts > restartsBefore };
  }
}
