import { LIMITS } from '../../limits';
import { textOf } from '../../text';
import { SPACE } from '../text/numberBytes';
import { endsLine } from '../text/template';

export const QUOTE = 0x22;
export const TAB = 0x09;
/** A quoted cell goes on in bytes that have not arrived. */
export const INCOMPLETE = -1;

/** Finds where cells begin and end, with RFC 4180 quoting. Its bytes must end in a line end, which stops every loop. */
export class CellScanner {
  /** The last cell's content is [from, to), without padding or quotes. */
  from = 0;
  to = 0;
  /** No more bytes will come, so an open quote will not be closed. */
  isFinal = false;

  /** A space as the separator stands for any run of spaces and tabs. */
  constructor(readonly separator: number) {}

  /** Returns where the cell's separator or line end is. `rowStart` bounds how far a quote can reach. */
  scan(bytes: Uint8Array, start: number, rowStart: number): number {
    const at = this.skipPadding(bytes, start);
    if (bytes[at] === QUOTE) {
      const reach = rowStart + LIMITS.lineBytes;
      const stop = Math.min(bytes.length, reach);
      let close = at + 1;
      while (close < stop && (bytes[close] !== QUOTE || bytes[close + 1] === QUOTE))
        close += bytes[close] === QUOTE ? 2 : 1;
      if (close >= stop && stop < reach && !this.isFinal) return INCOMPLETE;
      const end = close < stop ? this.endAfter(bytes, close + 1) : -1;
      if (end >= 0) {
        this.from = at + 1;
        this.to = close;
        return end;
      }
      // A stray quote is only a character, or it would swallow the rows after it.
    }
    const { separator } = this;
    let end = at;
    for (let byte = bytes[end]!; byte !== separator; byte = bytes[++end]!)
      if (byte < SPACE && (endsLine(byte) || (byte === TAB && separator === SPACE))) break;
    this.from = at;
    for (this.to = end; this.to > at && bytes[this.to - 1]! <= SPACE;) this.to--;
    return separator === SPACE ? this.endAfter(bytes, end) : end;
  }

  /** Where the cell ends if only padding follows `at`, or else -1. */
  endAfter(bytes: Uint8Array, at: number): number {
    const end = this.skipPadding(bytes, at);
    if (bytes[end] === this.separator || endsLine(bytes[end]!)) return end;
    return this.separator === SPACE && end > at ? end - 1 : -1;
  }

  skipPadding(bytes: Uint8Array, start: number): number {
    let at = start;
    while (bytes[at] === SPACE || (bytes[at] === TAB && this.separator !== TAB)) at++;
    return at;
  }

  /** The cells of the row at `start` as text, and where it ends. For the few rows that are not plain data. */
  split(bytes: Uint8Array, start: number): { texts: string[]; quoted: boolean[]; end: number } | undefined {
    const texts = [];
    const quoted = [];
    let lineEnd = start;
    while (!endsLine(bytes[lineEnd]!)) lineEnd++;
    // Decoding costs by the call, so a line of ASCII is decoded once and sliced.
    const line = textOf(bytes.subarray(start, lineEnd));
    const isPlain = !/["\u0080-\uFFFF]/.test(line);
    for (let at = start; ; at++) {
      at = this.scan(bytes, at, start);
      if (at === INCOMPLETE) return undefined;
      texts.push(isPlain ? line.slice(this.from - start, this.to - start) : cellText(bytes, this.from, this.to));
      quoted.push(bytes[this.from - 1] === QUOTE);
      if (endsLine(bytes[at]!)) return { texts, quoted, end: at };
    }
  }
}

export function cellText(bytes: Uint8Array, from: number, to: number): string {
  const text = textOf(bytes.subarray(from, to));
  // Files that were joined have a byte order mark at each joint.
  return bytes[from - 1] === QUOTE ? text.replaceAll('""', '"') : text.replace(/^\uFEFF/, '');
}
