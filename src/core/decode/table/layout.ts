import { LIMITS } from '../../limits';
import type { TableConfig } from '../../project/decoding';
import { countOf, textOf } from '../../text';
import type { DecimalMark } from '../text/syntax/line';
import { readEitherWay, readQuantity } from './cellValues';
import type { Naming } from './columnNames';
import { joinBrackets, nameColumns, OWN_HEADER_LINE, OWN_TIME_HEADER } from './columnNames';
import type { SampleCell, SampleRow, Separator } from './sample';
import { commonest, filledCount, findSeparator, isValue, readRows, SEPARATORS, textsOf } from './sample';
import type { Sections } from './sections';
import { findSections } from './sections';

export interface Column extends Naming {
  /** `unseen` has had no value yet, and its first one decides. */
  kind: 'number' | 'text' | 'date' | 'unseen' | 'ignored';
  isNamed: boolean;
  mark: DecimalMark;
  /** Whether the user or the numbers have ruled out the other mark. */
  isMarkSure: boolean;
}

export interface Layout extends Sections {
  /** Nothing for a single column. */
  separator: Separator | undefined;
  columns: Column[];
  /** The rows of the sample that have values and the right number of cells. */
  data: SampleRow[];
  /** A row with fewer has lost some. */
  fewestCells: number;
  usualCells: number;
  /** The header is that of Sonde's own export. */
  own: { isSparse: boolean; isExact: boolean } | undefined;
  /** An empty cell is no sample, where it would otherwise be a gap. */
  isSparse: boolean;
  doubts: string[];
}

export const ambiguousMark = (line: number, mark: DecimalMark): string =>
  `A number on line ${line} could have decimals or thousands. A ${mark === '.' ? 'point' : 'comma'} was taken for the decimal mark; set Decimal mark if that is wrong.`;

/** Full rows never reach this. Short rows under a long header would, and each column is looked for in each row. */
const MOST_SAMPLE_CELLS = 2 * LIMITS.tableSampleBytes;

const MOST_MARK_VOTES = 256;

export const separatorByte = ({ separator }: Pick<Layout, 'separator'>): number => SEPARATORS[separator ?? 'tab'];

/** Works out a table from its beginning, which ends in a line end. Returns nothing if no row has a value. */
export function findLayout(bytes: Uint8Array, config: TableConfig): Layout | undefined {
  const separator = config.separator ?? (isOwnExport(bytes) ? 'comma' : findSeparator(bytes));
  const layout = layoutWith(separator, bytes, config);
  if (config.separator || !layout || layout.header || layout.columns.length > 4) return layout;
  // Under a single name, `1,25` and `1 250` and `3 Jan 2024` are one value each.
  const isOneValue = ({ cells }: SampleRow): boolean =>
    readEitherWay(cells.map(({ text }) => text).join(separator === 'comma' ? ',' : ' '), ',') !== undefined;
  if ((separator !== 'comma' && separator !== 'space') || !layout.body.every(isOneValue)) return layout;
  const single = layoutWith(undefined, bytes, config);
  // No program pads the second of two numbers with zeros, or leaves it out now and then.
  const showsDecimals = layout.body.some(({ cells }) => cells.length === 1 || /^0\d/.test(cells[1]!.text));
  const hasOneName = single?.header !== undefined && layout.above.at(-1)?.cells.length === 1;
  const isDecimal =
    separator === 'comma' && layout.columns.length <= 2 && (showsDecimals || config.decimalMark === ',');
  const isSingle = single && (hasOneName || isDecimal);
  const chosen = isSingle ? single : layout;
  if (separator === 'comma' && !config.decimalMark)
    chosen.doubts.push(
      isSingle
        ? 'The rows were read as one number each, with a comma in it. If they are two columns, set Separator to comma.'
        : 'The rows were read as two columns. If they are one number each, set Decimal mark to comma.',
    );
  return chosen;
}

/** Serial Studio writes a row for each source's frame, and leaves the other sources' cells empty. */
const isStudioHeader = ([time, ...names]: string[]): boolean =>
  (time === 'Elapsed (s)' || time === 'RX Date/Time') && names.some((name) => name.includes('/'));

const isOwnExport = (bytes: Uint8Array): boolean => OWN_HEADER_LINE.test(textOf(bytes));

