import { MINUS, PLUS, POWERS_OF_TEN, readNumber, SHORT_NUMBER, SPACE } from '../text/numberBytes';
import { endsLine } from '../text/template';
import { CellScanner, INCOMPLETE, QUOTE } from './cellScanner';

/** An empty cell. No number reads as this, because infinities are gaps. */
export const EMPTY = Infinity;
/** For a column whose cells are only to be located. */
export const NOT_NUMBERS = -1;

/** Takes a row from bytes to numbers. Cells that are not plain numbers are only located, and listed as odd. */
export class RowReader {
  readonly scanner: CellScanner;
  /** Each column's decimal mark, or NOT_NUMBERS. */
  readonly marks: Int16Array;
  /** The odd cells' columns, and by column where their content is. */
  readonly odd: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** Where the last row began. */
  start = 0;
  oddCount = 0;
  cellCount = 0;
  emptyCount = 0;
  /** There was something beyond the last column. */
  hasExtra = false;
  /** An odd cell was quoted, so the row may span lines. */
  hasQuotes = false;
  /** Whether a column's last number was too long for the quick loop, which would then only be read twice. */
  private readonly isLong: Uint8Array;

  constructor(separator: number, width: number) {
    this.scanner = new CellScanner(separator);
    this.marks = new Int16Array(width);
    this.isLong = new Uint8Array(width);
    this.odd = new Int32Array(width);
    this.starts = new Int32Array(width);
    this.ends = new Int32Array(width);
  }

  isOdd(column: number): boolean {
    for (let i = 0; i < this.oddCount; i++) if (this.odd[i] === column) return true;
    return false;
  }

  /** Writes a value for each column to `out` from `first` on, and returns where the row ends, or INCOMPLETE. */
  read(bytes: Uint8Array, start: number, out: Float64Array, first: number): number {
    const { marks, isLong } = this;
    const { separator } = this.scanner;
    const width = marks.length;
    this.start = start;
    this.oddCount = this.emptyCount = 0;
    this.hasExtra = this.hasQuotes = false;
    let at = start;
    let column = 0;
    for (; ; at = (at + 1) | 0) {
      const cellStart = at;
      const mark = column < width ? marks[column]! : NOT_NUMBERS;
      let isRead = false;
      if (mark !== NOT_NUMBERS) {
        let byte = bytes[at]!;
        let sign = 1;
        let isQuoted = false;
        if (byte < 0x30) {
          while (byte === SPACE) byte = bytes[++at]!;
          if ((isQuoted = byte === QUOTE)) byte = bytes[++at]!;
          if (byte === MINUS) sign = -1;
          if (byte === MINUS || byte === PLUS) byte = bytes[(at = (at + 1) | 0)]!;
        }
        // Outside quotes, a comma that parts cells is no decimal mark.
        const ownMark = mark === separator && !isQuoted ? NOT_NUMBERS : mark;
        const from = at;
        let digits = 0;
        let power = 0;
        if (isLong[column] === 0) {
          for (; (byte - 0x30) >>> 0 < 10; byte = bytes[(at = (at + 1) | 0)]!)
            digits = (Math.imul(digits, 10) + byte - 0x30) | 0;
          if (byte === ownMark) {
            const fraction = (at + 1) | 0;
            for (byte = bytes[(at = fraction)]!; (byte - 0x30) >>> 0 < 10; byte = bytes[(at = (at + 1) | 0)]!)
              digits = (Math.imul(digits, 10) + byte - 0x30) | 0;
            power = (at - fraction) | 0;
            if (power === 0) at = from;
          }
        }
        if (at !== from && ((at - from) | 0) <= SHORT_NUMBER && (byte | 0x20) !== 0x65) {
          out[first + column] = (digits / POWERS_OF_TEN[power]!) * sign;
        } else if (at !== from || byte >= 0x30 || byte === ownMark) {
          at = readNumber(bytes, from, ownMark, out, first + column);
          out[first + column]! *= sign;
          isLong[column] = at - from > SHORT_NUMBER ? 1 : 0;
        } else if (at === cellStart && (byte === separator || endsLine(byte))) {
          out[first + column] = EMPTY;
          this.emptyCount++;
        } else at = -1;
        if (isQuoted && at >= 0) at = bytes[at] === QUOTE ? at + 1 : -1;
        if (at >= 0 && (bytes[at] !== separator || separator === SPACE) && !endsLine(bytes[at]!))
          at = this.scanner.endAfter(bytes, at);
        isRead = at >= 0;
      }
      if (!isRead) at = this.locate(bytes, cellStart, column, out, first);
      if (at === INCOMPLETE) return at;
      column = (column + 1) | 0;
      if (bytes[at] !== separator && endsLine(bytes[at]!)) break;
    }
    this.cellCount = column;
    for (; column < width; column++) out[first + column] = EMPTY;
    return at;
  }

  private locate(bytes: Uint8Array, at: number, column: number, out: Float64Array, first: number): number {
    const { scanner } = this;
    const end = scanner.scan(bytes, at, this.start);
    const { from, to } = scanner;
    if (from === to) this.emptyCount++;
    else if (bytes[from - 1] === QUOTE) this.hasQuotes = true;
    if (column >= this.marks.length) {
      this.hasExtra ||= from < to;
      return end;
    }
    out[first + column] = from === to ? EMPTY : NaN;
    this.starts[column] = from;
    this.ends[column] = to;
    if (from < to) this.odd[this.oddCount++] = column;
    return end;
  }
}
