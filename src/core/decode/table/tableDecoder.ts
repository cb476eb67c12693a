import { LIMITS } from '../../limits';
import type { DecoderConfig, TableConfig } from '../../project/decoding';
import type { DiscoveredChannel } from '../../series/channelSet';
import { bytesOf, textOf } from '../../text';
import { ByteQueue } from '../byteQueue';
import type { Arrival, Decoder, DecoderOutput, Finding, Interruption } from '../decoder';
import { CUT_LINE, quoteOf } from '../text/linePlotter';
import { endsLine } from '../text/template';
import { findingsOf } from './findings';
import type { Layout } from './layout';
import { findLayout } from './layout';
import { CUT_ROW, verdictAbove } from './rowFaults';
import { TableBody } from './tableBody';

const LINE_FEED = Uint8Array.of(0x0a);
/** A live table opens after this many rows, or after more if they start with words, as a preamble's do. */
const LIVE_ROWS = 3;
const LIVE_LABELLED_ROWS = 16;
/** Each try reads the whole sample again, so a stream with no table in it is looked at only this far at a time. */
const LIVE_LINES = 128;
const NO_TABLE = 'No rows of numbers were found. Check Separator and Header line, or use the automatic decoder.';

/** The beginning of a file that its layout is found in. `bytes` is all of it, or more than the sample. */
export function sampleOf(bytes: Uint8Array): Uint8Array {
  const sample = new Uint8Array(Math.min(bytes.length, LIMITS.tableSampleBytes) + 1);
  sample.set(bytes.subarray(0, sample.length - 1));
  if (bytes.length <= LIMITS.tableSampleBytes) sample.set(LINE_FEED, bytes.length);
  return sample.subarray(0, sample.findLastIndex(endsLine) + 1);
}

/** Reads CSV and its relatives. It holds the first bytes back until they show the layout, and then keeps to it. */
export class TableDecoder implements Decoder {
  readonly isGuessing = false;
  private readonly queue = new ByteQueue();
  private readonly channels = new Map<string, DiscoveredChannel>();
  private body: TableBody | undefined;
  private sample: Uint8Array | undefined;
  /** The reads whose bytes are still queued. */
  private arrivals: { offset: number; end: number; fromS: number; secondsPerByte: number }[] = [];
  /** How far a live stream's queue has been searched for a layout. */
  private tried = { bytes: 0, lines: 0 };
  private latestS = 0;
  private rowsStart = 0;
  private linesDiscarded = 0;
  private hasFoundNothing = false;
  private isSkippingLine = false;
  private hasOpenEnd = false;

  /** `learned` is the beginning of a table whose rows this one's continue. */
  constructor(
    private readonly output: DecoderOutput,
    private config: TableConfig,
    learned?: string,
  ) {
    if (learned) this.adopt(bytesOf(learned), findLayout(bytesOf(learned), config));
    if (this.body) this.body.suspicion = CUT_LINE;
  }

  get format(): string {
    return this.body ? 'table' : 'unknown';
  }

  get notices(): ReadonlySet<string> {
    return new Set(this.body?.notices ?? (this.hasFoundNothing ? [NO_TABLE] : []));
  }

  /** The rows keep their form but not their values, because this may be shared without them. */
  get learned(): string | undefined {
    const { sample, rowsStart } = this;
    return sample && textOf(sample.subarray(0, rowsStart)) + textOf(sample.subarray(rowsStart)).replace(/\d/g, '1');
  }

  get understood(): Finding[] {
    return this.body ? [...findingsOf(this.body, this.hasOpenEnd), ...(this.body.finder?.understood ?? [])] : [];
  }

  push({ bytes, offset, fromS, toS }: Arrival): void {
    const { queue } = this;
    const skipped = this.isSkippingLine ? bytes.findIndex(endsLine) : 0;
    if (skipped < 0) return;
    this.arrivals.push({ offset, end: offset + bytes.length, fromS, secondsPerByte: (toS - fromS) / bytes.length });
    this.latestS = toS;
    // The end of a line that was too long has been counted already.
    if (this.isSkippingLine && this.body) this.body.lines.line--;
    this.isSkippingLine = false;
    queue.add(bytes.subarray(skipped), offset + skipped);
    if (!this.body) this.seekLayout(false);
    else if (queue.length > LIMITS.lineBytes || bytes.some(endsLine)) this.readRows(0, false);
  }

  finish(): void {
    if (!this.body) this.seekLayout(true);
    const { body, queue } = this;
    if (!body) return;
    const lastLine = queue.bytes.findLastIndex(endsLine) + 1;
    const isOpen = queue.bytes.subarray(lastLine).some((byte) => byte > 0x20);
    // Bytes before the last line are there only if a quote is open, and the last line may be what closes it.
    if (isOpen && lastLine > 0 && textOf(queue.bytes).split('"').length % 2 === 0) this.readRows(0, true);
    queue.add(LINE_FEED, queue.offset + queue.length);
    if (isOpen && body.isCut(queue.bytes)) body.suspicion = CUT_ROW;
    const { plotted } = this.output.frames.counts;
    this.readRows(0, true);
    this.hasOpenEnd = isOpen && this.output.frames.counts.plotted > plotted;
    body.finish();
  }

