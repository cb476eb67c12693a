import type { Series } from '../../series/series';
import { bytesOf, textOf } from '../../text';
import type { DecimalMark, PrintedStamp, Value } from './syntax/line';

const SPACE = 0x20;
const PLUS = 0x2b;
const MINUS = 0x2d;
const ZERO = 0x30;
const LOWER_E = 0x65;
const LOWER_CASE = 0x20;

/** ETX ends the lines of many scales. */
export const isLineEnd = (byte: number): boolean => byte === 0x0a || byte === 0x0d || byte === 0x03;

/** Up to 15 digits and 10^22 are exact as doubles, so one operation on them rounds as Number() does. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const NO_SPACES = 0;
const ANY_SPACES = 1;
const SOME_SPACES = 2;

const PLAIN_NUMBER = /^[+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][+-]?\d+)?$/;

const threeLetters = (bytes: Uint8Array, at: number): number =>
  (bytes[at]! << 16) | (bytes[at + 1]! << 8) | bytes[at + 2]! | 0x202020;
const GAP_WORDS = ['nan', 'inf', 'ovf'].map((word) => threeLetters(bytesOf(word), 0));

/** A value of a decoded line, and the series that took it, if any. */
export interface Slot extends Pick<Value, 'start' | 'end' | 'value'> {
  series: Series | undefined;
}

/** What was made of a line. */
export interface Outcome {
  slots: Slot[];
  reason: string;
  /** Set if the line's own time placed it. */
  timing: { stamp: PrintedStamp; track: string } | undefined;
}

/**
 * A decoded line with its numbers left blank. Nearly every line of a stream differs from an earlier one
 * only in its numbers, so matching bytes against this skips strings and the parser altogether.
 */
export class LineTemplate {
  /** The template that matched the line after this one's, last time. */
  next: LineTemplate = this;
  /** Where each number goes. A match writes this many. */
  readonly targets: (Series | undefined)[];
  /** Values that are words in the line, and so the same each time: `true`, `None`. */
  readonly fixed: Slot[];
  /** For each number, what it adds to the line's time for each of its units. */
  readonly weightsS: Float64Array;
  private readonly literals: Uint8Array;
  private readonly literalEnds: Int32Array;
  private readonly padding: Uint8Array;
  private readonly mark: number;

  /** Returns nothing for a line with a number in a form that `match` does not read, such as hex. */
  static of(line: string, outcome: Outcome, counters: [number, number][], mark: DecimalMark): LineTemplate | undefined {
    const hasDigits = ({ start, end }: Slot): boolean => /\d/.test(line.slice(start, end));
    const stampParts = outcome.timing ? outcome.timing.stamp.parts : [];
    if (!stampParts) return undefined;
    const numbers = [
      ...outcome.slots.filter(hasDigits),
      ...[...stampParts, ...counters.map(([start, end]) => ({ start, end }))].map((span) => ({
        ...span,
        value: 0,
        series: undefined,
      })),
    ].toSorted((a, b) => a.start - b.start);
    if (!numbers.every(({ start, end, value }) => PLAIN_NUMBER.test(line.slice(start, end)) && !Number.isNaN(value)))
      return undefined;
    const fixed = outcome.slots.filter((slot) => !hasDigits(slot));
    return new LineTemplate(line, numbers, fixed, mark, outcome.reason, outcome.timing);
  }

  private constructor(
    line: string,
    numbers: (Slot & { weightS?: number })[],
    fixed: Slot[],
    mark: DecimalMark,
    readonly reason: string,
    readonly timing: Outcome['timing'],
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
    this.targets = numbers.map(({ series }) => series);
    this.weightsS = Float64Array.from(numbers, ({ weightS = 0 }) => weightS);
    this.fixed = fixed;
  }

  /**
   * Writes the line's numbers to `out` from `first` on, and returns where the line ends, or -1 if it differs.
   * `bytes` must have a line end at or after `start`, which stops every loop here.
   */
  match(bytes: Uint8Array, start: number, out: Float64Array, first: number): number {
    const { literals, literalEnds, padding, mark } = this;
    const count = padding.length;
    let at = start;
    let literal = 0;
    for (let slot = 0; ; slot++) {
      for (const end = literalEnds[slot]!; literal < end; literal++) if (bytes[at++] !== literals[literal]) return -1;
      let byte = bytes[at]!;
      if (slot === count) return isLineEnd(byte) ? at : -1;

      if (byte === SPACE) {
        if (padding[slot] === NO_SPACES) return -1;
        do byte = bytes[++at]!;
        while (byte === SPACE);
      } else if (padding[slot] === SOME_SPACES) return -1;

      const numberStart = at;
      const sign = byte === MINUS ? -1 : 1;
      if (byte === MINUS || byte === PLUS) byte = bytes[++at]!;
      let digits = at;
      let mantissa = 0;
      for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]!) mantissa = mantissa * 10 + (byte - ZERO);
      digits = at - digits;
      let decimals = 0;
      if (byte === mark) {
        const point = at;
        for (byte = bytes[++at]!; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]!)
          mantissa = mantissa * 10 + (byte - ZERO);
        decimals = at - point - 1;
        if (decimals === 0) return -1;
      }
      digits += decimals;

      if (digits === 0) {
        if (at + 3 >= bytes.length || !this.targets[slot] || !GAP_WORDS.includes(threeLetters(bytes, at))) return -1;
        out[first + slot] = NaN;
        at += 3;
      } else if (digits <= EXACT_DIGITS && (byte | LOWER_CASE) !== LOWER_E) {
        out[first + slot] = (sign * mantissa) / POWERS_OF_TEN[decimals]!;
      } else {
        out[first + slot] = digits <= EXACT_DIGITS ? sign * mantissa : NaN;
        at = finishRareNumber(bytes, numberStart, at, decimals, out, first + slot);
      }
    }
  }
}

/** Scales the mantissa in `out[index]` by its exponent, and leaves to Number() whatever that would round twice. */
function finishRareNumber(
  bytes: Uint8Array,
  start: number,
  from: number,
  decimals: number,
  out: Float64Array,
  index: number,
): number {
  let end = from;
  let power = -decimals;
  if ((bytes[from]! | LOWER_CASE) === LOWER_E) {
    const first = bytes[from + 1] === MINUS || bytes[from + 1] === PLUS ? from + 2 : from + 1;
    let exponent = 0;
    for (let at = first; (bytes[at]! - ZERO) >>> 0 < 10; end = ++at) exponent = exponent * 10 + (bytes[at]! - ZERO);
    power += bytes[from + 1] === MINUS ? -exponent : exponent;
  }
  const scale = POWERS_OF_TEN[Math.abs(power)] ?? NaN;
  let value = power < 0 ? out[index]! / scale : out[index]! * scale;
  if (Number.isNaN(value)) value = Number(textOf(bytes.subarray(start, end)).replace(',', '.'));
  out[index] = Number.isFinite(value) ? value : NaN;
  return end;
}

function lengthWithoutPadding(piece: string): number {
  let length = piece.length;
  while (piece[length - 1] === ' ') length--;
  return length;
}
