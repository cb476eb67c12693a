// How the HID and microphone links put what is not a stream into one: a mark, a kind, a 32-bit length and a body.
import { viewOf } from '../../bytes';
import type { FieldSpan } from '../decoder';
import type { FrameFormat, Unplotted } from '../frames/frameFormat';
import { FALSE_LENGTH, NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import type { MessageWriter } from '../messageWriter';
import { span } from '../protocols/ascii';
import { unsignedAt } from '../binary/bytes';

const MARK = 0xf5;
export const RECORD_KINDS = { audio: 0x41, descriptor: 0x44, report: 0x52 };
export const HEAD_BYTES = 6;
const LONGEST_BODY = 2 ** 20;

export function recordOf(kind: keyof typeof RECORD_KINDS, ...parts: ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const record = new Uint8Array(HEAD_BYTES + length);
  record.set([MARK, RECORD_KINDS[kind]]);
  viewOf(record).setUint32(2, length, true);
  parts.reduce((at, part) => (record.set(part, at), at + part.length), HEAD_BYTES);
  return record;
}

export abstract class RecordFormat implements FrameFormat {
  abstract readonly name: string;
  readonly firstBytes = [MARK];
  readonly hasChecksum = false;

  constructor(private readonly kinds: number[]) {}

  lengthAt(bytes: Uint8Array, at: number, end: number): number {
    if (at + 1 < end && !this.kinds.includes(bytes[at + 1]!)) return NOT_A_FRAME;
    if (at + HEAD_BYTES > end) return NEEDS_MORE;
    const length = unsignedAt(bytes, at + 2, 4, true);
    return length > LONGEST_BODY ? FALSE_LENGTH : HEAD_BYTES + length;
  }

  isIntact(): boolean {
    return true;
  }

  abstract read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string | Unplotted;

  explain(frame: Uint8Array): FieldSpan[] {
    return frame.length < HEAD_BYTES ? [] : [span(0, HEAD_BYTES, 'length', frame.length - HEAD_BYTES)];
  }
}
