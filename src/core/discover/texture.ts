// What bytes look like before any framing is known: text, noise, or a signal read at the wrong rate.
import { LF } from '../bytes';
import { firstLineEnd, isTextByte } from '../decode/frames/textBytes';
import { textOf } from '../text';
import { kindsIn, sumOf, tally } from './cut';

const SHORTEST_LINE = 4;
const LONGEST_LINE = 256;
const SHORTEST_LOG = 256;

/** Where the line of text that starts at `at` ends, or `at` if none starts there. */
export function endOfLine(bytes: Uint8Array, at: number): number {
  const end = firstLineEnd(bytes, at, Math.min(bytes.length, at + LONGEST_LINE));
  return end - at >= SHORTEST_LINE ? end : at;
}

/** Leaves out long runs of lines, such as a device prints before its first frame. */
export function withoutLogs(bytes: Uint8Array): Uint8Array {
  const isKept = new Uint8Array(bytes.length).fill(1);
  for (let start = 0, end = 0; start < bytes.length; start = ++end) {
    while (end < bytes.length && isTextByte(bytes[end]!)) end++;
    if (end - start < SHORTEST_LOG) continue;
    // The first line stays, since it may begin with the end of a frame.
    const run = bytes.subarray(start, end);
    isKept.fill(0, start + run.indexOf(LF) + 1, start + run.lastIndexOf(LF) + 1);
  }
  return bytes.filter((_, at) => isKept[at]);
}

/** The share of the bytes that are readable UTF-8. */
export function readableShare(bytes: Uint8Array): number {
  const text = textOf(bytes);
  // Only the ends can hold part of a character, and that is no fault of the bytes.
  const unreadable = text.replace(/^\uFFFD{1,3}|\uFFFD$/g, '').match(/\uFFFD|(?![\t\n\r])\p{C}(?!\[[\d;?]*[A-Za-z])/gu);
  return 1 - (unreadable?.length ?? 0) / Math.max(1, bytes.length);
}

/** In bits a byte, from 0 to 8. */
export const entropyOf = (values: Iterable<number> & { length: number }): number =>
  -sumOf(tally(values).map(([, count]) => (count / values.length) * Math.log2(count / values.length)));

export function bitsSetIn(value: number): number {
  let count = 0;
  for (let rest = value; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** A receiver that runs too fast sees each bit twice or more, so that hardly any byte has a bit unlike both its neighbours. */
export function isStretched(bytes: Uint8Array): boolean {
  const withLoneBit = bytes.filter((byte) => ((byte ^ (byte >> 1)) & (byte ^ (byte << 1)) & 0x7e) !== 0);
  return withLoneBit.length < 0.04 * bytes.length;
}

/** A number moves by small steps that carry through several bits, and passes through consecutive values. */
function countsOrDrifts(column: number[]): boolean {
  const changes = column.slice(1).flatMap((byte, i) => (byte === column[i] ? [] : [[column[i]!, byte] as const]));
  const carries = changes.filter(([before, byte]) => {
    const step = Math.abs(((byte - before) << 24) >> 24);
    return step <= 20 && bitsSetIn(byte ^ before) > bitsSetIn(step);
  });
  const seen = new Set(column);
  return (
    carries.length >= Math.max(3, 0.2 * changes.length + Math.sqrt(changes.length) / 2) &&
    [...seen].some((value) => [1, 2, 3, 4].every((step) => seen.has((value + step) & 0xff)))
  );
}

/** The low byte of a lively number takes any value, with each bit as likely as not to equal its neighbour. */
function isEven(column: number[]): boolean {
  const { length } = column;
  const isFair = (bitOf: (byte: number) => number): boolean =>
    Math.abs(sumOf(column.map((byte) => bitOf(byte) & 1)) - length / 2) < 1.3 * Math.sqrt(length);
  return (
    new Set(column).size >= 0.88 * 256 * (1 - Math.exp(-length / 256)) &&
    [0, 1, 2, 3, 4, 5, 6, 7].every(
      (bit) => isFair((byte) => byte >> bit) && isFair((byte) => (byte ^ (byte >> 1)) >> bit),
    )
  );
}

/**
 * The share of the lively bytes of a frame that behave as parts of numbers do. A wrong baud rate can keep a stream's rhythm, but it
 * moves, repeats and drops bits, and so destroys this.
 */
export function numberShare(frames: Uint8Array[], typeOffset: number | undefined): number {
  const columns = kindsIn(frames.slice(0, 400), typeOffset)
    .slice(0, 4)
    .flatMap((alike) =>
      Array.from({ length: Math.min(alike[0]!.length, 64) }, (_, at) => alike.map((frame) => frame[at]!)),
    )
    .filter((column) => column.length >= 6 && new Set(column).size > 4);
  return columns.filter((column) => countsOrDrifts(column) || isEven(column)).length / Math.max(1, columns.length);
}
