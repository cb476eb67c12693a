export const bytesOfHex = (hex = ''): Uint8Array =>
  Uint8Array.from(hex.match(/[\da-f]{2}/gi) ?? [], (pair) => parseInt(pair, 16));

/** Of up to four bytes. */
export function unsignedAt(bytes: Uint8Array, at: number, size: number, isLittle: boolean): number {
  let value = 0;
  for (let i = 0; i < size; i++) value = (value << 8) | bytes[isLittle ? at + size - 1 - i : at + i]!;
  return value >>> 0;
}

/** Whether the bytes from `at` agree with the pattern, as far as there are any before `end`. */
export function beginsLike(bytes: Uint8Array, at: number, end: number, pattern: Uint8Array): boolean {
  for (let i = 0; i < pattern.length && at + i < end; i++) if (bytes[at + i] !== pattern[i]) return false;
  return true;
}

/** Whether all of the pattern is at `at`, before `end`. */
export const hasWholeAt = (bytes: Uint8Array, at: number, end: number, pattern: Uint8Array): boolean =>
  at + pattern.length <= end && beginsLike(bytes, at, end, pattern);
