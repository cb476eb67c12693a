// Reading the text inside frames without making strings.
import { CR, LF } from '../../bytes';
import { textOf } from '../../text';
import type { FieldSpan } from '../decoder';
import { isDigit, MINUS, PLUS, POINT, POWERS_OF_TEN, ZERO } from '../text/numberBytes';

export const TAB = 0x09;
const MOST_EXACT_DIGITS = 15;
const NUMBER = /^ *[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|0x[\da-f]+) *$/i;

export const isPrintable = (byte: number): boolean => (byte - 0x20) >>> 0 < 0x5f;
export const isCapital = (byte: number): boolean => (byte - 0x41) >>> 0 < 26;
export const isLetter = (byte: number): boolean => isCapital(byte & ~0x20);
export const textAt = (bytes: Uint8Array, start: number, end: number): string => textOf(bytes.subarray(start, end));

/** The value of a hex digit, or -1. */
export const hexDigit = (byte: number): number =>
  isDigit(byte) ? byte - ZERO : ((byte | 0x20) - 0x61) >>> 0 < 6 ? (byte | 0x20) - 0x57 : -1;

/** NaN for anything but a finite number. */
export function numberOf(text: string): number {
  const value = NUMBER.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** As `numberOf`, and quick for a plain decimal. */
export function numberAt(bytes: Uint8Array, start: number, end: number): number {
  const sign = bytes[start];
  let digits = 0;
  let count = 0;
  let fraction = end;
  for (let at = sign === MINUS || sign === PLUS ? start + 1 : start; at < end; at++) {
    const byte = bytes[at]!;
    if (isDigit(byte) && count++ < MOST_EXACT_DIGITS) digits = digits * 10 + (byte - ZERO);
    else if (byte === POINT && fraction === end) fraction = at + 1;
    else return numberOf(textAt(bytes, start, end));
  }
  return count === 0 ? NaN : (sign === MINUS ? -digits : digits) / POWERS_OF_TEN[end - fraction]!;
}

export const twoDigitsAt = (bytes: Uint8Array, at: number): number =>
  isDigit(bytes[at]!) && isDigit(bytes[at + 1]!) ? (bytes[at]! - ZERO) * 10 + (bytes[at + 1]! - ZERO) : NaN;

/** Has 1 at each of the bytes. */
export function byteTable(members: readonly number[]): Uint8Array {
  const table = new Uint8Array(256);
  for (const byte of members) table[byte] = 1;
  return table;
}

/** The first `byte` in [start, end), or `end`. */
export function indexIn(bytes: Uint8Array, byte: number, start: number, end: number): number {
  let at = start;
  while (at < end && bytes[at] !== byte) at++;
  return at;
}

export function span(start: number, end: number, name: string, value: number | string, unit = ''): FieldSpan {
  return { start, end, name, value: Number.isNaN(value) ? 'none' : `${value} ${unit}`.trim() };
}

export function afterLineEnd(bytes: Uint8Array, from: number): number {
  const at = bytes[from] === CR ? from + 1 : from;
  return bytes[at] === LF ? at + 1 : at;
}