function layoutWith(separator: Separator | undefined, bytes: Uint8Array, config: TableConfig): Layout | undefined {
  const isExact = separator === 'comma' && config.headerLine === undefined && isOwnExport(bytes);
  const rows = readRows(bytes, separatorByte({ separator }), isExact);
  const ownMatch =
    rows[0]?.line === 1 && config.headerLine === undefined ? OWN_TIME_HEADER.exec(rows[0].cells[0]!.text) : null;
  const sections = findSections(rows, isExact ? 1 : config.headerLine);
  if (!sections) return undefined;
  const { header, body, sideColumns } = sections;
  const valued = body.filter(({ cells }) => cells.some(isValue));
  const names = separator === 'space' ? joinBrackets(textsOf(header)) : textsOf(header);
  const counts = valued.map(({ cells }) => cells.length);
  const usualCells = commonest(counts, (count) => (count === names.length ? 1.5 : 1) + count / 1e6)!;
  const width = Math.max(usualCells, names.findLastIndex(Boolean) + 1, sections.lead + 1);
  const shortCounts = counts.slice(0, -1).filter((count) => count < usualCells);
  // Some programs leave out empty cells at the end of a row. Then short rows are common, and not damage.
  const isRagged = shortCounts.length >= Math.max(2, counts.length / 10);
  const data = valued
    .filter(({ cells }) => (isRagged || cells.length >= usualCells) && !cells.slice(width).some(({ text }) => text))
    .slice(0, MOST_SAMPLE_CELLS / width);

  const doubts: string[] = [];
  const filledWidth = commonest(data.map(({ cells }) => cells.findLastIndex(({ text }) => text) + 1)) ?? 0;
  const isMisnamed = header && names.length < filledWidth && config.headerLine === undefined;
  if (isMisnamed)
    doubts.push(
      `Line ${header.line} has ${countOf(names.length, 'name')} for ${filledWidth} columns, so it was not used. Check Separator and Decimal mark, or set Header line to use it.`,
    );
  if (isMisnamed) Object.assign(sections, { header: undefined, subheaders: [], preamble: sections.above.map(textsOf) });

  const byColumn = Array.from({ length: width }, (_, i) =>
    data.map(({ cells }): SampleCell => cells[i] ?? { text: '', kind: 'empty' }),
  );
  const kinds = byColumn.map((cells, i) => (sideColumns.includes(i) ? 'ignored' : kindOf(cells)));
  const votes = kinds.map((kind, i) => (kind === 'number' ? marksShown(byColumn[i]!) : []));
  const fileMark = config.decimalMark ?? (isExact ? '.' : undefined) ?? commonest(votes.flat());
  const doubtful = fileMark
    ? undefined
    : data.find(({ cells }) => cells.some((cell, i) => kinds[i] === 'number' && /[.,]/.test(cell.text)));
  const hasComma = doubtful?.cells.some((cell, i) => kinds[i] === 'number' && cell.text.includes(',')) ?? false;
  const likelyMark = hasComma && separator !== 'comma' ? ',' : '.';
  if (doubtful && (hasComma || separator === 'semicolon')) doubts.push(ambiguousMark(doubtful.line, likelyMark));

  const isOneColumn = data.every((row) => filledCount(row) === 1);
  const columns = nameColumns(sections, width, separator === 'space').map(({ name, unit }, i): Column => {
    const mark = config.decimalMark ?? commonest(votes[i]!) ?? fileMark ?? likelyMark;
    const numbers = byColumn[i]!.filter(({ kind }) => kind === 'number').slice(0, 64);
    const cellUnit = kinds[i] === 'number' ? commonest(numbers.map(({ text }) => readEitherWay(text, mark)!.unit)) : '';
    const number = i + 1 - sideColumns.filter((side) => side < i).length;
    return {
      name: name || (isOneColumn ? 'Value' : `Column ${number}`),
      unit: cellUnit || unit,
      kind: kinds[i]!,
      isNamed: name !== '',
      mark,
      isMarkSure: fileMark !== undefined,
    };
  });
  // A missing comment at the end of a row shifts nothing.
  const neededCells = kinds.findLastIndex((kind) => kind === 'number' || kind === 'date') + 1;
  const fewestCells = isRagged ? shortCounts.reduce((a, b) => Math.min(a, b)) : Math.min(usualCells, neededCells);
  const own = ownMatch && sections.header?.line === 1 ? { isSparse: Boolean(ownMatch[2]), isExact } : undefined;
  const isSparse = own?.isSparse ?? isStudioHeader(names);
  return { ...sections, separator, columns, data, fewestCells, usualCells, own, isSparse, doubts };
}

function kindOf(cells: SampleCell[]): Column['kind'] {
  const textsOfKind = (wanted: SampleCell['kind']): string[] =>
    cells.filter(({ kind }) => kind === wanted).map(({ text }) => text);
  const [numbers, dates, texts] = [textsOfKind('number'), textsOfKind('date'), textsOfKind('text')];
  if (dates.length > numbers.length && dates.length >= texts.length) return 'date';
  // A sensor that mostly says `no echo` is still a sensor.
  if (numbers.length > 0 && (numbers.length >= texts.length || new Set(numbers).size > 2 * new Set(texts).size))
    return 'number';
  return texts.length > 0 ? 'text' : 'unseen';
}

/** One entry for each number that can have only one of the marks, until there are enough to go by. */
function marksShown(cells: SampleCell[]): DecimalMark[] {
  const shown: DecimalMark[] = [];
  for (const { text, kind } of cells) {
    if (kind !== 'number' || !/[.,]/.test(text)) continue;
    const mayBePoint = readQuantity(text, '.') !== undefined;
    if (mayBePoint !== (readQuantity(text, ',') !== undefined)) shown.push(mayBePoint ? '.' : ',');
    if (shown.length === MOST_MARK_VOTES) break;
  }
  return shown;
}
