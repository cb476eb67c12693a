import type { DecimalMark, Value } from './line';
import { matchAt, skip } from './line';
import { KNOWN_UNIT } from './units';

const decimal = (mark: string): string => `(?:[+\\-−] *)?(?:\\d+(?:${mark}\\d*)?|${mark}\\d+)(?:[eE][+-]?\\d+)?`;
const NUMBER: Record<DecimalMark, RegExp> = {
  '.': new RegExp(`0[xX][\\da-fA-F]+|0b[01]+|${decimal('\\.')}`, 'y'),
  ',': new RegExp(`0[xX][\\da-fA-F]+|0b[01]+|${decimal(',(?=\\d)')}`, 'y'),
};
const GAP = /[+-]? *(?:nan(?:\(ind\))?|inf(?:inity)?|ovf|overflow|overload|O\.?L)/iy;
const BOOLEAN = /(?:(true)|false)(?![\p{L}\p{N}])/iuy;
const WORD_CHARACTER = /[\p{L}\p{N}_]/uy;
/** More digits after another point make a version or an address. */
const DOTTED = /\.\d/y;
/** `47°10'12.3"N`, or with decimal minutes. */
const ANGLE =
  /([+\-−]?)(\d+)° ?(\d\d?(?:[.,]\d+)?)['′](?: ?(\d\d?(?:[.,]\d+)?)(?:["″]|''))?(?: ?([NESW])(?:orth|ast|outh|est)?(?![\p{L}\p{N}]| *[:=]))?/uy;

/** Words that mean "no reading" beside real values, but are only text on their own. Sticky. */
export const MISSING = /(?:null|none|n\/?a|err(?:or)?|-+(?:\.-+)?|\?+)(?![\p{L}\p{N}.>])/iuy;

/** Reads a number or a gap word at a position, without its unit. */
export function readValue(text: string, start: number, mark: DecimalMark): Value | undefined {
  const digits = matchAt(NUMBER[mark], text, start)?.[0];
  if (digits) {
    const end = start + digits.length;
    if (matchAt(DOTTED, text, end)) return undefined;
    if (text[end] === '°' && matchAt(ANGLE, text, start)) return readAngle(text, start);
    let value = Number(digits);
    if (Number.isNaN(value)) value = Number(digits.replaceAll(' ', '').replace('−', '-').replace(',', '.'));
    return { value: Number.isFinite(value) ? value : NaN, unit: '', start, end };
  }
  const end = skip(GAP, text, start);
  const isGap = end > start && (!matchAt(WORD_CHARACTER, text, end) || isAttachedUnit(text, end));
  return isGap ? { value: NaN, unit: '', start, end } : undefined;
}

function readAngle(text: string, start: number): Value {
  const [whole, sign, degrees, minutes, seconds = '0', side] = matchAt(ANGLE, text, start)!;
  const size = Number(degrees) + Number(minutes!.replace(',', '.')) / 60 + Number(seconds.replace(',', '.')) / 3600;
  const isNegative = /[-−SW]/.test(`${sign}${side ?? ''}`);
  return { value: isNegative ? -size : size, unit: '°', start, end: start + whole.length };
}

/** Arduino's `print(nan)` followed by `print("C")` gives `nanC`, while `INFO` and `OLED` are words. */
function isAttachedUnit(text: string, at: number): boolean {
  return /nan|inf|ovf/.test(text.slice(at - 3, at)) && matchAt(KNOWN_UNIT, text, at) !== null;
}

export function readBoolean(text: string, start: number): Value | undefined {
  const match = matchAt(BOOLEAN, text, start);
  return match ? { value: match[1] ? 1 : 0, unit: '', start, end: start + match[0].length } : undefined;
}

const SPACES = / */y;

/** Adds a known unit that follows the value, and returns the position after both. */
export function readKnownUnit(text: string, value: Value): number {
  const at = skip(SPACES, text, value.end);
  const unit = matchAt(KNOWN_UNIT, text, at)?.[0];
  if (!unit) return value.end;
  value.unit = unit;
  return at + unit.length;
}

const COMMA_NUMBER = /[+-]? *(\d+)((?:,\d+)+)(\.\d+)?/y;

/**
 * Reads `23,5 °C` or `1,234.5 g`, where the unit shows that the comma is inside one number.
 * `1,234 Pa` could be either, and stays ambiguous until the user names the decimal mark.
 */
export function readCommaNumber(
  text: string,
  start: number,
  mark: DecimalMark | undefined,
): Value | 'ambiguous' | undefined {
  const [digits, whole = '', groups = '', fraction] = matchAt(COMMA_NUMBER, text, start) ?? [];
  if (!digits) return undefined;
  const value: Value = { value: NaN, unit: '', start, end: start + digits.length };
  if (readKnownUnit(text, value) === value.end) return undefined;
  const hasOneComma = groups.lastIndexOf(',') === 0;
  const couldBeDecimal = hasOneComma && !fraction && mark !== '.';
  const couldBeThousands =
    /^[1-9]\d{0,2}$/.test(whole) && /^(?:,\d{3})+$/.test(groups) && (hasOneComma || mark === '.');
  if (couldBeDecimal && couldBeThousands && mark === undefined) return 'ambiguous';
  if (!couldBeDecimal && !couldBeThousands) return undefined;
  value.value = Number(digits.replaceAll(' ', '').replaceAll(',', couldBeDecimal ? '.' : ''));
  return value;
}

export const AMBIGUOUS_COMMA =
  'The comma could be a decimal mark or a thousands separator. Choose the decimal mark in the source’s Decoder dialog.';
