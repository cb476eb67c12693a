// The ways of separating messages whose encoding has no framing of its own.
import { LF } from '../../bytes';
import type { Framing } from '../../project/protocols';
import type { Stuffing } from '../binary/stuffing';
import { COBS, MALFORMED, SLIP, SLIP_END } from '../binary/stuffing';
import type { FieldSpan } from '../decoder';
import type { FrameFormat } from '../frames/frameFormat';
import { NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import type { MessageWriter } from '../messageWriter';
import { afterLineEnd, byteTable, indexIn } from './ascii';
import { LooseRow } from './looseRow';

const LONGEST_MESSAGE = 8192;
/** How many messages may stand between two of a kind, when the stream is picked up. */
const MESSAGES_LOOKED_AT = 6;

export interface Codec {
  readonly name: string;
  readonly firstBytes: readonly number[];
  /** The next three are for an encoding whose messages say where they end. */
  lengthAt?(bytes: Uint8Array, at: number, end: number): number;
  isAlike?(bytes: Uint8Array, first: number, second: number): boolean;
  /** Whether noise would seldom begin like this message. */
  isSelfEvident?(bytes: Uint8Array, start: number, end: number): boolean;
  isMessage(bytes: Uint8Array, start: number, end: number): boolean;

  /** For bytes that are a message. */
  read(bytes: Uint8Array, start: number, end: number, row: LooseRow, spans?: FieldSpan[]): void;
}

abstract class Packets implements FrameFormat {
  readonly name: string;
  readonly hasChecksum = false;
  abstract readonly firstBytes: readonly number[] | undefined;
  protected readonly row = new LooseRow();

  constructor(protected readonly codec: Codec) {
    this.name = codec.name;
  }

  abstract lengthAt(bytes: Uint8Array, at: number, end: number): number;
  abstract isIntact(bytes: Uint8Array, start: number, end: number): boolean;
  protected abstract unpack(bytes: Uint8Array, start: number, end: number, spans?: FieldSpan[]): void;

  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string {
    this.row.clear();
    this.unpack(bytes, start, end);
    const hasReadings = this.row.length > 0;
    this.row.write(writer, arrivalS, position);
    return hasReadings ? 'Message' : 'Message (no readings)';
  }

  explain(frame: Uint8Array): FieldSpan[] {
    const spans: FieldSpan[] = [];
    if (this.lengthAt(frame, 0, frame.length) === frame.length && this.isIntact(frame, 0, frame.length))
      this.unpack(frame, 0, frame.length, spans);
    return spans;
  }
}

/** With no delimiter, a part of a message may pass for one. So the stream is picked up only where it goes on alike. */
abstract class Undelimited extends Packets {
  protected abstract isAlike(bytes: Uint8Array, first: number, second: number): boolean;
  protected abstract isFamiliar(bytes: Uint8Array, start: number, end: number): boolean;

  protected nextStart(_bytes: Uint8Array, end: number): number {
    return end;
  }

  isConfirmed(bytes: Uint8Array, start: number, end: number, isFinal: boolean, isInStep: boolean): boolean | undefined {
    if (isInStep && this.isFamiliar(bytes, start, end)) return true;
    let hasMetAlike = false;
    for (let at = end, count = 1; count <= MESSAGES_LOOKED_AT; count++) {
      at = this.nextStart(bytes, at);
      const length = at < bytes.length ? this.lengthAt(bytes, at, bytes.length) : NEEDS_MORE;
      if (length === NEEDS_MORE || at + length > bytes.length)
        return isFinal
          ? hasMetAlike || (this.nextStart(bytes, end) === bytes.length && this.isFamiliar(bytes, start, end))
          : undefined;
      if (length < 0 || !this.isIntact(bytes, at, at + length)) return false;
      hasMetAlike ||= this.isAlike(bytes, start, at);
      if (hasMetAlike && count >= 2) return true;
      at += length;
    }
    return false;
  }
}

class BackToBack extends Undelimited {
  readonly firstBytes = this.codec.firstBytes;
  private readonly hasBegunMessage = new Uint8Array(256);

  lengthAt(bytes: Uint8Array, at: number, end: number): number {
    const length = this.codec.lengthAt!(bytes, at, Math.min(end, at + LONGEST_MESSAGE));
    return length === NEEDS_MORE && end - at >= LONGEST_MESSAGE ? NOT_A_FRAME : length;
  }

  isIntact(): boolean {
    return true;
  }

  /** A sketch may call println after each message. */
  protected override nextStart(bytes: Uint8Array, end: number): number {
    return afterLineEnd(bytes, end);
  }

  protected isAlike(bytes: Uint8Array, first: number, second: number): boolean {
    return this.codec.isAlike!(bytes, first, second);
  }

  /** A stray byte can pass for an array, and take the next messages for its elements. */
  protected isFamiliar(bytes: Uint8Array, start: number, end: number): boolean {
    return this.hasBegunMessage[bytes[start]!] === 1 || this.codec.isSelfEvident!(bytes, start, end);
  }

  protected unpack(bytes: Uint8Array, start: number, end: number, spans?: FieldSpan[]): void {
    if (!spans) this.hasBegunMessage[bytes[start]!] = 1;
    this.codec.read(bytes, start, end, this.row, spans);
  }
}

const afterLength = (bytes: Uint8Array, at: number): number => at + (bytes[at]! < 0x80 ? 1 : 2);

class LengthPrefixed extends Undelimited {
  readonly firstBytes = undefined;
  private readonly mayBegin = byteTable(this.codec.firstBytes);

  skipTo(bytes: Uint8Array, from: number, limit: number): number {
    let at = from;
    while (at + 2 < limit && bytes[at] !== 0 && bytes[at] !== LF && !this.mayBegin[bytes[afterLength(bytes, at)]!])
      at++;
    return at;
  }

  lengthAt(bytes: Uint8Array, at: number, end: number): number {
    const start = afterLength(bytes, at);
    if (start > end) return NEEDS_MORE;
    const size = start === at + 1 ? bytes[at]! : (bytes[at]! & 0x7f) | (bytes[at + 1]! << 7);
    if (size > LONGEST_MESSAGE || (size === 0 && bytes[at] !== 0)) return NOT_A_FRAME;
    if (size === 0) return 1;
    return start === end ? NEEDS_MORE : this.mayBegin[bytes[start]!] ? start - at + size : NOT_A_FRAME;
  }

  isIntact(bytes: Uint8Array, start: number, end: number): boolean {
    return this.codec.isMessage(bytes, afterLength(bytes, start), end);
  }

  protected isFamiliar(): boolean {
    return true;
  }

  /** A run of zeros is no stream of empty messages. */
  protected isAlike(bytes: Uint8Array, first: number, second: number): boolean {
    return bytes[second] !== 0 && (bytes[first] !== 0 || second === first + 1);
  }

  protected unpack(bytes: Uint8Array, start: number, end: number, spans?: FieldSpan[]): void {
    this.codec.read(bytes, afterLength(bytes, start), end, this.row, spans);
  }
}

class Stuffed extends Packets {
  readonly firstBytes = undefined;
  readonly isDelimited = true;
  private readonly message = new Uint8Array(2 * LONGEST_MESSAGE);
  private size = 0;

  constructor(
    codec: Codec,
    private readonly stuffing: Stuffing,
    private readonly delimiter: number,
  ) {
    super(codec);
  }

  /** Senders may put a delimiter before a frame too. */
  lengthAt(bytes: Uint8Array, at: number, end: number): number {
    const limit = Math.min(end, at + this.message.length);
    let first = at;
    while (first < limit && bytes[first] === this.delimiter) first++;
    const last = indexIn(bytes, this.delimiter, first, limit);
    return last < limit ? last + 1 - at : limit - at < this.message.length ? NEEDS_MORE : limit - at;
  }

  isIntact(bytes: Uint8Array, start: number, end: number): boolean {
    let first = start;
    while (first < end && bytes[first] === this.delimiter) first++;
    if (first === end || bytes[end - 1] !== this.delimiter) return false;
    this.size = this.stuffing.unstuff(bytes, first, end - 1, this.message);
    return this.size !== MALFORMED && this.codec.isMessage(this.message, 0, this.size);
  }

  /** Takes the message that `isIntact` has just unstuffed. Stuffing moves bytes, so each value is shown for the whole frame. */
  protected unpack(_bytes: Uint8Array, start: number, end: number, spans?: FieldSpan[]): void {
    this.codec.read(this.message, 0, this.size, this.row, spans);
    if (spans) for (const part of spans) Object.assign(part, { start, end });
  }
}

export function framed(codec: Codec, framing: Framing): FrameFormat {
  switch (framing) {
    case 'back to back':
      return new BackToBack(codec);
    case 'varint length':
      return new LengthPrefixed(codec);
    case 'COBS':
      return new Stuffed(codec, COBS, 0);
    case 'SLIP':
      return new Stuffed(codec, SLIP, SLIP_END);
  }
}
