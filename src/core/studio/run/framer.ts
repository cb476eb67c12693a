import { hasAt } from '../../bytes';
import { bytesOfHex, unsignedAt } from '../../decode/binary/bytes';
import { checksumOf } from '../../decode/binary/checksum';
import { ByteQueue } from '../../decode/byteQueue';
import { LIMITS } from '../../limits';
import type { StudioSettings } from '../../project/script';
import { ROW_CODES } from '../../scripts/messages';
import { CHECKSUMS } from '../checksums';

/** A frame's payload, which is valid only during the call, or why it has none. `start` and `end` are in the stream. */
export type FrameSink = (payload: Uint8Array | number, start: number, end: number) => void;

/** Cuts a stream at its delimiters. The checksum follows the end delimiter, or without one it ends the frame. */
export class Framer {
  private readonly queue = new ByteQueue();
  private readonly opening: Uint8Array;
  private readonly closing: Uint8Array;
  /** What ends a frame. Without an end delimiter, the next one's start does. */
  private readonly boundary: Uint8Array;
  private readonly sumBytes: number;
  private readonly holds: (bytes: Uint8Array, from: number, to: number, sumAt: number) => boolean;
  /** How much of the queue is known to have no boundary. */
  private searched = 0;
  private isSkipping = false;

  constructor(
    { start, end, checksum }: StudioSettings,
    private readonly sink: FrameSink,
  ) {
    [this.opening, this.closing] = [bytesOfHex(start), bytesOfHex(end)];
    this.boundary = end ? this.closing : this.opening;
    const spec = CHECKSUMS.get(checksum ?? '');
    const sum = spec && checksumOf(spec);
    this.sumBytes = sum?.size ?? 0;
    this.holds = (bytes, from, to, sumAt) =>
      !sum || sum.compute(bytes, from, to) === unsignedAt(bytes, sumAt, sum.size, spec.byteOrder === 'little');
  }

  push(fresh: Uint8Array, freshOffset: number): void {
    const { queue, opening, closing, boundary } = this;
    if (boundary.length === 0) return this.sink(fresh, freshOffset, freshOffset + fresh.length);
    queue.add(fresh, freshOffset);
    const { bytes, offset } = queue;
    let done = 0;
    for (;;) {
      const start = find(bytes, opening, done);
      if (start < 0) {
        done = Math.max(done, bytes.length - opening.length + 1);
        break;
      }
      done = start;
      const from = start + opening.length;
      const to = find(bytes, boundary, Math.max(from, this.searched));
      const end = closing.length > 0 ? to + closing.length + this.sumBytes : to;
      this.searched = to < 0 ? bytes.length - boundary.length + 1 : to;
      if (to < 0 || end > bytes.length) break;
      const isIntact = this.release(bytes, start, to, end);
      // What was taken for a checksum may be the start of the next frame.
      done = isIntact || opening.length === 0 || closing.length === 0 ? end : end - this.sumBytes;
    }
    if (bytes.length - done > LIMITS.importedFrameBytes) {
      this.sink(ROW_CODES.tooLong, offset + done, offset + bytes.length);
      this.isSkipping = opening.length === 0;
      done = bytes.length - boundary.length + 1;
    }
    this.searched = Math.max(0, this.searched - done);
    if (done > 0) queue.drop(done);
  }

  /** At the end of a file the last frame needs no next one. After lost bytes, half a frame is no frame. */
  interrupt(why: 'damaged' | 'reopened' | 'end'): void {
    const { queue, opening, closing } = this;
    const { bytes, offset, length } = queue;
    const hasBegun = length > opening.length && hasAt(bytes, 0, opening);
    const isWhole = closing.length === 0 || (opening.length === 0 && this.sumBytes === 0);
    if (hasBegun && why === 'end' && isWhole) this.release(bytes, 0, length, length);
    else if (hasBegun) this.sink(ROW_CODES.cutOff, offset, offset + length);
    this.isSkipping = why === 'damaged' && hasBegun && opening.length === 0;
    this.searched = 0;
    queue.drop(length);
  }

  private release(bytes: Uint8Array, start: number, boundaryAt: number, end: number): boolean {
    const { queue, opening, closing, sumBytes, isSkipping } = this;
    const [from, to] = [start + opening.length, closing.length > 0 ? boundaryAt : end - sumBytes];
    this.isSkipping = false;
    if (to <= from || isSkipping) return true;
    const isIntact = this.holds(bytes, from, to, end - sumBytes);
    this.sink(isIntact ? bytes.subarray(from, to) : ROW_CODES.badChecksum, queue.offset + start, queue.offset + end);
    return isIntact;
  }
}

function find(bytes: Uint8Array, wanted: Uint8Array, from: number): number {
  if (wanted.length === 0) return from;
  let at = bytes.indexOf(wanted[0]!, from);
  while (at >= 0 && !hasAt(bytes, at, wanted)) at = bytes.indexOf(wanted[0]!, at + 1);
  return at;
}
