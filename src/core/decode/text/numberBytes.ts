import { bytesOf, textOf } from '../../text';

export const PLUS = 0x2b;
export const MINUS = 0x2d;
export const ZERO = 0x30;

/** Up to 15 digits and 10^22 are exact as doubles, so one operation on them rounds as Number() does. */
const EXACT_DIGITS = 15;
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const isDigit = (byte: number): boolean => (byte - ZERO) >>> 0 < 10;
const threeLetters = (bytes: Uint8Array, at: number): number =>
  (bytes[at]! << 16) | (bytes[at + 1]! << 8) | bytes[at + 2]! | 0x202020;
const GAP_WORDS = new Set(['nan', 'inf', 'ovf'].map((word) => threeLetters(bytesOf(word), 0)));

/**
 * Reads what a template's own loop does not: a long number, an exponent or a gap word. `start` is after the sign.
 * Writes its size to `out[index]` and returns where it ends, or -1.
 */
export function readRareNumber(
  bytes: Uint8Array,
  start: number,
  mark: number,
  out: Float64Array,
  index: number,
): number {
  let end = start;
  let mantissa = 0;
  let digits = 0;
  let power = 0;
  for (let hasPoint = false; ; end++) {
    const byte = bytes[end]!;
    if (isDigit(byte)) {
      mantissa = mantissa * 10 + (byte - ZERO);
      digits++;
      if (hasPoint) power--;
    } else if (byte === mark && !hasPoint && isDigit(bytes[end + 1]!)) hasPoint = true;
    else break;
  }
  if (digits === 0) {
    out[index] = NaN;
    return start + 3 < bytes.length && GAP_WORDS.has(threeLetters(bytes, start)) ? start + 3 : -1;
  }
  if ((bytes[end]! | 0x20) === 0x65) {
    const sign = bytes[end + 1];
    let exponent = 0;
    for (let at = end + (sign === MINUS || sign === PLUS ? 2 : 1); isDigit(bytes[at]!); end = ++at)
      exponent = exponent * 10 + (bytes[at]! - ZERO);
    power += sign === MINUS ? -exponent : exponent;
  }
  if (digits <= EXACT_DIGITS && Math.abs(power) < POWERS_OF_TEN.length) {
    out[index] = power < 0 ? mantissa / POWERS_OF_TEN[-power]! : mantissa * POWERS_OF_TEN[power]!;
  } else {
    const value = Number(textOf(bytes.subarray(start, end)).replace(',', '.'));
    out[index] = Number.isFinite(value) ? value : NaN;
  }
  return end;
}
