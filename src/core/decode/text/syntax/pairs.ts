import { fieldsOf, joinAxes, labelOf } from './labels';
import type { DecimalMark, Field, ParsedLine, Value } from './line';
import { matchAt, other, skip } from './line';
import { STAMP_MASK } from './stamps';
import { isUnit } from './units';
import { AMBIGUOUS_COMMA, MISSING, readBoolean, readCommaNumber, readKnownUnit, readValue } from './values';

const ASSIGNMENT = /=>|:=|->|[:=：]/g;
const BETWEEN_PAIRS = /(?:[\s,;|&)\]}/]|[.!](?=\s|$)|- )*/y;
const BEFORE_VALUE = /[ \t]*(?:[[({"'] *)?/y;
const BETWEEN_VALUES = /[ \t]*[,;/|][ \t]*|[ \t]+/y;
/** What ends the part of a line that is not the label: `Low battery! mv=3300`. */
const BEFORE_LABEL = /^.*(?:[;|\t!?\uE000]|,(?![^([]*[)\]])(?! ?\w(?:,|$))|\.\.| - )/;
const LABEL_FOLLOWS = /[ \t]*(?:\([^()]{1,16}\) *|\[[^[\]]{1,16}\] *)?(?:[:=：]|->)/y;
const WORD = /[^\s,;|:=&()[\]{}"']+/y;
const ANY_UNIT = /[\p{L}%°][\p{L}%°/²³^]{0,11}(?:(?<=\^)\d)?(?![\p{L}\p{N}_-])/uy;
const PAIR_ENDS = / *(?:[,;|\t)\]]|\.? *$)| {2}/y;
const REMARK = / *\([^():=]{1,40}\)(?! *[:=])/y;
const TEXT_VALUE = /"[^"]*"|'[^']*'|[^,;|\t:=]*(?=[,;|\t]|$)|\S*?(?=[\s,;|]|$)/y;
const BARE_NUMBER = /^ *[+-]?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?(?= *[,;|\t]| +(?![:=\s]))/;

/** Reads `name:value` and `name=value`, with their units, lists and text values. */
export function parsePairs(text: string, scope: string, mark: DecimalMark | undefined): ParsedLine | undefined {
  const reader = new PairReader(text, scope, mark);
  reader.read();
  const { fields } = reader;
  if (reader.isAmbiguous) return other('rejected', AMBIGUOUS_COMMA);
  if (!reader.hasReading) return undefined;
  joinAxes(fields);
  const style = reader.endsInProse && fields.length === 1 ? 'words' : 'pairs';
  return { kind: 'labelled', style, fields, templateMark: reader.dependsOnDigits ? undefined : reader.mark };
}

class PairReader {
  readonly fields: Field[] = [];
  readonly mark: DecimalMark;
  hasReading = false;
  isAmbiguous = false;
  dependsOnDigits = false;
  endsInProse = false;
  private at = 0;

  constructor(
    private readonly text: string,
    private scope: string,
    private readonly chosenMark: DecimalMark | undefined,
  ) {
    // Where semicolons part the pairs, a lone comma between digits is a decimal mark.
    const hasDecimalCommas = /[:=] *-?\d+,\d+ *;/.test(text) && !/\d\.\d|,\d+,/.test(text);
    this.mark = chosenMark ?? (hasDecimalCommas ? ',' : '.');
  }

  read(): void {
    const { text } = this;
    this.readLeadingNumber();
    for (;;) {
      this.at = skip(BETWEEN_PAIRS, text, this.at);
      const assignment = matchAt(ASSIGNMENT, text, this.at);
      if (!assignment) break;
      const printed = text.slice(Math.max(this.at, assignment.index - 256), assignment.index).trimEnd();
      const label = labelOf(printed.replace(BEFORE_LABEL, ''));
      this.at = skip(BEFORE_VALUE, text, assignment.index + assignment[0].length);
      const values = this.readValues();
      if (values.length === 0) this.readNonValue(label, assignment[0]);
      else if (label) this.fields.push(...fieldsOf(label, this.scope, values));
      this.hasReading ||= values.length > 0 && label !== undefined;
    }
    this.endsInProse = /\p{L} +\p{L}/u.test(text.slice(this.at));
  }

  /** `1200, temp: 21.5` starts with a column that has no label. `12 V rail: 11.9` does not. */
  private readLeadingNumber(): void {
    const lead = BARE_NUMBER.exec(this.text)?.[0];
    if (!lead || isUnit(/^ (\S+) /.exec(this.text.slice(lead.length))?.[1] ?? '')) return;
    const value = readValue(this.text, lead.length - lead.trimStart().length, this.mark);
    if (!value) return;
    this.fields.push({ ...value, label: 'Column 1', scope: this.scope });
    this.at = value.end;
  }

  private readValues(): Value[] {
    const { text } = this;
    const commaNumber = readCommaNumber(text, this.at, this.chosenMark);
    if (commaNumber === 'ambiguous') this.isAmbiguous = true;
    else if (commaNumber && !matchAt(LABEL_FOLLOWS, text, readKnownUnit(text, commaNumber))) {
      this.at = readKnownUnit(text, commaNumber);
      this.dependsOnDigits = true;
      return [commaNumber];
    }

    const values: Value[] = [];
    for (let start = this.at; values.length === 0 || start > this.at; start = skip(BETWEEN_VALUES, text, this.at)) {
      const isFirst = values.length === 0;
      const value = readValue(text, start, this.mark) ?? (isFirst ? readBoolean(text, start) : undefined);
      const end = value && this.readUnit(value);
      if (!value || end === undefined || (!isFirst && this.startsLabel(start, end, value))) break;
      values.push(value);
      this.at = end;
    }
    if (values.length === 2 && (values[1]!.unit || text.includes(';'))) this.dependsOnDigits = true;
    if (values.length > 0) this.at = skip(REMARK, text, this.at);
    return values;
  }

  /** Whether what looked like a list's next value is the start of the next label: `5V rail:`, `3V3:`, `2:`. */
  private startsLabel(start: number, end: number, value: Value): boolean {
    const { text } = this;
    if (/^[+-] /.test(text.slice(start, start + 2))) return true;
    if (matchAt(LABEL_FOLLOWS, text, skip(WORD, text, start))) return true;
    const isAfterDelimiter = /[,;|\t]| {2}/.test(text.slice(this.at, start));
    return isAfterDelimiter && value.unit !== '' && /^ \p{L}/u.test(text.slice(end, end + 2));
  }

  /** Returns the position after the value and its unit, or nothing if the digits only begin a word. */
  private readUnit(value: Value): number | undefined {
    const { text } = this;
    const knownEnd = readKnownUnit(text, value);
    if (value.unit && !matchAt(LABEL_FOLLOWS, text, knownEnd)) return knownEnd;
    value.unit = '';
    const isAttached = text[value.end] !== ' ';
    const start = isAttached ? value.end : value.end + 1;
    const wordEnd = skip(WORD, text, start);
    // `x:1y:2` has no separator at all.
    if (/\p{L}/u.test(text[start] ?? '') && matchAt(LABEL_FOLLOWS, text, wordEnd)) return value.end;
    const unit = readValue(text, start, this.mark) ? undefined : matchAt(ANY_UNIT, text, start)?.[0];
    // Capitals after a space are a state, such as OK or HIGH, which may change from line to line.
    if (
      unit &&
      (isAttached || (/^\p{Ll}/u.test(unit) && unit !== 'ok' && matchAt(PAIR_ENDS, text, start + unit.length)))
    ) {
      value.unit = unit;
      return start + unit.length;
    }
    return isAttached && /^(?:[\p{L}\p{N}_\uFFFD]|[:-][\dA-Fa-f])/u.test(text.slice(start, start + 2))
      ? undefined
      : value.end;
  }

  /** After a label comes a missing reading, a text value, or more labels that it is the scope of. */
  private readNonValue(label: string | undefined, assignment: string): void {
    const { text, at } = this;
    const missingEnd = skip(MISSING, text, at);
    const wordEnd = skip(WORD, text, at);
    const isNested =
      (/^\p{L}/u.test(text[at] ?? '') && matchAt(LABEL_FOLLOWS, text, wordEnd) !== null) ||
      (assignment === ':' && this.fields.length === 0 && /^[^,;|\t:=]+=/.test(text.slice(at, at + 80)));
    if (isNested) {
      if (label && /\p{L}/u.test(label)) this.scope = label;
    } else if (missingEnd > at || /^[,;|]?$/.test(text[at] ?? '')) {
      if (label)
        this.fields.push(...fieldsOf(label, this.scope, [{ value: NaN, unit: '', start: at, end: missingEnd }]));
      this.at = missingEnd;
    } else {
      this.at =
        text[at] === STAMP_MASK
          ? skip(/\uE000+/y, text, at)
          : skip(TEXT_VALUE, text, /["']/.test(text[at - 1]!) ? at - 1 : at);
    }
  }
}