  interrupt(interruption: Interruption): void {
    const { body, queue } = this;
    const whole = queue.bytes.findLastIndex(endsLine) + 1;
    const isMidLine = whole < queue.length;
    if (body) {
      this.readRows(0, true);
      this.discard(queue.length, 'Cut off before its end.');
      body.suspicion = interruption === 'damaged' && isMidLine ? 'A line error damaged its beginning.' : CUT_LINE;
    } else if (isMidLine || interruption === 'reopened') {
      this.discard(queue.length, 'The connection broke before the layout was known.');
    }
    if (interruption === 'damaged') return;
    this.output.clock.restart();
    body?.finder?.reconnect();
    this.output.channels.markRestart();
  }

  retune(config: DecoderConfig): void {
    if (config.kind !== 'table') return;
    this.config = config;
    if (this.sample) this.adopt(this.sample, findLayout(this.sample, config));
  }

  private seekLayout(hasEnded: boolean): void {
    const { queue } = this;
    while (!this.body) {
      const isEnough = queue.length > LIMITS.tableSampleBytes || (hasEnded && queue.length > 0);
      const sample = this.output.clock.isFile ? (isEnough ? sampleOf(queue.bytes) : undefined) : this.nextLiveSample();
      if (!sample) return;
      const layout = findLayout(sample, this.config);
      const isLast = this.output.clock.isFile || this.tried.lines >= LIVE_LINES || sample.length > LIMITS.lineBytes;
      if (layout && (isLast || isSettled(layout))) this.open(sample.slice(), layout);
      else if (isLast) {
        this.hasFoundNothing = true;
        this.discard(Math.min(sample.length || LIMITS.tableSampleBytes, queue.length), 'Not part of a table.');
      }
    }
  }

  /** One line more each time, so that the layout does not depend on how the bytes were split. */
  private nextLiveSample(): Uint8Array | undefined {
    const { bytes } = this.queue;
    const length = bytes.subarray(this.tried.bytes, LIMITS.tableSampleBytes).findIndex(endsLine) + 1;
    if (length === 0 && bytes.length > LIMITS.tableSampleBytes)
      this.discard(LIMITS.tableSampleBytes, 'Not part of a table.');
    if (length === 0) return undefined;
    this.tried = { bytes: this.tried.bytes + length, lines: this.tried.lines + 1 };
    return bytes.subarray(0, this.tried.bytes);
  }

  private adopt(sample: Uint8Array, layout: Layout | undefined): void {
    this.sample = sample;
    this.rowsStart = layout?.body[0]?.start ?? 0;
    this.body = layout && new TableBody(layout, sample, this.config, this.output, this.channels);
  }

  private open(sample: Uint8Array, layout: Layout): void {
    const { offset } = this.queue;
    const { clock, frames } = this.output;
    this.adopt(sample, layout);
    for (const row of layout.above) {
      const { start, end, line } = row;
      const place = {
        start: offset + start,
        end: offset + end,
        timeS: this.arrivalOf(offset + end),
        line: clock.isFile ? line : undefined,
      };
      frames.note({ ...place, ...verdictAbove(row, layout), quote: quoteOf(textOf(sample.subarray(start, end))) });
    }
    const [first] = layout.body;
    this.body!.lines.line = this.linesDiscarded + first!.line;
    if (!clock.isFile && first!.start === 0) this.body!.suspicion = CUT_LINE;
    this.readRows(first!.start, false);
  }

  private readRows(from: number, isFinal: boolean): void {
    const { queue } = this;
    let whole = queue.bytes.findLastIndex(endsLine) + 1;
    if (queue.length - whole > LIMITS.lineBytes) {
      // Enough of it is here to reject it.
      queue.add(LINE_FEED, 0);
      whole = queue.length;
      this.isSkippingLine = true;
    }
    const bytes = queue.bytes.subarray(0, whole);
    if (this.body!.finder) this.body!.finder.readS = this.latestS;
    queue.drop(this.body!.read(bytes, from, queue.offset, (position) => this.arrivalOf(position), isFinal));
    this.arrivals = this.arrivals.filter(({ end }) => end >= queue.offset && queue.length > 0);
  }

  /** Positions are asked for in order. */
  private arrivalOf(position: number): number {
    const { arrivals } = this;
    if (this.output.clock.isFile) return 0;
    while (arrivals.length > 1 && arrivals[0]!.end <= position) arrivals.shift();
    const { offset, fromS, secondsPerByte } = arrivals[0]!;
    return fromS + (position + 1 - offset) * secondsPerByte;
  }

  /** Rejects each line in the first `length` queued bytes. */
  private discard(length: number, reason: string): void {
    const { bytes, offset } = this.queue;
    for (let start = 0, end = 0; start < length; start = ++end) {
      while (end < length && !endsLine(bytes[end]!)) end++;
      const line = this.output.clock.isFile ? this.linesDiscarded + 1 : undefined;
      if (end < length && !(bytes[end] === 0x0a && bytes[end - 1] === 0x0d)) this.linesDiscarded++;
      if (end === start) continue;
      const quote = quoteOf(textOf(bytes.subarray(start, Math.min(end, start + 1024))));
      const place = { start: offset + start, end: offset + end, timeS: this.arrivalOf(offset + end - 1), line };
      this.output.frames.note({ ...place, fate: 'rejected', reason, quote });
    }
    this.queue.drop(length);
    this.tried = { bytes: 0, lines: 0 };
  }
}

function isSettled({ data }: Layout): boolean {
  return data.length >= (data[0]?.cells[0]!.kind === 'text' ? LIVE_LABELLED_ROWS : LIVE_ROWS);
}
