import { LF } from '../../bytes';
import type { DecoderConfig } from '../../project/decoding';
import { countOf } from '../../text';
import { ByteQueue } from '../byteQueue';
import type { Arrival, Decoder, DecoderOutput, FieldSpan, Finding, Interruption } from '../decoder';
import { MessageWriter } from '../messageWriter';
import { Arrivals } from './arrivals';
import type { FrameFormat } from './frameFormat';
import { CUT_OFF, FALSE_LENGTH, NEEDS_MORE, NOT_A_FRAME } from './frameFormat';
import type { TextSink } from './gaps';
import { Gaps } from './gaps';
import { isTextLine } from './textBytes';

const WRONG_LENGTH = 'Its length is impossible.';
/** One reason for both, because which of them shows first depends on how the bytes were split. */
const DAMAGED = 'Its checksum or its length is wrong.';
const UNCONFIRMED = 'The next frame is not where this one ends, so bytes were lost or added.';
const NONE: readonly FrameFormat[] = [];

interface Failure {
  format: FrameFormat;
  length: number;
  reason: string;
  isDelimited: boolean;
}

export interface FramedOptions {
  /** Makes the formats again for changed settings. */
  formatsFor: (config: DecoderConfig) => FrameFormat[];
  /** Takes the lines of text between frames. Without it they are only logged. */
  textSink?: TextSink | undefined;
  /** Hears of each frame that was read, with what the Frames tab says of it. */
  onRead?: (format: FrameFormat, reason: string, position: number) => void;
  /** See `Decoder.learned`. */
  learned?: () => unknown;
}

/** Finds frames in a stream. After a bad one it looks again from the next byte, so damage costs only that frame. */
export class FramedDecoder implements Decoder {
  readonly isGuessing = false;
  /** How many intact frames each format has had. */
  private readonly seen = new Map<string, { count: number }>();
  private readonly writer: MessageWriter;
  private readonly gaps: Gaps;
  /** What the last read left unresolved, from `scanned` on, after the bytes that `gaps` still needs. */
  private readonly queue = new ByteQueue();
  private readonly arrivals = new Arrivals();
  private idleS = Infinity;
  private formats: FrameFormat[] = [];
  private byFirstByte: (readonly FrameFormat[])[] = [];
  private latest: { format: FrameFormat; tally: { count: number } } | undefined;
  /** Positions in the stream. */
  private scanned = 0;
  private probed = 0;
  private goodUntil = -1;

  constructor(
    private readonly output: DecoderOutput,
    config: DecoderConfig,
    private readonly options: FramedOptions,
  ) {
    this.writer = new MessageWriter(output);
    const { textSink } = options;
    const takeText = (line: Arrival): void => {
      this.writer.flush();
      textSink?.(line);
    };
    this.gaps = new Gaps(output.frames, this.arrivals, textSink && takeText);
    this.retune(config);
  }

  get learned(): unknown {
    return this.options.learned?.();
  }

  get format(): string {
    return [...this.seen.keys()].join(', ') || 'unknown';
  }

  get notices(): ReadonlySet<string> {
    return new Set(this.writer.notices);
  }

  get understood(): Finding[] {
    return Array.from(this.seen, ([label, { count }]) => ({ label, value: countOf(count, 'frame') }));
  }

  push(arrival: Arrival): void {
    const { queue, arrivals } = this;
    const { bytes, offset, fromS } = arrival;
    if (fromS - arrivals.latestS >= this.idleS) this.scan(true);
    arrivals.add(arrival);
    if (queue.length === 0) this.gaps.start = this.scanned = offset;
    queue.add(bytes, offset);
    this.scan(false);
  }

  finish(): void {
    this.scan(true);
    this.gaps.endStream();
  }

  interrupt(interruption: Interruption): void {
    this.scan(true);
    if (interruption === 'damaged') return;
    this.gaps.endStream();
    this.output.clock.restart();
    this.output.channels.markRestart();
  }

  retune(config: DecoderConfig): void {
    this.formats = this.options.formatsFor(config);
    this.idleS = Math.min(...this.formats.map(({ idleS = Infinity }) => idleS));
    this.probed = 0;
    this.byFirstByte = Array.from({ length: 256 }, (_, byte) => {
      const fitting = this.formats.filter(({ firstBytes }) => firstBytes?.includes(byte) ?? true);
      return fitting.length > 0 ? fitting : NONE;
    });
  }

  explain(frame: Uint8Array): FieldSpan[] {
    const fits = (format: FrameFormat): boolean => format.lengthAt(frame, 0, frame.length) === frame.length;
    const onlyFormat = this.formats.length === 1 ? this.formats[0] : undefined;
    return (this.byFirstByte[frame[0] ?? 0]!.find(fits) ?? onlyFormat)?.explain(frame) ?? [];
  }

  private scan(isFinal: boolean): void {
    const { queue, gaps, byFirstByte } = this;
    const { bytes, offset } = queue;
    let at = this.scanned - offset;
    while (at < bytes.length) {
      const candidates = byFirstByte[bytes[at]!]!;
      const step = candidates === NONE ? NOT_A_FRAME : this.tryFrames(candidates, bytes, at, isFinal);
      if (step === NEEDS_MORE) break;
      if (step > 0) at += step;
      else {
        if (bytes[at++] === LF || offset + at >= gaps.dueAt) gaps.passed(bytes, offset, offset + at);
        at = this.skipJunk(bytes, at, Math.min(bytes.length, gaps.dueAt - offset - 1));
      }
    }
    this.scanned = offset + at;
    this.writer.flush();
    if (isFinal) gaps.cut(bytes, offset, this.scanned);
    queue.drop(gaps.start - offset);
    this.arrivals.forgetBefore(gaps.start);
  }

