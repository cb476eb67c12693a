import type { DecimalMark, Value } from './line';
import { matchAt, skip } from './line';
import { readBoolean, readCommaNumber, readKnownUnit, readValue } from './values';
import { isStateWord } from './vocabulary';

export const LABEL_FOLLOWS = /[ \t]*(?:\([^()]{1,16}\) *|\[[^[\]]{1,16}\] *)?(?:[:=：]|->)/y;
export const WORD = /[^\s,，;|:：=&()[\]{}"']{1,64}/y;
const BETWEEN_VALUES = /[ \t]*[,;/|][ \t]*|[ \t]+/y;
/** Comes before the same reading in another unit: `3.6V (89%)`, `317 -> 1.5 V`. */
const BEFORE_CONVERSION = / *(?:\(|=>?|->|- ) */y;
const ANY_UNIT = /[\p{L}%°][\p{L}%°/²³^]{0,11}(?:(?<=\^)\d)?(?![\p{L}\p{N}_-])/uy;
const PAIR_ENDS = / *(?:[,;|\t)\]]|\. *$|$)| {2}/y;
const REMARK = / *\([^():=]{1,40}\)(?! *[:=])/y;
const ONE_WORD_LABEL = / (\S+?) *[:=]/y;
const HEX_BYTES = /(?=[\d ]{0,40}[A-F])(?:[\dA-F]{1,2} ){4}/y;

export interface ValueList {
  values: Value[];
  end: number;
  /** Other digits in the same places could read differently. */
  dependsOnDigits: boolean;
}

/** Reads what stands after a label's colon: a value or a list, with units. */
export class ValueReader {
  /** The words of the line's first label, which show what its other labels look like. */
  modelLabel: string[] = [];

  constructor(
    private readonly text: string,
    private readonly mark: DecimalMark,
    private readonly chosenMark: DecimalMark | undefined,
  ) {}

  read(from: number): ValueList | 'ambiguous' {
    const { text } = this;
    const commaNumber = readCommaNumber(text, from, this.chosenMark);
    if (commaNumber === 'ambiguous') return commaNumber;
    const commaEnd = commaNumber && readKnownUnit(text, commaNumber);
    if (commaEnd && !matchAt(LABEL_FOLLOWS, text, commaEnd))
      return { values: [commaNumber], end: commaEnd, dependsOnDigits: true };

    const values: Value[] = [];
    let end = from;
    for (
      let next = matchAt(HEX_BYTES, text, from) ? undefined : this.readOne(from, true);
      next;
      next = this.readNext(end)
    ) {
      values.push(next.value);
      end = next.end;
    }
    const dependsOnDigits =
      values.length === 2 &&
      text.slice(values[0]!.end, values[1]!.start).includes(',') &&
      (values[1]!.unit !== '' || text.includes(';'));
    return { values, end: values.length > 0 ? skip(REMARK, text, end) : end, dependsOnDigits };
  }

  private readOne(start: number, mayBeBoolean = false): { value: Value; end: number } | undefined {
    const value = readValue(this.text, start, this.mark) ?? (mayBeBoolean ? readBoolean(this.text, start) : undefined);
    const end = value && this.readUnit(value);
    return value && end !== undefined ? { value, end } : undefined;
  }

  private readNext(after: number): { value: Value; end: number } | undefined {
    const { text } = this;
    const conversionStart = skip(BEFORE_CONVERSION, text, after);
    const start = conversionStart > after ? conversionStart : skip(BETWEEN_VALUES, text, after);
    const next = start > after ? this.readOne(start) : undefined;
    if (!next || /^[+-] /.test(text.slice(start, start + 2))) return undefined;
    if (conversionStart > after) return next.value.unit ? next : undefined;
    // What looks like a list's next value may start the next label: `3V3:`, `2:`, `5V rail:`.
    if (matchAt(LABEL_FOLLOWS, text, skip(WORD, text, start))) return undefined;
    const isAfterDelimiter = /[,;|\t]| {2}/.test(text.slice(after, start));
    return isAfterDelimiter && next.value.unit && /^ \p{L}/u.test(text.slice(next.end, next.end + 2))
      ? undefined
      : next;
  }

  /** Returns the position after the value and its unit, or nothing if the digits only begin a word. */
  private readUnit(value: Value): number | undefined {
    const { text } = this;
    const knownEnd = readKnownUnit(text, value);
    if (value.unit && !this.beginsLabel(value.unit, knownEnd)) return knownEnd;
    value.unit = '';
    const isAttached = text[value.end] !== ' ';
    const start = isAttached ? value.end : value.end + 1;
    // `x:1y:2` has no separator at all.
    if (/\p{L}/u.test(text[start] ?? '') && matchAt(LABEL_FOLLOWS, text, skip(WORD, text, start))) return value.end;
    const unit = readValue(text, start, this.mark) ? undefined : matchAt(ANY_UNIT, text, start)?.[0];
    // A word after a space may be a state, such as HIGH or ok, which changes from line to line.
    if (
      unit &&
      (isAttached || (/^\p{Ll}/u.test(unit) && !isStateWord(unit) && matchAt(PAIR_ENDS, text, start + unit.length)))
    ) {
      value.unit = unit;
      return start + unit.length;
    }
    return isAttached && /^(?:[\p{L}\p{N}_\uFFFD]|[:-][\dA-Fa-f])/u.test(text.slice(start, start + 2))
      ? undefined
      : value.end;
  }

  /** In `a:1 m:2` the `m` is a label, and so is the `B` of `A rms: 1 B rms: 2`. */
  private beginsLabel(unit: string, end: number): boolean {
    const { text, modelLabel } = this;
    if (matchAt(LABEL_FOLLOWS, text, end)) return true;
    const nextWord = modelLabel.length === 2 ? matchAt(ONE_WORD_LABEL, text, end)?.[1] : undefined;
    return (
      nextWord !== undefined &&
      text[end - unit.length - 1] === ' ' &&
      (unit === modelLabel[0] || nextWord === modelLabel[1])
    );
  }
}
