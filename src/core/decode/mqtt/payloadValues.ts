import { LIMITS } from '../../limits';
import { jsonIn } from '../../network/messages';
import { parseLine } from '../text/syntax/parseLine';
import { splitUnit } from '../text/syntax/units';
import { readKnownUnit, readValue } from '../text/syntax/values';

/** Takes one reading. The label is empty where the payload is nothing but a value. NaN is a gap. */
export type Take = (label: string, value: number | string, unit: string) => void;

const WORDS = new Map([
  ...['on', 'true'].map((word) => [word, 1] as const),
  ...['off', 'false'].map((word) => [word, 0] as const),
  ...['null', 'none', 'unknown', 'unavailable'].map((word) => [word, NaN] as const),
]);
/** Each would be another text, and the channel would soon be full. */
const DATE = /^\d{4}-\d\d-\d\d[T ]\d\d:/;

/** Finds the readings in a payload of text. */
export function readPayload(payload: string, take: Take): void {
  const text = payload.trim();
  if (takeScalar('', text, take)) return;
  const json = jsonIn(text);
  if (json) return takeJson('', json, take, 0);
  const parsed = text.split('\n').map((line) => parseLine(line.trim(), undefined));
  let isData = false;
  for (const line of parsed) {
    if (line.kind === 'labelled' && line.style !== 'words') {
      isData = true;
      for (const { scope, label, value, unit } of line.fields) take(`${scope} ${label}`.trim(), value, unit);
    } else if (line.kind === 'row') {
      isData = true;
      for (const [i, cell] of line.cells.entries())
        if ('value' in cell) take(line.cells.length > 1 ? String(i + 1) : '', cell.value, cell.unit);
    }
  }
  if (!isData) takeText('', text.replace(/^"(.*)"$/, '$1'), take);
}

function takeScalar(label: string, text: string, take: Take): boolean {
  const number = readValue(text, 0, '.');
  const isNumber = number !== undefined && readKnownUnit(text, number) === text.length;
  const value = isNumber ? number.value : WORDS.get(text.toLowerCase());
  if (value !== undefined) take(label, value, isNumber ? number.unit : '');
  return value !== undefined;
}

function takeText(label: string, text: string, take: Take): void {
  if (text && !takeScalar(label, text, take) && !DATE.test(text)) take(label, text, '');
}

function takeJson(path: string, value: unknown, take: Take, depth: number): void {
  if (typeof value === 'string') return takeText(path, value, take);
  if (typeof value !== 'object' || value === null) {
    const { name, unit } = splitUnit(path);
    return take(name, value === null || !Number.isFinite(Number(value)) ? NaN : Number(value), unit);
  }
  if (depth > LIMITS.jsonDepth) return;
  for (const [key, part] of Object.entries(value)) takeJson(path ? `${path}.${key}` : key, part, take, depth + 1);
}
