// What a model is told of a table or a JSON document that is too long to be pasted.
import { findLayout } from '../decode/table/layout';
import { sampleOf } from '../decode/table/tableDecoder';
import { LIMITS } from '../limits';
import { bytesOf, countOf, textOf } from '../text';
import type { TextContent } from './content';

type Outline = Pick<TextContent, 'summary' | 'outline'>;

const MOST_KEYS = 30;
const JSON_DEPTH = 3;
/** Blank, only separators, a code fence, or a comment, which #N/A and #VALUE! are not. */
const NO_ROW = /^(?:[\s,;|"]*$|```|#(?![A-Z]))/;

/** Nothing, if it has no rows of values. */
export function outlineOfTable(text: string): Outline | undefined {
  const sample = sampleOf(bytesOf(text.slice(0, LIMITS.tableSampleBytes + 1)));
  const layout = findLayout(sample, { kind: 'table' });
  const first = layout?.body[0];
  if (!layout || !first) return undefined;
  const columns = layout.columns.flatMap(({ name, unit, isNamed }, i) =>
    isNamed || layout.body.some(({ cells }) => cells[i]?.text)
      ? `${name || `Column ${i + 1}`}${unit && ` (${unit})`}`
      : [],
  );
  const rows = rowCount(text.slice(textOf(sample.subarray(0, first.start)).length));
  return {
    summary: `A table of ${countOf(rows, 'row')} and ${countOf(columns.length, 'column')}. Its data begins on line ${first.line}.`,
    outline: [`Columns: ${columns.join(', ')}`],
  };
}

/** A line end within a quoted cell ends no row. */
function rowCount(body: string): number {
  const joined = body.replace(/(?<=^|[,;|\t])"[^"]*(?:""[^"]*){0,99}"(?=$|[,;|\t])/gm, (cell) =>
    cell.replaceAll('\n', ' '),
  );
  return joined.split('\n').filter((row) => !NO_ROW.test(row)).length;
}

/** Nothing, if it is not one object or array. */
export function outlineOfJson(text: string): Outline | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    return { summary: 'A JSON document.', outline: [`Shape: ${shapeOf(JSON.parse(text), JSON_DEPTH)}`] };
  } catch {
    return undefined;
  }
}

function shapeOf(value: unknown, depth: number): string {
  if (typeof value !== 'object' || value === null) return value === null ? 'null' : typeof value;
  if (Array.isArray(value))
    return value.length > 0 && depth > 0 ? `[${value.length} × ${shapeOf(value[0], depth - 1)}]` : `[${value.length}]`;
  if (depth === 0) return '{…}';
  const entries = Object.entries(value);
  const fields = entries.slice(0, MOST_KEYS).map(([key, field]) => `${key}: ${shapeOf(field, depth - 1)}`);
  return `{${fields.join(', ')}${entries.length > MOST_KEYS ? `, ${entries.length - MOST_KEYS} more` : ''}}`;
}
