import type { Series } from '../../series/series';
import { bytesOf, textOf } from '../../text';
import type { DecimalMark, Value } from './syntax/line';

const SPACE = 0x20;
const PLUS = 0x2b;
const MINUS = 0x2d;
const ZERO = 0x30;
const LOWER_E = 0x65;

/** ETX ends the lines of many scales. */
export const isLineEnd = (byte: number): boolean => byte === 0x0a || byte === 0x0d || byte === 0x03;

/** Up to 15 digits and 10^22 are exact as doubles, so one operation on them rounds as Number() does. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const NO_SPACES = 0;
const ANY_SPACES = 1;
const SOME_SPACES = 2;

const PLAIN_NUMBER = /^[+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][+-]?\d+)?$/;

/** A value of a decoded line, and the series that took it, if any. */
export interface Slot extends Pick<Value, 'start' | 'end' | 'value'> {
  series: Series | undefined;
}

/**
 * A decoded line with its numbers left blank. Nearly every line of a stream differs from an earlier one
 * only in its numbers, so matching bytes against this skips strings and the parser altogether.
 */
export class LineTemplate {
  /** The template that matched the line after this one's, last time. */
  next: LineTemplate = this;
  private readonly literals: Uint8Array;
  private readonly literalEnds: Int32Array;
  private readonly padding: Uint8Array;
  private readonly mark: number;
  /** The numbers of the last match, then the line's fixed values: `nan`, `true`. */
  private readonly row: Float64Array;
  private readonly series: (Series | undefined)[];

  /** Returns nothing for a line with a number in a form that `match` does not read, such as hex. */
  static of(line: string, slots: Slot[], mark: DecimalMark, reason: string): LineTemplate | undefined {
    const hasDigits = ({ start, end }: Slot): boolean => /\d/.test(line.slice(start, end));
    const numbers = slots.filter(hasDigits).toSorted((a, b) => a.start - b.start);
    if (!numbers.every(({ start, end, value }) => PLAIN_NUMBER.test(line.slice(start, end)) && !Number.isNaN(value)))
      return undefined;
    return new LineTemplate(
      line,
      numbers,
      slots.filter((slot) => !hasDigits(slot)),
      mark,
      reason,
    );
  }

  private constructor(
    line: string,
    numbers: Slot[],
    fixed: Slot[],
    mark: DecimalMark,
    readonly reason: string,
  ) {
    const before = numbers.map(({ start }, i) => line.slice(numbers[i - 1]?.end ?? 0, start));
    const pieces = [
      ...before.map((piece) => piece.slice(0, lengthWithoutPadding(piece))),
      line.slice(numbers.at(-1)?.end ?? 0),
    ];
    this.padding = Uint8Array.from(before, (piece, i) => {
      if (/[,;:=|\t[(]$/.test(pieces[i]!) || (i === 0 && pieces[i] === '')) return ANY_SPACES;
      return piece === pieces[i] ? NO_SPACES : SOME_SPACES;
    });
    let length = 0;
    this.literalEnds = Int32Array.from(pieces, (piece) => (length += bytesOf(piece).length));
    this.literals = bytesOf(pieces.join(''));
    this.mark = mark.charCodeAt(0);
    this.row = Float64Array.from([...numbers, ...fixed], ({ value }) => value);
    this.series = [...numbers, ...fixed].map(({ series }) => series);
  }

  /** Returns where the line ends, or -1 if it differs. `bytes` must have a line end at or after `start`. */
  match(bytes: Uint8Array, start: number): number {
    const { literals, literalEnds, padding, mark, row } = this;
    let at = start;
    let literal = 0;
    for (let slot = 0; ; slot++) {
      for (const end = literalEnds[slot]!; literal < end; literal++) if (bytes[at++] !== literals[literal]) return -1;
      let byte = bytes[at]!;
      if (slot === padding.length) return isLineEnd(byte) ? at : -1;

      if (byte === SPACE) {
        if (padding[slot] === NO_SPACES) return -1;
        do byte = bytes[++at]!;
        while (byte === SPACE);
      } else if (padding[slot] === SOME_SPACES) return -1;

      const numberStart = at;
      const sign = byte === MINUS ? -1 : 1;
      if (byte === MINUS || byte === PLUS) byte = bytes[++at]!;
      let digits = -at;
      let mantissa = 0;
      for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]!) mantissa = mantissa * 10 + (byte - ZERO);
      digits += at;
      let decimals = 0;
      if (byte === mark) {
        const point = at;
        for (byte = bytes[++at]!; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]!)
          mantissa = mantissa * 10 + (byte - ZERO);
        decimals = at - point - 1;
        if (decimals === 0) return -1;
      }
      digits += decimals;
      if (digits === 0) return -1;
      if (digits <= EXACT_DIGITS && (byte | 0x20) !== LOWER_E) row[slot] = (sign * mantissa) / POWERS_OF_TEN[decimals]!;
      else
        at = this.finishRareNumber(
          bytes,
          numberStart,
          at,
          slot,
          digits <= EXACT_DIGITS ? sign * mantissa : NaN,
          decimals,
        );
    }
  }

  /** Stores the values of the line just matched. */
  emit(timeS: number): void {
    const { series, row } = this;
    for (let i = 0; i < series.length; i++) series[i]?.append(timeS, row[i]!);
  }

  /** Reads an exponent, if there is one, and leaves to Number() whatever plain arithmetic would round twice. */
  private finishRareNumber(
    bytes: Uint8Array,
    start: number,
    from: number,
    slot: number,
    mantissa: number,
    decimals: number,
  ): number {
    let end = from;
    let power = -decimals;
    if ((bytes[from]! | 0x20) === LOWER_E) {
      const first = bytes[from + 1] === MINUS || bytes[from + 1] === PLUS ? from + 2 : from + 1;
      let exponent = 0;
      for (let at = first; (bytes[at]! - ZERO) >>> 0 < 10; end = ++at) exponent = exponent * 10 + (bytes[at]! - ZERO);
      power += bytes[from + 1] === MINUS ? -exponent : exponent;
    }
    const scale = POWERS_OF_TEN[Math.abs(power)] ?? NaN;
    let value = power < 0 ? mantissa / scale : mantissa * scale;
    if (Number.isNaN(value)) value = Number(textOf(bytes.subarray(start, end)).replace(',', '.'));
    this.row[slot] = Number.isFinite(value) ? value : NaN;
    return end;
  }
}

function lengthWithoutPadding(piece: string): number {
  let length = piece.length;
  while (piece[length - 1] === ' ') length--;
  return length;
}
