import { hexDigit } from '../protocols/ascii';

const HEX = Int8Array.from({ length: 256 }, (_, byte) => hexDigit(byte));

/** The frame of the line that was parsed last. One is used again and again, so that a busy bus allocates nothing. */
export class CanFrame {
  id = 0;
  isExtended = false;
  kind: 'data' | 'remote' | 'error' = 'data';
  length = 0;
  readonly data = new Uint8Array(64);
  /** An `adapter` counts milliseconds in `whole`. The others have seconds there, and a `calendar` has no zone. */
  stamp: 'none' | 'adapter' | 'seconds' | 'calendar' = 'none';
  whole = 0;
  nanos = 0;
  /** Places in the line. The bus has no name on an adapter. */
  busStart = 0;
  busEnd = 0;
  idStart = 0;
  dataStart = 0;
  dataEnd = 0;

  copy(): CanFrame {
    return Object.assign(new CanFrame(), this, { data: this.data.slice() });
  }

  /** Reads `length` bytes that stand `stride` apart. */
  readData(bytes: Uint8Array, start: number, stride: number): boolean {
    const { data, length } = this;
    let all = 0;
    for (let i = 0, at = start; i < length; i++, at += stride) {
      const byte = (HEX[bytes[at]!]! << 4) | HEX[bytes[at + 1]!]!;
      all |= data[i] = byte;
    }
    this.dataStart = start;
    this.dataEnd = length > 0 ? start + (length - 1) * stride + 2 : start;
    return all >= 0;
  }
}

/** -1 unless all are hex digits. */
export function hexAt(bytes: Uint8Array, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = HEX[bytes[at]!]!;
    if (digit < 0) return -1;
    value = value * 16 + digit;
  }
  return value;
}

export function afterHex(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && HEX[bytes[at]!]! >= 0) at++;
  return at;
}
