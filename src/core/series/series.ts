import { partitionPoint } from '../search';
import { Chunk, CHUNK_SAMPLES, LEAF_SAMPLES, MAX, MIN, nodeAt, TOP_LEVEL } from './chunk';

export interface Extent {
  min: number;
  max: number;
}

/** Channels of one frame fill their chunks together and with the same times, so they keep one copy. */
export class TimeSharing {
  private latest: Float64Array = new Float64Array(0);

  share(times: Float64Array): Float64Array {
    const { latest } = this;
    let same = 0;
    if (latest.length === times.length) while (same < times.length && latest[same] === times[same]) same++;
    if (same < times.length) this.latest = times;
    return this.latest;
  }
}

/** One channel's samples. An index counts from the first sample ever added, including any let go since. */
export class Series {
  private open = new Chunk(new Float64Array(LEAF_SAMPLES));
  private readonly chunks = [this.open];
  private readonly sealedExtent: Extent = { min: Infinity, max: -Infinity };
  /** Chunks let go, to be filled again: the first touch of new memory costs as much as decoding what goes in it. */
  private readonly spare: Chunk[] = [];
  /** The newest sample's time. */
  latestS = -Infinity;
  /** The index of the oldest sample still held. */
  start = 0;
  /** The indexes at which later connections begin. */
  readonly restarts: number[] = [];

  constructor(private readonly sharing = new TimeSharing()) {}

  get count(): number {
    return this.start + (this.chunks.length - 1) * CHUNK_SAMPLES + this.open.length;
  }

  append(timeS: number, value: number): void {
    if (this.open.length === this.open.values.length) this.makeRoom();
    const { open } = this;
    if (timeS > this.latestS) this.latestS = timeS;
    open.times[open.length] = this.latestS;
    open.values[open.length++] = value;
  }

  /** Appends `count` samples. Their times are in order, and their values stand `stride` apart from `first` on. */
  appendRun(times: Float64Array, count: number, values: Float64Array, first: number, stride: number): void {
    let done = 0;
    for (; done < count && times[done]! < this.latestS; done++)
      this.append(times[done]!, values[first + done * stride]!);
    while (done < count) {
      if (this.open.length === this.open.values.length) this.makeRoom();
      const { length, times: ownTimes, values: ownValues } = this.open;
      const room = Math.min(count - done, ownValues.length - length);
      ownTimes.set(times.subarray(done, done + room), length);
      for (let i = 0, from = first + done * stride; i < room; i++, from += stride)
        ownValues[length + i] = values[from]!;
      this.open.length += room;
      done += room;
      this.latestS = times[done - 1]!;
    }
  }

  timeAt(index: number): number {
    return this.chunkAt(index).times[index % CHUNK_SAMPLES]!;
  }

  valueAt(index: number): number {
    return this.chunkAt(index).values[index % CHUNK_SAMPLES]!;
  }

  /** The indexes [start, end) of the samples from `fromS` to `toS`, both included. */
  range(fromS = -Infinity, toS = Infinity): [start: number, end: number] {
    const held = this.count - this.start;
    const start = this.start + partitionPoint(held, (i) => this.timeAt(this.start + i) < fromS);
    const end = this.start + partitionPoint(held, (i) => this.timeAt(this.start + i) <= toS);
    return [start, Math.max(start, end)];
  }

  /** The samples [start, end), as views of one chunk after another. */
  runs(start: number, end: number): { times: Float64Array; values: Float64Array }[] {
    const runs = [];
    for (let index = start; index < end;) {
      const { times, values } = this.chunkAt(index);
      const offset = index % CHUNK_SAMPLES;
      const length = Math.min(end - index, CHUNK_SAMPLES - offset);
      runs.push({ times: times.subarray(offset, offset + length), values: values.subarray(offset, offset + length) });
      index += length;
    }
    return runs;
  }

  /** The chunks that hold the samples [start, end), with their pyramids up to date. */
  summarisedChunks(start: number, end: number): Chunk[] {
    this.open.summarise();
    return this.chunks.slice(
      Math.floor((start - this.start) / CHUNK_SAMPLES),
      Math.ceil((end - this.start) / CHUNK_SAMPLES),
    );
  }

  /** The lowest and highest value ever added; infinite while there is none. */
  extent(): Extent {
    return this.open.length > 0 ? widen({ ...this.sealedExtent }, this.open) : { ...this.sealedExtent };
  }

  /** Frees the chunks let go that were not needed again. */
  releaseSpare(): void {
    this.spare.length = 0;
  }

  /** Lets go of the oldest full chunk and returns how many samples that freed. */
  dropOldest(): number {
    if (this.chunks.length === 1) return 0;
    this.spare.push(this.chunks.shift()!);
    this.start += CHUNK_SAMPLES;
    return CHUNK_SAMPLES;
  }

  private chunkAt(index: number): Chunk {
    return this.chunks[Math.floor((index - this.start) / CHUNK_SAMPLES)]!;
  }

  private makeRoom(): void {
    const { open } = this;
    if (open.length < CHUNK_SAMPLES) {
      // The first chunk starts small, so that a thousand rare channels cost little.
      open.times = grown(open.times);
      open.values = grown(open.values);
      return;
    }
    widen(this.sealedExtent, open);
    const ownTimes = open.times;
    open.times = this.sharing.share(ownTimes);
    this.open = new Chunk(open.times === ownTimes ? new Float64Array(CHUNK_SAMPLES) : ownTimes, this.spare.pop());
    this.chunks.push(this.open);
  }
}

function widen(extent: Extent, chunk: Chunk): Extent {
  chunk.summarise();
  const top = nodeAt(TOP_LEVEL, 0);
  extent.min = Math.min(extent.min, chunk.nodes[top + MIN]!);
  extent.max = Math.max(extent.max, chunk.nodes[top + MAX]!);
  return extent;
}

function grown(array: Float64Array): Float64Array {
  const larger = new Float64Array(array.length * 8);
  larger.set(array);
  return larger;
}
