// Splits the beginning of a table into rows of classified cells, for the layout to be found in.
import type { TableConfig } from '../../project/decoding';
import { bytesOf, textOf } from '../../text';
import { LineCounter } from '../lineCounter';
import { endsLine } from '../text/template';
import { DateScanner } from '../time/dateScanner';
import { CellScanner } from './cellScanner';
import { isGap, readEitherWay } from './cellValues';

export type Separator = NonNullable<TableConfig['separator']>;

/** In the order that wins a tie. */
export const SEPARATORS: Record<Separator, number> = {
  tab: 0x09,
  semicolon: 0x3b,
  bar: 0x7c,
  comma: 0x2c,
  space: 0x20,
};
const NAMES = Object.keys(SEPARATORS) as Separator[];
const PLAIN_NUMBER = /^-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?$/i;
const HAS_WORD = /(?:^|[ "])\p{L}/u;
/** The rows that decide the separator are the last of the sample, which are past any preamble. */
const TRIAL_BYTES = 16_384;
const SEPARATOR_LINE = /^\uFEFF?"?sep=(.)/i;

export interface SampleCell {
  text: string;
  kind: 'empty' | 'gap' | 'number' | 'date' | 'text';
}

export interface SampleRow {
  cells: SampleCell[];
  start: number;
  end: number;
  line: number;
}

export const isValue = (cell: SampleCell | undefined): boolean => cell?.kind === 'number' || cell?.kind === 'date';
export const filledCount = ({ cells }: SampleRow): number =>
  cells.reduce((count, { text }) => count + (text ? 1 : 0), 0);
export const textsOf = (row: SampleRow | undefined): string[] => row?.cells.map(({ text }) => text) ?? [];

export function scanDate(dates: DateScanner, text: string): boolean {
  const bytes = bytesOf(text);
  dates.clear();
  return dates.scan(bytes, 0, bytes.length);
}

export function classify(text: string, dates: DateScanner): SampleCell {
  if (PLAIN_NUMBER.test(text)) return { text, kind: 'number' };
  if (isGap(text)) return { text, kind: text ? 'gap' : 'empty' };
  if (readEitherWay(text, '.')) return { text, kind: 'number' };
  return { text, kind: scanDate(dates, text) ? 'date' : 'text' };
}

/** The rows that are not blank. `bytes` end in a line end. */
export function readRows(bytes: Uint8Array, separator: number, quotesMeanText = false): SampleRow[] {
  const scanner = new CellScanner(separator);
  scanner.isFinal = true;
  const dates = new DateScanner();
  const lines = new LineCounter();
  const rows: SampleRow[] = [];
  for (let start = hasByteOrderMark(bytes) ? 3 : 0; start < bytes.length;) {
    const { texts, quoted, end } = scanner.split(bytes, start)!;
    if (texts.some(Boolean))
      rows.push({
        cells: texts.map((text, i) => (quotesMeanText && quoted[i] ? { text, kind: 'text' } : classify(text, dates))),
        start,
        end,
        line: lines.line,
      });
    for (; start <= end; start++) if (endsLine(bytes[start]!)) lines.pass(bytes[start]!, start);
  }
  return rows;
}

export const hasByteOrderMark = (bytes: Uint8Array): boolean => textOf(bytes.subarray(0, 3)) === '\uFEFF';

/** Spaces also cut at tabs, so among rows with tabs they would win by the number in one title or cell such as `Step 1`. */
function withoutPhrases(bytes: Uint8Array): Uint8Array {
  const lines = textOf(bytes).match(/[^\r\n]+/g) ?? [];
  const tabbed = lines.filter((line) => line.includes('\t'));
  if (2 * tabbed.length < lines.length) return bytes;
  return bytesOf(`${tabbed.join('\n').replace(/[^\t\n]+/g, (cell) => (HAS_WORD.test(cell) ? 'x' : cell))}\n`);
}

/** The separator that puts the most characters in cells that are values. Nothing, for a single column. */
export function findSeparator(bytes: Uint8Array): Separator | undefined {
  const declared = SEPARATOR_LINE.exec(textOf(bytes.subarray(0, 16)))?.[1]?.charCodeAt(0);
  const trial = bytes.subarray(bytes.subarray(0, -TRIAL_BYTES).findLastIndex(endsLine) + 1);
  let best = NAMES.find((name) => SEPARATORS[name] === declared);
  let bestScore = best ? Infinity : 0;
  for (const name of NAMES.filter((each) => trial.includes(SEPARATORS[each]))) {
    let score = 0;
    const judged = name === 'space' && best === 'tab' ? withoutPhrases(trial) : trial;
    for (const { cells } of readRows(judged, SEPARATORS[name])) {
      const values = cells.filter(isValue);
      // The date in a remark must not outweigh a few short rows.
      const weight = cells.length === 1 ? 0 : cells[0]!.kind === 'text' ? 0.1 : 1;
      for (const { text } of values) score += weight * text.length;
    }
    if (score > bestScore) [best, bestScore] = [name, score];
  }
  // A preamble may have separators that the rows under it do not.
  const alone = readRows(trial, SEPARATORS.tab).filter(({ cells }) => cells.length === 1 && isValue(cells[0]));
  const plainScore = alone.reduce(
    (sum, { cells: [cell] }) => sum + (/[ ,]/.test(cell!.text) ? 0 : cell!.text.length),
    0,
  );
  return plainScore > bestScore ? undefined : best;
}

/** The most frequent item; the earliest wins a tie. */
export function commonest<Item>(
  items: Item[],
  weightOf = (_item: Item, _index: number): number => 1,
): Item | undefined {
  const weights = new Map<Item, number>();
  for (let i = 0; i < items.length; i++) weights.set(items[i]!, (weights.get(items[i]!) ?? 0) + weightOf(items[i]!, i));
  return [...weights].toSorted((a, b) => b[1] - a[1])[0]?.[0];
}
