// A register list as rows of text, whether it came as a table or as JSON.
import { readRows, SEPARATORS, textsOf } from '../../decode/table/sample';
import { LIMITS } from '../../limits';
import { bytesOf, countOf, messageOf } from '../../text';
import type { Table } from '../frames';
import type { Column } from './columns';
import { columnsOf, headerScore, roleOf } from './columns';
import { tableNamed } from './words';

export interface SheetRow {
  /** Such as `Line 7`. */
  place: string;
  cells: string[];
  /** What the title above it says. */
  table: Table | undefined;
}

/** Rows under one header. */
export interface Sheet {
  columns: Column[];
  rows: SheetRow[];
}

const HEADER_SEARCH_BYTES = 16_384;
/** A fence or a comment before it does not make it a table. */
const JSON_START = /^\s*(?:(?:```|\/[/*]).*[\r\n]\s*)?(?:\{|\[\s*[[{\]])/;
const DEEPEST_JSON = 8;
/** Far more than an address, a type or a name takes. They keep the many patterns that each cell meets quick. */
const [MOST_COLUMNS, LONGEST_CELL] = [256, 256];
const NO_HEADER =
  'No row names the columns. It needs a header with at least an address and a name, such as: Name, Address, Type, Scale, Unit.';

/** Room for a list that is mostly reserved rows. A longer one is refused before it is interpreted. */
const MOST_ROWS = 8 * LIMITS.channelsPerSource;

export const tooMany = (count: number, noun: string): Error =>
  new Error(
    `It has ${countOf(count, noun)}, and a source can have ${countOf(LIMITS.channelsPerSource, 'register')}. Take out the rows that you do not need.`,
  );

function sheetOf(headings: string[], rows: SheetRow[]): Sheet {
  if (rows.length > MOST_ROWS) throw tooMany(rows.length, 'row');
  return {
    columns: columnsOf(
      headings,
      rows.map(({ cells }) => cells),
    ),
    rows,
  };
}

export const sheetsOf = (text: string): Sheet[] =>
  JSON_START.test(text) ? jsonSheets(text.trim()) : tableSheets(text);

/** The separator is the one that gives the best header, because a map has too few numbers to tell by those. */
function tableSheets(text: string): Sheet[] {
  const head = bytesOf(`${text.slice(0, HEADER_SEARCH_BYTES)}\n`);
  const [best] = Object.values(SEPARATORS)
    .map((separator) => ({
      separator,
      score:
        Math.max(0, ...readRows(head, separator).map((row) => headerScore(textsOf(row)))) *
        // Spaces also cut titles and headings into words that look like headings.
        (separator === SEPARATORS.space ? 0.01 : 1),
    }))
    .toSorted((a, b) => b.score - a.score);
  if (best!.score === 0) throw new Error(NO_HEADER);
  const rows = readRows(bytesOf(`${text}\n`), best!.separator);
  return underHeaders(rows.map((row) => ({ place: `Line ${row.line}`, cells: textsOf(row) })));
}

/** On one line, and without the marks that make a spreadsheet keep a number as text. */
const tidied = (cell: string): string =>
  cell
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .slice(0, LONGEST_CELL)
    .replace(/^="(.*)"$|^'(?=\w+$)/, '$1')
    .trim();

function underHeaders(lines: Omit<SheetRow, 'table'>[]): Sheet[] {
  const parts: { headings: string[]; addressAt: number; rows: SheetRow[] }[] = [];
  let table: Table | undefined;
  for (const { place, cells: given } of lines) {
    const cells = given.slice(0, MOST_COLUMNS).map(tidied);
    const filled = cells.filter((cell) => /[\p{L}\p{N}]/u.test(cell));
    const part = parts.at(-1);
    const hasAddress = part && /\d/.test(cells[part.addressAt] ?? '');
    if (!hasAddress && headerScore(cells) > 0)
      parts.push({ headings: cells, addressAt: cells.map(roleOf).indexOf('address'), rows: [] });
    else if (!part || (filled.length <= 1 && !/^\w*\d\w*$/.test(filled[0] ?? '')))
      table = tableInTitle(filled.join(' ')) ?? table;
    else part.rows.push({ place, cells, table });
  }
  if (parts.length === 0) throw new Error(NO_HEADER);
  return parts.map(({ headings, rows }) => sheetOf(headings, rows));
}

/** Nothing, for a title that names two. */
function tableInTitle(title: string): Table | undefined {
  const named = title.match(/holding|input[ _-]?reg|coil|discrete[ _-]?(?:in|out)put|input status/gi) ?? [];
  const tables = new Set(named.map(tableNamed));
  return tables.size === 1 ? [...tables][0] : undefined;
}

type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
function cellOf(value: unknown): string {
  if (isObject(value))
    return Object.values(value)
      .map((each) => (isObject(each) ? '…' : each))
      .join(Array.isArray(value) ? ',' : '+');
  return typeof value === 'string' ? value : (JSON.stringify(value ?? undefined) ?? '');
}

const INHERITED = new Set(['unitId', 'order', 'wordOrder', 'table', 'codes', 'type']);

/** Any object with an address is a register. It takes its unit and table from the objects around it, and may be named by its key. */
function jsonSheets(text: string): Sheet[] {
  let root: unknown;
  try {
    root = JSON.parse(text);
  } catch (cause) {
    throw new Error(`It is not valid JSON. ${messageOf(cause)}.`, { cause });
  }
  if (Array.isArray(root) && root.every(Array.isArray))
    return underHeaders(root.map((row, i) => ({ place: `Row ${i + 1}`, cells: row.map(cellOf) })));
  const found: { fields: Fields; table: Table | undefined }[] = [];
  const visit = (node: Fields, key: string, around: Fields, table: Table | undefined, depth: number): void => {
    const entries = Object.entries(node);
    const roles = entries.map(([name, value]) => (isObject(value) ? undefined : roleOf(name)));
    const hasList = entries.some(([, value]) => Array.isArray(value) && value.some(isObject));
    const isKeyedByAddress = /^(?:\d+|0x[\da-f]+)$/i.test(key) && roles.includes('name');
    if (!hasList && (roles.includes('address') || roles.includes('offset') || isKeyedByAddress)) {
      const named = key && !roles.includes('name') && { name: key };
      const placed = !roles.includes('address') && !roles.includes('offset') && { address: key };
      return void found.push({ fields: { ...around, ...named, ...placed, ...node }, table });
    }
    const shared = { ...around, ...Object.fromEntries(entries.filter((_, i) => INHERITED.has(roles[i] ?? ''))) };
    for (const [name, value] of depth < DEEPEST_JSON ? entries : [])
      if (isObject(value)) visit(value, Array.isArray(node) ? '' : name, shared, tableNamed(name) ?? table, depth + 1);
  };
  visit(root as Fields, '', {}, undefined, 0);
  if (found.length === 0)
    throw new Error('No object in it has an address, such as { "name": "Voltage", "address": 40001 }.');
  const headings = [...new Set(found.flatMap(({ fields }) => Object.keys(fields)))]
    .filter(roleOf)
    .slice(0, MOST_COLUMNS);
  const rows = found.map(({ fields, table }, i) => ({
    place: `Entry ${i + 1}`,
    cells: headings.map((heading) => tidied(cellOf(fields[heading]))),
    table,
  }));
  return [sheetOf(headings, rows)];
}