  /** Stops at a line feed, which may end a line of text. */
  private skipJunk(bytes: Uint8Array, from: number, limit: number): number {
    const { byFirstByte, formats } = this;
    if (formats.length === 1 && formats[0]!.skipTo) return formats[0]!.skipTo(bytes, from, limit);
    let at = from;
    while (at < limit && byFirstByte[bytes[at]!] === NONE && bytes[at] !== LF) at++;
    return at;
  }

  /** Returns how many bytes it took, or that it needs more, or that no frame begins here. */
  private tryFrames(candidates: readonly FrameFormat[], bytes: Uint8Array, at: number, isFinal: boolean): number {
    let failure: Failure | undefined;
    for (let i = 0; i < candidates.length; i++) {
      const format = candidates[i]!;
      const length = format.lengthAt(bytes, at, bytes.length, isFinal);
      if (length === NOT_A_FRAME) continue;
      const isWhole = length > 0 && at + length <= bytes.length;
      let reason = length === FALSE_LENGTH ? WRONG_LENGTH : DAMAGED;
      if (isWhole && format.isIntact(bytes, at, at + length)) {
        const isInStep = this.queue.offset + at === this.goodUntil;
        const isConfirmed = !format.isConfirmed || format.isConfirmed(bytes, at, at + length, isFinal, isInStep);
        if (isConfirmed) return this.take(format, bytes, at, length);
        if (isConfirmed === undefined) return NEEDS_MORE;
        reason = UNCONFIRMED;
      } else if (!isWhole && length !== FALSE_LENGTH && !(length > 0 && this.hasFramesAfter(bytes, at))) {
        if (!isFinal) return NEEDS_MORE;
        reason = CUT_OFF.reason;
      }
      // Where any byte may begin a frame, that none does is no sign of a damaged one.
      if (!format.firstBytes && !format.isDelimited) continue;
      const claimed = length === NEEDS_MORE ? bytes.length - at + 1 : Math.max(1, length);
      failure ??= { format, length: claimed, reason, isDelimited: isWhole && format.isDelimited === true };
    }
    return failure ? this.reject(failure, bytes, at) : NOT_A_FRAME;
  }

  private reject({ format, length, reason, isDelimited }: Failure, bytes: Uint8Array, at: number): number {
    const { offset } = this.queue;
    const resumed = isDelimited ? format.resumeAt?.(bytes, at, at + length) : undefined;
    const end = resumed ?? at + length;
    if (resumed !== undefined && isTextLine(bytes.subarray(at, end))) this.gaps.passed(bytes, offset, offset + end);
    else
      this.gaps.failed(bytes, offset, { start: offset + at, end: offset + end, reason, hasSync: !!format.firstBytes });
    return isDelimited ? end - at : NOT_A_FRAME;
  }

  private take(format: FrameFormat, bytes: Uint8Array, at: number, length: number): number {
    const { writer } = this;
    const { offset } = this.queue;
    const start = offset + at;
    const end = (this.goodUntil = start + length);
    this.gaps.took(bytes, offset, start, end);
    if (format !== this.latest?.format) {
      const tally = this.seen.get(format.name) ?? { count: 0 };
      this.seen.set(format.name, tally);
      this.latest = { format, tally };
    }
    this.latest.tally.count++;
    const timeS = this.arrivals.timeAt(end);
    const verdict = format.read(bytes, at, at + length, writer, timeS, start);
    if (typeof verdict === 'string') {
      this.options.onRead?.(format, verdict, start);
      this.output.frames.plotted(start, end, timeS, verdict);
    } else this.output.frames.note({ start, end, timeS, ...verdict });
    return length;
  }

  /** A false length must not hold up the stream. Two checked frames in a row, inside what it claims, show it to be false. */
  private hasFramesAfter(bytes: Uint8Array, at: number): boolean {
    const { offset } = this.queue;
    let undecided: number | undefined;
    for (let next = Math.max(at + 1, this.probed - offset); next < bytes.length; next++) {
      const first = this.checkedLength(bytes, next);
      const second = first > 0 ? this.checkedLength(bytes, next + first) : first;
      if (second > 0) return true;
      if (second === NEEDS_MORE) undecided ??= next;
    }
    this.probed = offset + (undecided ?? bytes.length);
    return false;
  }

  private checkedLength(bytes: Uint8Array, at: number): number {
    if (at >= bytes.length) return NEEDS_MORE;
    for (const format of this.byFirstByte[bytes[at]!]!) {
      const length = format.hasChecksum ? format.lengthAt(bytes, at, bytes.length) : NOT_A_FRAME;
      if (length === NEEDS_MORE || at + length > bytes.length) return NEEDS_MORE;
      if (length > 0 && format.isIntact(bytes, at, at + length)) return length;
    }
    return NOT_A_FRAME;
  }
}
