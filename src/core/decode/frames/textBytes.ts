// Tells text for people from the bytes of frames.
import { LF } from '../../bytes';
import { textOf } from '../../text';

/** Fewer printable bytes are more likely a coincidence. */
export const SHORTEST_TEXT = 6;
/** Longer, because a damaged frame may end in CR LF by design. */
export const SHORTEST_LINE_AFTER_JUNK = 9;

export const isTextByte = (byte: number): boolean =>
  (byte >= 0x20 && byte < 0x7f) || byte === 0x09 || byte === LF || byte === 0x0d || byte === 0x1b;

const mayBeText = (byte: number): boolean => byte >= 0x80 || isTextByte(byte);

/** UTF-8 is text too, but only where it is valid. */
export const isText = (bytes: Uint8Array): boolean => bytes.every(mayBeText) && !textOf(bytes).includes('\uFFFD');

export const isTextLine = (bytes: Uint8Array): boolean => bytes.at(-1) === LF && isText(bytes);

/** One line of ASCII with its line feed, which does not begin with a blank. */
export function isPlainLine(bytes: Uint8Array): boolean {
  let at = 0;
  while (at < bytes.length && bytes[at] !== LF && isTextByte(bytes[at]!)) at++;
  return at === bytes.length - 1 && bytes[at] === LF && bytes[0]! > 0x20;
}

/** The end of the line of text that begins at `start`, or `start` if none does. */
export function firstLineEnd(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && bytes[at] !== LF && mayBeText(bytes[at]!)) at++;
  return at < end && bytes[at] === LF && isText(bytes.subarray(start, at)) ? at + 1 : start;
}

/** Where the text that ends a gap begins: 0 if it is all text, and its length if none is. */
export function textStart(gap: Uint8Array): number {
  let start = gap.length;
  while (start > 0 && isTextByte(gap[start - 1]!)) start--;
  const isLine = gap.at(-1) === LF;
  if (start === 0) return isLine || gap.length >= SHORTEST_TEXT || gap.every((byte) => byte <= 0x20) ? 0 : gap.length;
  if (isLine && gap.length >= SHORTEST_TEXT && gap[start - 1]! >= 0x80 && isText(gap)) return 0;
  return isLine && gap.length - start >= SHORTEST_LINE_AFTER_JUNK ? start : gap.length;
}
