import type { CaptureEntry } from '../capture/entry';
import type { Library } from '../capture/library';
import type { Batch } from '../capture/reader';
import type { SourceData } from '../engine/sourceData';
import { Pacer } from '../pacer';
import { partitionPoint } from '../search';
import type { Hit, SearchRequest, SearchStep } from './api';
import type { Finder } from './finders';
import { decoderFor, finderFor } from './finders';
import { plainText } from './plainText';
import { recentBatch } from './recentBatch';

/** Small enough to stay in the processor's cache, and for a slow expression not to hold the thread. */
const STRETCH_BYTES = 65_536;
const STEP_MS = 150;
const CONTEXT = { bytesPerLine: 512, characters: 400 };

/** A read's bytes are spread evenly over its time. */
interface Read {
  offset: number;
  length: number;
  fromS: number;
  toS: number;
}
type TimeOf = (offset: number, reads: Read[]) => number;

const arrivalAmong: TimeOf = (offset, reads) => {
  const read = reads[partitionPoint(reads.length, (i) => reads[i]!.offset <= offset) - 1]!;
  return read.fromS + ((read.toS - read.fromS) * (offset + 1 - read.offset)) / read.length;
};

/** One step of a search. Times are on the axis of `source`, or else from the capture's start. */
export async function searchStep(
  request: SearchRequest,
  capture: CaptureEntry,
  library: Library,
  source: SourceData | undefined,
): Promise<SearchStep> {
  const raw = source?.recorder?.entry.id === capture.id ? source.decoding.raw : undefined;
  const recent = raw && raw.end >= capture.bytes ? recentBatch(raw, request.from) : undefined;
  const batches = recent ? [recent] : library.batches(capture.id, { offset: request.from });
  const timeOf: TimeOf = (offset, reads) => {
    const arrivalS = recent ? source!.decoding.byteTimes.timeOf(offset + 1) : arrivalAmong(offset, reads);
    return source?.toAxis(arrivalS) ?? arrivalS - capture.startS;
  };
  const scan = new Scan(request, finderFor(request, capture.encoding), capture.kind === 'file' ? undefined : timeOf);
  const isAtEnd = await scan.read(batches, Math.min(request.to ?? Infinity, capture.bytes));
  const { hits, count, next } = scan;
  if (request.context > 0 && request.kind !== 'hex')
    for (const hit of hits) Object.assign(hit, await contextOf(hit, request.context, capture, library));
  return { hits, count, next, isAtEnd, bytes: capture.bytes };
}

class Scan {
  hits: Hit[] = [];
  count = 0;
  /** Where in the capture the stretch begins. */
  next: number;
  private readonly stretch = new Uint8Array(STRETCH_BYTES);
  private length = 0;
  private reads: Read[] = [];
  private isFull = false;

  constructor(
    private readonly request: SearchRequest,
    private readonly finder: Finder,
    private readonly timeOf: TimeOf | undefined,
  ) {
    this.next = request.from;
  }

  /** Resolves to whether it got to `end`. */
  async read(batches: AsyncIterable<Batch> | Batch[], end: number): Promise<boolean> {
    const { from, keep, limit } = this.request;
    if (from >= end) return true;
    const pacer = new Pacer();
    const untilMs = performance.now() + STEP_MS;
    for await (const batch of batches) {
      let { offset } = batch;
      if (offset >= end) break;
      if (offset > this.next + this.length) this.breakAt(offset);
      for (const record of batch.records) {
        // What a board printed before it was unplugged does not run on into its next start.
        if (record.kind === 'event' && record.event.kind === 'gap' && offset > from && offset <= end)
          this.breakAt(offset);
        if (this.isFull) return false;
        if (record.kind !== 'received') continue;
        const { bytes, fromS, toS } = record;
        let rest = bytes.subarray(Math.max(0, from - offset), Math.max(0, end - offset));
        if (rest.length > 0) this.reads.push({ offset, length: bytes.length, fromS, toS });
        offset += bytes.length;
        while ((rest = this.fill(rest)).length > 0) {
          const { searched, done } = this.finder.cut(this.stretch);
          this.search(searched, done);
          const hasEnough = keep === 'first' && this.count === limit;
          if (hasEnough || performance.now() > untilMs) return false;
          if (pacer.isDue) await pacer.breathe();
        }
      }
    }
    if (!this.isFull) this.search(this.length, this.finder.settled(this.stretch.subarray(0, this.length)));
    return !this.isFull;
  }

  /** Returns what does not fit. */
  private fill(bytes: Uint8Array): Uint8Array {
    const part = bytes.subarray(0, STRETCH_BYTES - this.length);
    this.stretch.set(part, this.length);
    this.length += part.length;
    return bytes.subarray(part.length);
  }

  private breakAt(offset: number): void {
    this.search(this.length, this.length);
    if (!this.isFull) this.next = offset;
  }

  private search(searched: number, done: number): void {
    const { limit, keep } = this.request;
    const { stretch, reads, timeOf, next: start } = this;
    const finds = this.finder.find(stretch.subarray(0, searched));
    const room = limit - this.hits.length;
    const firstLeftOut = keep === 'first' ? finds[room] : undefined;
    const passed = firstLeftOut?.offset ?? done;
    for (const find of keep === 'first' ? finds.slice(0, room) : finds.slice(-limit)) {
      const offset = start + find.offset;
      this.hits.push({ offset, ...(timeOf && { timeS: timeOf(offset, reads) }), ...find.describe() });
    }
    if (this.hits.length > limit) this.hits = this.hits.slice(-limit);
    this.count += finds.findLastIndex(({ offset }) => offset < passed) + 1;
    this.isFull = firstLeftOut !== undefined;
    this.next += passed;
    stretch.copyWithin(0, passed, this.length);
    this.length -= passed;
    this.reads = reads.filter(({ offset, length }) => offset + length > this.next);
  }
}

async function contextOf(
  { offset }: Hit,
  count: number,
  { id, encoding }: CaptureEntry,
  library: Library,
): Promise<Pick<Hit, 'before' | 'after'>> {
  const linesAt = async (at: number, length: number): Promise<string[]> => {
    // A demo lets go of its oldest bytes, and a capture may have holes.
    const bytes = await library.read(id, at, length).catch(() => new Uint8Array(0));
    const text = plainText(decoderFor(encoding).decode(bytes, { stream: false }));
    return (text.match(/[^\r\n]+/g) ?? []).map((line) => line.slice(0, CONTEXT.characters));
  };
  const reach = (count + 1) * CONTEXT.bytesPerLine;
  const from = Math.max(0, offset - reach);
  return {
    before: (await linesAt(from, offset - from)).slice(-count),
    after: (await linesAt(offset, reach)).slice(1, 1 + count),
  };
}
