import { isDigit } from './numberBytes';
import type { DecimalMark, ParsedLine } from './syntax/line';
import { parseLine } from './syntax/parseLine';
import { maskStamp } from './syntax/stamps';

const MOST_MESSAGES = 1024;
const LONGEST_MESSAGE = 512;
const ANY_DIGIT = -1;
/** Other digits here could make a date or a time of it, or unmake one. */
const DIGITS_MATTER = /\d[-:/.]\d/;

/** Parses lines, and remembers those that were no data. A log is a few sentences with other digits in them. */
export class KnownMessages {
  private readonly byHash = new Map<number, { text: string; masked: string | undefined; parsed: ParsedLine }>();

  constructor(private readonly mark: DecimalMark | undefined) {}

  parse(text: string): ParsedLine {
    if (text.length > LONGEST_MESSAGE) return parseLine(text, this.mark);
    const { byHash } = this;
    const hash = hashOfShape(text);
    const known = byHash.get(hash);
    const isKnown = known && haveOneShape(known.text, text);
    if (isKnown && (!known.masked || haveOneShape(known.masked, maskStamp(text).text))) return known.parsed;
    const parsed = parseLine(text, this.mark);
    const isMessage = parsed.kind === 'text' || (parsed.kind === 'header' && !/\d/.test(text));
    if (!isMessage) return parsed;
    if (byHash.size === MOST_MESSAGES) byHash.clear();
    byHash.set(hash, { text, masked: DIGITS_MATTER.test(text) ? maskStamp(text).text : undefined, parsed });
    return parsed;
  }
}

/** Digits are all alike, except where one may belong to a unit or a prefix: `m2`, `s-2`, `0x`. */
function shapeAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  if (!isDigit(code)) return code;
  const before = text.charAt(text[at - 1] === '-' ? at - 2 : at - 1);
  const after = text.charAt(at + 1);
  const mayBePower = (code === 0x32 || code === 0x33) && before >= 'A';
  return mayBePower || after === 'x' || after === 'X' || after === 'b' ? code : ANY_DIGIT;
}

function hashOfShape(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + shapeAt(text, at)) | 0;
  return hash & 0x3fffffff;
}

function haveOneShape(a: string, b: string): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++)
    if (a.charCodeAt(at) !== b.charCodeAt(at) && shapeAt(a, at) !== shapeAt(b, at)) return false;
  return true;
}
