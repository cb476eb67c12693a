import { hexOf } from '../../text';
import { crcOf, CRCS } from '../binary/checksum';
import type { FieldSpan } from '../decoder';
import type { FrameFormat } from '../frames/frameFormat';
import { NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import { span } from './ascii';

const HEADER = 3;
const CRC_BYTES = 3;
const crc24q = crcOf(CRCS['CRC-24/LTE-A']!);

const numberAt = (bytes: Uint8Array, start: number, end: number): number =>
  end - start < HEADER + 2 + CRC_BYTES ? 0 : (bytes[start + HEADER]! << 4) | (bytes[start + HEADER + 1]! >> 4);

/** RTCM 3 corrections. They are checked and counted, and have nothing to plot. */
export class Rtcm implements FrameFormat {
  readonly name = 'RTCM 3';
  readonly firstBytes = [0xd3];
  readonly hasChecksum = true;
  private readonly reasons: Record<number, string> = {};

  lengthAt(bytes: Uint8Array, at: number, end: number): number {
    if (at + 1 < end && bytes[at + 1]! > 3) return NOT_A_FRAME;
    return at + HEADER > end ? NEEDS_MORE : HEADER + ((bytes[at + 1]! << 8) | bytes[at + 2]!) + CRC_BYTES;
  }

  isIntact(bytes: Uint8Array, start: number, end: number): boolean {
    return crc24q(bytes, start, end) === 0;
  }

  read(bytes: Uint8Array, start: number, end: number): string {
    const number = numberAt(bytes, start, end);
    return (this.reasons[number] ??= `Type ${number} (no readings)`);
  }

  explain(frame: Uint8Array): FieldSpan[] {
    const end = frame.length - CRC_BYTES;
    if (end < HEADER + 2) return [];
    return [
      span(0, 1, 'preamble', 'd3'),
      span(1, HEADER, 'length', end - HEADER, 'bytes'),
      span(HEADER, HEADER + 2, 'type', numberAt(frame, 0, frame.length)),
      span(end, frame.length, 'CRC', hexOf(frame.subarray(end))),
    ];
  }
}
