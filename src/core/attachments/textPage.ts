import { countOf } from '../text';
import { beginningOf, jsonLength } from './fitting';
import { lineCount } from './lines';

export interface TextPage {
  /** Each line follows its number and a tab. */
  text: string;
  /** How many the whole file has. */
  lines: number;
  /** Where to read on. Nothing, at the end. */
  next: { line: number; column?: number } | undefined;
}

/** What the rest of a page's JSON takes, with a line's number. */
const FRAME_CHARACTERS = 100;

/** As many whole lines as fit. A line that is longer than a page is read in parts, by column. */
export function pageOf(text: string, from: { line: number; column: number }, mostCharacters: number): TextPage {
  const lines = lineCount(text);
  if (from.line > Math.max(1, lines)) throw new Error(`line: the file has only ${countOf(lines, 'line')}.`);
  let start = 0;
  for (let line = 1; line < from.line; line++) start = text.indexOf('\n', start) + 1;

  const rows: string[] = [];
  let room = mostCharacters - FRAME_CHARACTERS;
  for (let { line, column } = from; line <= lines; line++, column = 1) {
    const lineEnd = text.indexOf('\n', start);
    const rest = text.slice(start + column - 1, lineEnd < 0 ? undefined : lineEnd);
    const part = beginningOf(rest, room);
    const isWhole = part.length === rest.length;
    if (rows.length > 0 && (!isWhole || room < 0)) return { text: rows.join('\n'), lines, next: { line } };
    rows.push(`${line}\t${part}`);
    if (!isWhole) return { text: rows[0]!, lines, next: { line, column: column + part.length } };
    room -= jsonLength(rows.at(-1));
    start = lineEnd + 1;
  }
  return { text: rows.join('\n'), lines, next: undefined };
}
