import { CR, LF, viewOf } from '../../bytes';
import type { FieldSpan } from '../decoder';
import type { FrameFormat, Unplotted } from '../frames/frameFormat';
import { CUT_OPENING, NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import type { MessageWriter } from '../messageWriter';
import { Shape } from '../messageWriter';
import { isPrintable, span } from './ascii';
import { LatestView, scalarAt } from '../frames/scalars';

export const TAIL_BYTES = 4;
/** 128 channels and the tail. */
export const LONGEST_FRAME = 516;

const DAMAGED: Unplotted = { fate: 'rejected', reason: 'Its length differs from that of the frames around it.' };

/** The tail is infinity as a float: 00 00 80 7f. */
export const isTailAt = (bytes: Uint8Array, at: number): boolean =>
  bytes[at + 3] === 0x7f && bytes[at + 2] === 0x80 && bytes[at + 1] === 0 && bytes[at] === 0;

/** Up to and with the next tail. A stretch with none is given in pieces that cannot reach into a frame. */
function stretchAt(bytes: Uint8Array, at: number, end: number): number {
  const limit = Math.min(end, at + 2 * LONGEST_FRAME) - TAIL_BYTES;
  for (let next = at; next <= limit; next++) if (isTailAt(bytes, next)) return next + TAIL_BYTES - at;
  return end - at < 2 * LONGEST_FRAME ? NEEDS_MORE : LONGEST_FRAME - 1;
}

/** VOFA+ JustFloat. It has no checksum, so a frame counts only if it is as long as the one before it or after it. */
export class JustFloat implements FrameFormat {
  readonly name = 'JustFloat';
  readonly firstBytes = undefined;
  readonly hasChecksum = false;
  private readonly view = new LatestView();
  private shape = new Shape([]);
  private frameBytes = -1;
  private isFirst = true;

  constructor(private readonly names: string[] = []) {}

  lengthAt(bytes: Uint8Array, at: number, end: number, isFinal = false): number {
    const length = stretchAt(bytes, at, end);
    if (length === NEEDS_MORE || length === this.frameBytes) return length;
    if (this.frameBytes > 0 && length > this.frameBytes && isLine(bytes, at, at + length - this.frameBytes))
      return NOT_A_FRAME;
    // A reading of infinity looks like the tail.
    if (length < this.frameBytes && length % 4 === 0) {
      if (at + this.frameBytes > end) return isFinal ? length : NEEDS_MORE;
      const isShorterNow =
        2 * length <= this.frameBytes && length > TAIL_BYTES && isTailAt(bytes, at + 2 * length - TAIL_BYTES);
      if (!isShorterNow && isTailAt(bytes, at + this.frameBytes - TAIL_BYTES)) return this.frameBytes;
    }
    const next = stretchAt(bytes, at + length, end);
    if (next === NEEDS_MORE) return isFinal ? length : NEEDS_MORE;
    // The port opened inside a tail.
    if (this.isFirst && length > next && length - next < TAIL_BYTES && bytes[at + length - next - 1] === 0x7f)
      return length - next;
    return next < length && isLine(bytes, at, at + length - next) ? NOT_A_FRAME : length;
  }

  isIntact(): boolean {
    return true;
  }

  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string | Unplotted {
    const length = end - start;
    const { isFirst } = this;
    this.isFirst = false;
    if (length !== this.frameBytes) {
      const isPossible = length % 4 === 0 && length > TAIL_BYTES && length <= LONGEST_FRAME;
      if (!isPossible || stretchAt(bytes, end, bytes.length) !== length) return isFirst ? CUT_OPENING : DAMAGED;
      this.frameBytes = length;
      this.shape = new Shape(Array.from({ length: length / 4 - 1 }, (_, i) => ({ name: this.nameOf(i) })));
    }
    const view = this.view.of(bytes);
    const { values } = writer;
    for (let at = start, i = writer.begin(this.shape); at < end - TAIL_BYTES; at += 4)
      values[i++] = scalarAt(view, at, 'f32');
    writer.end(arrivalS, position);
    return 'Frame';
  }

  explain(frame: Uint8Array): FieldSpan[] {
    return Array.from({ length: frame.length % 4 === 0 ? frame.length / 4 : 0 }, (_, i) =>
      4 * i + TAIL_BYTES === frame.length
        ? span(4 * i, frame.length, 'tail', '00 00 80 7f')
        : span(4 * i, 4 * i + 4, this.nameOf(i), scalarAt(viewOf(frame), 4 * i, 'f32')),
    );
  }

  private nameOf(index: number): string {
    return this.names[index] || `Column ${index + 1}`;
  }
}

function isLine(bytes: Uint8Array, start: number, end: number): boolean {
  return (
    bytes[end - 1] === LF && bytes.subarray(start, end).every((byte) => isPrintable(byte) || byte === CR || byte === LF)
  );
}
