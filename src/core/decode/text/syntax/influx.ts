import type { Field, ParsedLine } from './line';
import { countedStamp } from './stamps';
import { readBoolean, readValue } from './values';

const NAME = String.raw`(?:\\.|[^\\ ,="]){1,64}`;
const PAIR = String.raw`(${NAME})=("(?:\\.|[^\\"])*"|${NAME})`;
/** `measurement,tag=value field=value,… time`. With no time it cannot be told from other pairs. */
const LINE = new RegExp(
  String.raw`^(?<series>${NAME}(?:,${PAIR})*) (?<pairs>${PAIR}(?:,${PAIR})*) (?<time>\d{10}(?:\d{3}){0,3})$`,
);
const PAIRS = new RegExp(PAIR, 'g');

const unescaped = (name: string): string => name.replace(/\\(.)/g, '$1');

/** InfluxDB's line protocol. Its tags tell one series from another, and the length of its time gives the unit. */
export function parseInflux(text: string): ParsedLine | undefined {
  const { series, pairs, time } = LINE.exec(text)?.groups ?? {};
  if (!series || !pairs || !time) return undefined;
  const scope = unescaped(series.replaceAll(/,[^,=]+=/g, ' '));
  const fields: Field[] = [];
  for (const { 1: name = '', 2: printed = '', index } of pairs.matchAll(PAIRS)) {
    const start = series.length + index + name.length + 2;
    const value = readValue(text, start, '.') ?? readBoolean(text, start);
    if (value && /^[iu]?$/.test(printed.slice(value.end - start)))
      fields.push({ ...value, label: unescaped(name), scope });
  }
  if (fields.length === 0) return undefined;
  const span = { value: Number(time), start: text.length - time.length, end: text.length };
  const stamp = countedStamp(span, 10 ** (10 - time.length));
  return { kind: 'labelled', style: 'pairs', fields, stamp, templateMark: '.' };
}
