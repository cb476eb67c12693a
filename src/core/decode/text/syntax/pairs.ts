import { fieldsOf, joinAxes, labelOf } from './labels';
import type { DecimalMark, Field, ParsedLine, Value } from './line';
import { matchAt, other, skip } from './line';
import { LABEL_FOLLOWS, ValueReader, WORD } from './pairValues';
import { STAMP_MASK } from './stamps';
import { isUnit } from './units';
import { AMBIGUOUS_COMMA, MISSING, readValue } from './values';
import { isNamingKey, isStateWord } from './vocabulary';

const ASSIGNMENT = /=>|:=|->|[:=：]/g;
const BETWEEN_PAIRS = /(?:[\s,，;|&)\]}/]|[.!](?=\s|$)|- )*/y;
const BEFORE_VALUE = /[ \t]*(?:[[({"'] *){0,2}/y;
/** A sentence before a label says nothing about it: `Low battery! mv=3300`. */
const SENTENCE = /^.*(?:[!?\uE000]|\.\.(?=.*\p{L}))/u;
/** A name before a label says whose it is: `Gyro - x: 1`, `Indoor, temp: 21`, `accel(x=1`. */
const OWNER = /^(.*)(?:[;|\t]|,(?![^([]*[)\]])| - |[({[](?![^([]*[)\]]))/;
const TEXT_VALUE = /"[^"]*"|'[^']*'|[^,;|\t:=]*(?=[,;|\t]|$)|\S*?(?=[\s,;|]|$)/y;
const BARE_NUMBER = /^ *[+-]?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?(?= *[,;|\t]| +(?![:=\s]))/;

/** Reads `name:value` and `name=value`, with their units, lists and text values. */
export function parsePairs(text: string, scope: string, mark: DecimalMark | undefined): ParsedLine | undefined {
  const reader = new PairReader(text, scope, mark);
  if (!reader.read()) return other('rejected', AMBIGUOUS_COMMA);
  const { fields } = reader;
  if (!reader.hasReading) return undefined;
  joinAxes(fields);
  const style = reader.endsInProse && fields.length === 1 ? 'words' : 'pairs';
  return { kind: 'labelled', style, fields, templateMark: reader.dependsOnDigits ? undefined : reader.mark };
}

class PairReader {
  readonly fields: Field[] = [];
  readonly mark: DecimalMark;
  hasReading = false;
  dependsOnDigits = false;
  endsInProse = false;
  private readonly valueReader: ValueReader;
  private scope: string;
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly lineScope: string,
    chosenMark: DecimalMark | undefined,
  ) {
    // Where semicolons part the pairs, a lone comma between digits is a decimal mark.
    const hasDecimalCommas = /[:=] *-?\d+,\d+ *;/.test(text) && !/\d\.\d|,\d+,/.test(text);
    this.mark = chosenMark ?? (hasDecimalCommas ? ',' : '.');
    this.valueReader = new ValueReader(text, this.mark, chosenMark);
    this.scope = lineScope;
  }

  /** Returns false at a number that could be read two ways. */
  read(): boolean {
    const { text, valueReader } = this;
    this.readLeadingNumber();
    for (;;) {
      this.at = skip(BETWEEN_PAIRS, text, this.at);
      const assignment = matchAt(ASSIGNMENT, text, this.at);
      if (!assignment) break;
      const printed = text
        .slice(Math.max(this.at, assignment.index - 256), assignment.index)
        .trimEnd()
        .replace(SENTENCE, '');
      if (!this.hasReading) valueReader.modelLabel = printed.trim().split(' ');
      const list = valueReader.read(skip(BEFORE_VALUE, text, assignment.index + assignment[0].length));
      if (list === 'ambiguous') return false;
      const label = this.readLabel(printed, list.values);
      this.at = list.end;
      this.dependsOnDigits ||= list.dependsOnDigits;
      if (list.values.length === 0) this.readNonValue(label, assignment[0]);
      else if (label) this.fields.push(...fieldsOf(label, this.scope, list.values));
      this.hasReading ||= list.values.length > 0 && label !== undefined;
    }
    this.endsInProse = /\p{L} +\p{L}/u.test(text.slice(this.at));
    return true;
  }

  private readLabel(printed: string, values: Value[]): string | undefined {
    // `Pitch, Roll: 1, 2` names each of its values.
    const isList = values.length > 1 && values.every(({ unit }) => unit === values[0]!.unit);
    if (isList && printed.split(',').length === values.length) return labelOf(printed);
    const [lead = '', owner = ''] = OWNER.exec(printed) ?? [];
    const name = labelOf(owner);
    // Between two values, a stray word is more likely the state of the first.
    if (name && !isStateWord(name) && (!this.hasReading || !/[,;|\t]$/.test(lead))) this.enter(name);
    const label = labelOf(printed.slice(lead.length));
    const [, state, rest] = /^(ok|[A-Z]+) (.+)$/.exec(label ?? '') ?? [];
    return state && !this.hasReading && isStateWord(state) ? rest : label;
  }

  private enter(name: string): void {
    if (/\p{L}/u.test(name)) this.scope = `${this.lineScope} ${name}`.trim();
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

  /** After a label comes a missing reading, a text value, or more labels that it is the scope of. */
  private readNonValue(label: string | undefined, assignment: string): void {
    const { text, at } = this;
    const missingEnd = skip(MISSING, text, at);
    const isNested =
      (/^\p{L}/u.test(text[at] ?? '') && matchAt(LABEL_FOLLOWS, text, skip(WORD, text, at)) !== null) ||
      (assignment === ':' && this.fields.length === 0 && /^[^,;|\t:=]+=/.test(text.slice(at, at + 80)));
    if (isNested) {
      if (label) this.enter(label);
    } else if (missingEnd > at || /^[,;|]?$/.test(text[at] ?? '')) {
      if (label)
        this.fields.push(...fieldsOf(label, this.scope, [{ value: NaN, unit: '', start: at, end: missingEnd }]));
      this.at = missingEnd;
    } else if (text[at] === STAMP_MASK) {
      this.at = skip(/\uE000+/y, text, at);
    } else {
      this.at = skip(TEXT_VALUE, text, /["']/.test(text[at - 1]!) ? at - 1 : at);
      if (label && isNamingKey(label)) this.enter(labelOf(text.slice(at, this.at)) ?? '');
    }
  }
}
