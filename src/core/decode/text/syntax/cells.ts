import type { DecimalMark } from './line';

const NUMBERS_BETWEEN = /^ *-?[\d.]+ *([:/])(?: *-?[\d.]+ *\1)+ *-?[\d.]+ *$/;
const QUOTED = /"[^"]*"/g;
/** A number that fills its padding touches the next one's sign: `-112.25-113.25`. */
const SPACED_CELL = /"([^"]*)"|[+-]?\d+(?:\.\d+)?(?=[+-]\d+\.\d)|[+-]?\d+\.\d+(?=[+-]\d)|\S+/g;
const SIGNED_CELL = /(?:[+-] +(?=[\d.]))?\S+/g;

export interface CellSpan {
  start: number;
  end: number;
}

export function separatorOf(line: string, chosenMark: DecimalMark | undefined): string {
  const text = line.replace(QUOTED, '').trim();
  if (text.includes(';')) return ';';
  if (text.includes('|')) return '|';
  const hasSeparatingComma = chosenMark === ',' ? /,\s/.test(text) : text.includes(',');
  if (text.includes('\t') && !/,\s/.test(text)) return '\t';
  const hasOnlyDecimalCommas =
    chosenMark !== '.' && /^(?:(?:[+-]?\d+(?:,\d+)?(?:e[+-]?\d+)?|nan)(?: +|$)){2,}$/i.test(text);
  if (hasSeparatingComma && !hasOnlyDecimalCommas) return ',';
  return NUMBERS_BETWEEN.exec(text)?.[1] ?? ' ';
}

/** The cells' positions, without padding or quotes. */
export function splitCells(text: string, separator: string): CellSpan[] {
  const spans: CellSpan[] = [];
  if (separator === ' ') {
    // A lone dash is a gap, unless the line shows that its signs stand apart from their digits.
    const pattern = /^ *- +\d|\+ +\d/.test(text) ? SIGNED_CELL : SPACED_CELL;
    for (let cell; (cell = pattern.exec(text));) {
      const quotes = cell[1] === undefined ? 0 : 1;
      spans.push({ start: cell.index + quotes, end: pattern.lastIndex - quotes });
    }
    return spans;
  }
  let at = 0;
  for (const cell of text.replace(QUOTED, (quoted) => '"'.repeat(quoted.length)).split(separator)) {
    const start = at + cell.length - cell.trimStart().length;
    const end = Math.max(start, at + cell.trimEnd().length);
    const quotes = end - start >= 2 && text[start] === '"' && text[end - 1] === '"' ? 1 : 0;
    spans.push({ start: start + quotes, end: end - quotes });
    at += cell.length + 1;
  }
  return spans;
}
