import type { LineKind } from '../../series/clockFinder';
import type { Series } from '../../series/series';
import { bytesOf } from '../../text';
import type { TimeReading } from '../time/timeReading';
import type { FoundTime } from './lineTimes';
import { MINUS, PLUS, POWERS_OF_TEN, readNumber, SHORT_NUMBER, SPACE, ZERO } from './numberBytes';
import type { DecimalMark, PrintedStamp, Value } from './syntax/line';

/** ETX ends the lines of many scales. */
export const endsLine = (byte: number): boolean => byte === 0x0a || byte === 0x0d || byte === 0x03;

/** A pattern is bytes to match, and these. */
const NUMBER = -1;
const NUMBER_AFTER_ANY_SPACES = -2;
const NUMBER_AFTER_SPACES = -3;
const LINE_END = -4;

const PLAIN_NUMBER = /^[+-]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][+-]?\d+)?$/;

/** A value of a decoded line, and the series that took it, if any. */
export interface Slot extends Pick<Value, 'start' | 'end' | 'value'> {
  series: Series | undefined;
  isTime?: boolean;
}

/** What was made of a line. */
export interface Outcome {
  slots: Slot[];
  reason: string;
  /** Set if the line's own time placed it. */
  timing: { stamp: PrintedStamp; track: string } | undefined;
  /** Its time, used or not. The digits change from line to line either way. */
  printed: PrintedStamp | undefined;
  /** Set if one of its numbers is the clock's column. */
  column: { start: number; reading: TimeReading } | undefined;
  found: FoundTime | undefined;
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
  readonly reason: string;
  readonly timing: Outcome['timing'];
  /** Which number is the clock's column, and what reads it. */
  readonly column: { index: number; reading: TimeReading } | undefined;
  /** For the automatic clock: its kind of line, and which numbers may be a clock. */
  readonly found: { kind: LineKind; places: number[] } | undefined;
  /** The first series that it fills, which tells its lines from others. */
  readonly stream: Series | undefined;
  /** Where the column's digits were in the last match, if they were many. */
  columnStart = 0;
  columnEnd = 0;
  private readonly pattern: Int16Array;
  private readonly mark: number;

  /** Returns nothing for a line with a number in a form that `match` does not read, such as hex. */
  static of(line: string, outcome: Outcome, counters: [number, number][], mark: DecimalMark): LineTemplate | undefined {
    const hasDigits = ({ start, end }: Slot): boolean => /\d/.test(line.slice(start, end));
    const stampParts = outcome.printed ? outcome.printed.parts : [];
    // A line whose time is a word says nothing about where the next one has its time.
    const mayBeTime = (slot: Slot): boolean => slot.isTime ?? outcome.found?.starts.includes(slot.start) ?? false;
    if (!stampParts || outcome.slots.some((slot) => mayBeTime(slot) && !hasDigits(slot))) return undefined;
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
    return new LineTemplate(line, numbers, fixed, mark, outcome);
  }

  private constructor(
    line: string,
    numbers: (Slot & { weightS?: number })[],
    fixed: Slot[],
    mark: DecimalMark,
    { reason, timing, column, found, slots }: Outcome,
  ) {
    this.reason = reason;
    this.timing = timing;
    const indexOf = (start: number): number => numbers.findIndex((number) => number.start === start);
    this.column = column && { index: indexOf(column.start), reading: column.reading };
    this.found = found && { kind: found.kind, places: found.starts.map(indexOf) };
    this.stream = slots.find(({ series }) => series)?.series;
    const pattern = numbers.flatMap(({ start }, i) => {
      const before = line.slice(numbers[i - 1]?.end ?? 0, start);
      const literal = withoutPadding(before);
      const mayBePadded = /[,;:=|\t[(]$/.test(literal) || (i === 0 && literal === '');
      return [
        ...bytesOf(literal),
        mayBePadded ? NUMBER_AFTER_ANY_SPACES : literal === before ? NUMBER : NUMBER_AFTER_SPACES,
      ];
    });
    this.pattern = Int16Array.from([...pattern, ...bytesOf(line.slice(numbers.at(-1)?.end ?? 0)), LINE_END]);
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
    const { pattern, mark } = this;
    let at = start;
    let byte = bytes[at]!;
    let index = first;
    // Each `| 0` spares an overflow check, in the loop that every byte of a stream goes through.
    for (let step = 0; ; step = (step + 1) | 0) {
      const expected = pattern[step]!;
      if (expected >= 0) {
        if (byte !== expected) return -1;
        byte = bytes[(at = (at + 1) | 0)]!;
        continue;
      }
      if (expected === LINE_END) return endsLine(byte) ? at : -1;
      if (expected === NUMBER_AFTER_SPACES && byte !== SPACE) return -1;

      let sign = 1;
      if (byte < ZERO) {
        if (expected !== NUMBER) while (byte === SPACE) byte = bytes[++at]!;
        if (byte === MINUS) sign = -1;
        if (byte === MINUS || byte === PLUS) byte = bytes[(at = (at + 1) | 0)]!;
      }
      const from = at;
      let mantissa = 0;
      let decimals = 0;
      for (; (byte - ZERO) >>> 0 < 10; byte = bytes[(at = (at + 1) | 0)]!)
        mantissa = (Math.imul(mantissa, 10) + byte - ZERO) | 0;
      if (byte === mark) {
        const fraction = (at + 1) | 0;
        for (byte = bytes[(at = fraction)]!; (byte - ZERO) >>> 0 < 10; byte = bytes[(at = (at + 1) | 0)]!) {
          mantissa = (Math.imul(mantissa, 10) + byte - ZERO) | 0;
        }
        decimals = (at - fraction) | 0;
        if (decimals === 0) return -1;
      }

      if (at !== from && ((at - from) | 0) <= SHORT_NUMBER && (byte | 0x20) !== 0x65) {
        out[index] = (mantissa / POWERS_OF_TEN[decimals]!) * sign;
      } else {
        at = readNumber(bytes, from, mark, out, index);
        // Only a channel can have a gap. A time cannot.
        if (at < 0 || (Number.isNaN(out[index]) && !this.targets[index - first])) return -1;
        out[index]! *= sign;
        if (index - first === this.column?.index) {
          this.columnStart = from;
          this.columnEnd = at;
        }
        byte = bytes[at]!;
      }
      index = (index + 1) | 0;
    }
  }
}

function withoutPadding(text: string): string {
  let length = text.length;
  while (text[length - 1] === ' ') length--;
  return text.slice(0, length);
}
