import { PAGE_NUMBERS } from '../series/spill';
import type { Block, Input } from './reader';
import { Reader } from './reader';

/** One input's place in the join. */
class Lane {
  readonly column = new Float64Array(PAGE_NUMBERS);
  /** The time of its next sample; infinite while it has none. */
  nextS = Infinity;
  held = NaN;
  /** When `held` was sampled; NaN until its connection has had a sample. */
  heldS = NaN;
  /** The last row that was made without knowing its next sample. */
  passedS = -Infinity;
  /** When it last had new samples. */
  heardMs = -Infinity;
  isRestart = false;
  private times: Float64Array = this.column;
  private values: Float64Array = this.column;
  private at = 0;

  readonly source: string;
  private readonly reader: Reader;

  constructor(input: Input, mostPastSamples: number) {
    const { series, source, firstIndex = 0 } = input;
    this.source = source;
    this.reader = new Reader(input, mostPastSamples);
    // One that is taken up in the middle of a connection holds the sample before.
    const isMidway = firstIndex > series.start && !series.restarts.includes(firstIndex);
    const before = isMidway && new Reader({ ...input, firstIndex: firstIndex - 1 }, Infinity).next(1);
    if (before) [this.held, this.heldS] = [before.columns[0]![0]!, before.times[0]!];
  }

  /** The index of its next sample. */
  get index(): number {
    return this.reader.index - (this.nextS === Infinity ? 0 : this.times.length - this.at);
  }

  refill(): void {
    const block = this.reader.next();
    this.nextS = block ? block.times[0]! : Infinity;
    if (!block) return;
    this.times = block.times;
    this.values = block.columns[0]!;
    this.isRestart = block.isRestart;
    this.heardMs = performance.now();
    this.at = 0;
  }

  take(): void {
    this.held = this.values[this.at++]!;
    this.heldS = this.nextS;
    this.isRestart = false;
    if (this.at < this.times.length) this.nextS = this.times[this.at]!;
    else this.refill();
  }
}

/**
 * Merges inputs by time: a row for each sample of any of them, in which the others hold their last value. Samples with the
 * same time pair up in order. Rows begin once every input has a value.
 *
 * The rows depend only on the inputs. Whether a silent input will yet send a sample for a time gone by cannot be known, so
 * the join waits `patienceMs` for it and goes on. If one does come, it says so and the result has to be made again.
 */
export class Join {
  /** A sample has come for a time that was already passed. */
  isOvertaken = false;
  /** It has rows that it holds back. */
  isWaiting = false;
  private readonly lanes: Lane[];
  private readonly times = new Float64Array(PAGE_NUMBERS);
  /** Rows up to here have been waited for long enough. */
  private releasedS = -Infinity;
  private waiting = { sinceMs: -Infinity, upToS: -Infinity };

  constructor(
    inputs: Input[],
    mostPastSamples: number,
    private readonly patienceMs: number,
    private readonly holdS = Infinity,
  ) {
    this.lanes = inputs.map((input) => new Lane(input, mostPastSamples));
  }

  /** For each input, the index of the first sample that is in no row yet. */
  get indexes(): number[] {
    return this.lanes.map(({ index }) => index);
  }

  /** For a caller that cannot start again: a sample that comes too late gets its row now, out of order. */
  nextAsItComes(inputs: Input[]): Block | undefined {
    for (const lane of this.lanes) lane.passedS = -Infinity;
    return this.next(inputs);
  }

  next(inputs: Input[]): Block | undefined {
    const { lanes, times } = this;
    for (const lane of lanes) if (lane.nextS === Infinity) lane.refill();
    if (lanes.some(({ nextS, passedS }) => nextS <= passedS)) this.isOvertaken = true;
    if (this.isOvertaken) return undefined;
    const limitsS = this.limits(inputs);

    let isRestart = false;
    let count = 0;
    let passed = 0;
    for (; passed < PAGE_NUMBERS; passed++) {
      const timeS = this.nextRowS(limitsS);
      if (timeS === Infinity) break;
      const restarted = this.restartingAt(timeS);
      if (restarted && count > 0) break;
      if (restarted) {
        isRestart = true;
        for (const lane of lanes) if (lane.source === restarted.source) lane.heldS = NaN;
      } else if (this.fillRow(count, timeS)) times[count++] = timeS;
    }
    if (passed === 0) return undefined;
    return {
      times: times.subarray(0, count),
      columns: lanes.map(({ column }) => column.subarray(0, count)),
      isRestart,
    };
  }

  /** For each input, the latest row that may be made without its next sample. */
  private limits(inputs: Input[]): number[] {
    const { patienceMs } = this;
    const nowMs = performance.now();
    if (nowMs - this.waiting.sinceMs >= patienceMs) {
      const upToS = Math.max(...inputs.map(({ series, shiftS }) => series.latestS + shiftS));
      this.releasedS = this.waiting.upToS;
      this.waiting = { sinceMs: nowMs, upToS };
    }
    return inputs.map(({ isLagging, isFlowing }, i) => {
      if (isLagging) return -Infinity;
      if (!isFlowing || patienceMs === 0) return Infinity;
      // One that keeps sending is not silent, however far behind it is, as a live run is under a recorded one.
      return nowMs - this.lanes[i]!.heardMs < patienceMs ? -Infinity : this.releasedS;
    });
  }

  /** Infinite if there is none, or it must wait for an input that has no next sample. */
  private nextRowS(limitsS: number[]): number {
    let timeS = Infinity;
    let limitS = Infinity;
    for (let i = 0; i < limitsS.length; i++) {
      const { nextS } = this.lanes[i]!;
      if (nextS === Infinity) limitS = Math.min(limitS, limitsS[i]!);
      else if (nextS < timeS) timeS = nextS;
    }
    this.isWaiting = timeS < Infinity && timeS > limitS;
    return this.isWaiting ? Infinity : timeS;
  }

  /** A source's channels each note its restart. The first to get there clears them all, so it counts once. */
  private restartingAt(timeS: number): Lane | undefined {
    for (const lane of this.lanes) if (lane.isRestart && lane.nextS === timeS && !Number.isNaN(lane.heldS)) return lane;
    return undefined;
  }

  /** Returns whether every input had a value. */
  private fillRow(row: number, timeS: number): boolean {
    let isWhole = true;
    for (const lane of this.lanes) {
      if (lane.nextS === timeS) lane.take();
      else if (lane.nextS === Infinity) lane.passedS = timeS;
      if (Number.isNaN(lane.heldS)) isWhole = false;
      lane.column[row] = timeS - lane.heldS > this.holdS ? NaN : lane.held;
    }
    return isWhole;
  }
}
