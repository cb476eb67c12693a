import { ByteQueue } from '../byteQueue';
import type { Arrival } from '../decoder';
import type { Proof, Signature } from './signatures';
import { createSignatures } from './signatures';

/** More than any proof spans. */
export const KEPT_BYTES = 16_384;

const [FIRST, SECOND] = [1, 2];

/** Its places are in the stream. */
export interface Sighting extends Proof {
  signature: Signature;
}

interface Read extends Omit<Arrival, 'bytes'> {
  length: number;
}

/** Some bytes of a read, which stand at `start` in the stream, with their share of its time. */
function shareOf({ offset, length, fromS, toS }: Read, bytes: Uint8Array, start: number): Arrival {
  const timeAt = (position: number): number => fromS + ((toS - fromS) * (position - offset)) / length;
  return { bytes, offset: start, fromS: timeAt(start), toS: timeAt(start + bytes.length) };
}

/** The part [start, end) of a read, by places in the stream. */
export function partOf(arrival: Arrival, start: number, end = Infinity): Arrival {
  const { bytes, offset } = arrival;
  return shareOf({ ...arrival, length: bytes.length }, bytes.subarray(start - offset, end - offset), start);
}

/** Watches a stream for the first proof of a protocol, and keeps the latest bytes so that they can be decoded again. */
export class Sniffer {
  private readonly byTrigger = Array.from({ length: 256 }, (): Signature[] => []);
  /** By two bytes, the second as the high one: which of them may be a trigger. */
  private readonly isSuspect = new Uint8Array(256 * 256);
  private readonly history = new ByteQueue();
  private reads: Read[] = [];
  /** Triggers that need more bytes. They do not hold up later ones. */
  private undecided: number[] = [];
  private first: Sighting | undefined;

  constructor() {
    for (const signature of createSignatures())
      for (const byte of signature.triggers) {
        this.byTrigger[byte]!.push(signature);
        for (let other = 0; other < 256; other++) {
          if (signature.mayFollow?.(other) ?? true) this.isSuspect[(byte << 8) | other]! |= SECOND;
          if (signature.mayPrecede?.(other, byte) ?? true) this.isSuspect[(other << 8) | byte]! |= FIRST;
        }
      }
  }

  /** Returns the proof that ends first, which does not depend on how the stream is split. */
  watch({ bytes: read, offset, fromS, toS }: Arrival): Sighting | undefined {
    const { history, undecided } = this;
    if (history.length > 4 * KEPT_BYTES) this.forgetOldBytes();
    const from = history.length;
    history.add(read, offset);
    this.reads.push({ offset, length: read.length, fromS, toS });
    const { bytes } = history;
    if (undecided.length > 0) this.undecided = [];
    for (const position of undecided) this.judge(bytes, position - history.offset);
    for (let at = from; at < bytes.length && !(this.first && history.offset + at >= this.first.end);) {
      at = this.afterPlainText(at);
      for (const end = Math.min(at + 8, bytes.length); at < end; at++)
        if (this.suspects(bytes, at, FIRST) && this.suspects(bytes, at - 1, SECOND)) this.judge(bytes, at);
    }
    return this.first;
  }

  /** A file's only frame may lack its line end. */
  finish(): Sighting | undefined {
    const { bytes, offset } = this.history;
    for (const position of this.undecided.splice(0)) this.judge(bytes, position - offset, true);
    return this.first;
  }

  /** The bytes [start, end) as they arrived. */
  *replay(start: number, end: number): Generator<Arrival> {
    const { bytes, offset: base } = this.history;
    for (const read of this.reads) {
      const [from, to] = [Math.max(start, read.offset), Math.min(end, read.offset + read.length)];
      if (from < to) yield shareOf(read, bytes.subarray(from - base, to - base), from);
    }
  }

  restart(): void {
    this.history.drop(this.history.length);
    this.reads = [];
    this.undecided = [];
    this.first = undefined;
  }

  /** Every byte of text passes through here, so it takes eight at a time. */
  private afterPlainText(from: number): number {
    const { isSuspect } = this;
    const { view, length } = this.history;
    const last = length - 8;
    let at = from;
    for (; at <= last; at += 8) {
      const low = view.getInt32(at, true);
      const high = view.getInt32(at + 4, true);
      if (isSuspect[low & 0xffff]! | isSuspect[low >>> 16]! | isSuspect[high & 0xffff]! | isSuspect[high >>> 16]!)
        break;
    }
    return at;
  }

  private suspects(bytes: Uint8Array, at: number, which: number): boolean {
    return at < 0 || at + 1 >= bytes.length || (this.isSuspect[bytes[at]! | (bytes[at + 1]! << 8)]! & which) !== 0;
  }

  private judge(bytes: Uint8Array, at: number, isFinal = false): void {
    const { offset } = this.history;
    for (const signature of this.byTrigger[bytes[at]!]!) {
      if (at + 1 < bytes.length && signature.mayPrecede?.(bytes[at + 1]!, bytes[at]!) === false) continue;
      const verdict = signature.judge(bytes, at, isFinal);
      if (verdict === 'undecided') {
        if (this.undecided.at(-1) !== offset + at) this.undecided.push(offset + at);
      } else if (verdict && offset + verdict.end < (this.first?.end ?? Infinity))
        this.first = { signature, start: offset + verdict.start, end: offset + verdict.end };
    }
  }

  private forgetOldBytes(): void {
    const { history } = this;
    history.drop(history.length - KEPT_BYTES);
    this.reads = this.reads.filter(({ offset, length }) => offset + length > history.offset);
  }
}
