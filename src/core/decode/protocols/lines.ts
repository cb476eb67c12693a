import { CR, isLineEnd, LF } from '../../bytes';
import type { FieldSpan } from '../decoder';
import type { FrameFormat, Unplotted } from '../frames/frameFormat';
import { CUT_OFF, NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import type { MessageWriter } from '../messageWriter';

const LONGEST_LINE = 16_384;
const TOO_LONG: Unplotted = {
  fate: 'rejected',
  reason: `Part of a line that is longer than ${LONGEST_LINE / 1024} KiB.`,
};

/** As `FrameFormat`, for a line without its end. */
export type LineReader = Pick<FrameFormat, 'name' | 'read' | 'explain'>;

export function withoutLineEnd(bytes: Uint8Array, end: number): number {
  const beforeLf = bytes[end - 1] === LF ? end - 1 : end;
  return bytes[beforeLf - 1] === CR ? beforeLf - 1 : beforeLf;
}

/** Makes a frame of each line. A CR does not wait for its LF, since some instruments send none. */
export class Lines implements FrameFormat {
  readonly name: string;
  readonly firstBytes = undefined;
  readonly hasChecksum = false;
  private isInLongLine = false;

  /** A file's last line needs no line end. On a port, such a line was cut off. */
  constructor(
    private readonly reader: LineReader,
    private readonly isFile: boolean,
  ) {
    this.name = reader.name;
  }

  lengthAt(bytes: Uint8Array, at: number, end: number, isFinal = false): number {
    if (isLineEnd(bytes[at]) && !this.isInLongLine) return NOT_A_FRAME;
    const limit = Math.min(end, at + LONGEST_LINE);
    for (let next = at; next < limit; next++) {
      const byte = bytes[next]!;
      if (byte <= CR && isLineEnd(byte))
        return next + (byte === CR && next + 1 < end && bytes[next + 1] === LF ? 2 : 1) - at;
    }
    return limit - at < LONGEST_LINE && !isFinal ? NEEDS_MORE : limit - at;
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
    const textEnd = withoutLineEnd(bytes, end);
    const wasInLongLine = this.isInLongLine;
    this.isInLongLine = textEnd - start === LONGEST_LINE;
    if (textEnd === end && !this.isInLongLine && !this.isFile) return CUT_OFF;
    return wasInLongLine || this.isInLongLine
      ? TOO_LONG
      : this.reader.read(bytes, start, textEnd, writer, arrivalS, position);
  }

  explain(frame: Uint8Array): FieldSpan[] {
    return this.reader.explain(frame.subarray(0, withoutLineEnd(frame, frame.length)));
  }
}
