// Tells a table's preamble, header, unit rows and data apart.
import { isUnit } from '../text/syntax/units';
import { isTimeName, timeUnitOf } from '../time/timeNames';
import type { SampleCell, SampleRow } from './sample';
import { commonest, filledCount, isValue, textsOf } from './sample';
import { withoutSideSettings } from './sideSettings';

export interface Sections {
  /** Key and values, from above the data or beside it. */
  preamble: string[][];
  header: SampleRow | undefined;
  /** Between the header and the data: units, and whatever else a logger says about each column. */
  subheaders: SampleRow[];
  /** Every row that is not data. */
  above: SampleRow[];
  body: SampleRow[];
  /** The first column that has values. */
  lead: number;
  /** Columns that hold an instrument's settings, not samples. */
  sideColumns: number[];
}

const MOST_HEADER_ROWS = 8;
/** More rows than this above a header are data, on which a header came late. */
const MOST_SETTINGS = 64;
const UNIT_LIKE =
  /^(?:[[(].*[\])]|Sequence|TS|RN|Smp|Avg|Min|Max|Tot|Std|[-=_]+|[ymdhsYMDHS]{2,4}[-/.:][-/.: ymdhsYMDHS]+)$/;

const startsWithText = ({ cells }: SampleRow): boolean => cells.find(({ text }) => text)?.kind === 'text';
/** A row of dashes is a rule, or says that no column has a unit. */
const isMissingReading = ({ kind, text }: SampleCell): boolean => kind !== 'text' && !/^-+$/.test(text);
const valueCount = ({ cells }: SampleRow): number => cells.reduce((count, cell) => count + (isValue(cell) ? 1 : 0), 0);
const namesTime = (row: SampleRow): boolean => row.cells.some(({ kind, text }) => kind === 'text' && isTimeName(text));

/** What the rows of data are like. */
interface Shape {
  lead: number;
  width: number;
  /** They start with a word, as the rows of a preamble do. */
  isLabelled: boolean;
  isData: (row: SampleRow) => boolean;
}

/** `headerLine` is the user's choice. Returns nothing if no row has a value. */
export function findSections(allRows: SampleRow[], headerLine: number | undefined): Sections | undefined {
  const { rows, sideColumns, entries } = withoutSideSettings(allRows);
  const chosen = headerLine ? rows.findIndex(({ line }) => line >= headerLine) : -1;
  const shape = shapeOf(rows.slice(chosen + 1).filter((row) => valueCount(row) > 0));
  const first = rows.findIndex((row, i) => i > chosen && shape?.isData(row));
  if (!shape || first < 0) return undefined;
  const { lead, width } = shape;
  const { headerAt, firstData } =
    headerLine === undefined ? findTop(rows, first, shape) : { headerAt: chosen, firstData: first };
  const header = rows[headerAt];

  // A damaged first row is data, to be rejected as such.
  const isDamaged = (row: SampleRow): boolean => valueCount(row) > 0 && !isUnitRow(row, lead) && !isComment(row);
  const start = header
    ? rows.findLastIndex((row, i) => i < firstData && (i === headerAt || !isDamaged(row))) + 1
    : firstData;
  const above = rows.slice(0, start);
  const between = header ? above.slice(headerAt + 1) : [];
  const subheaders = between.filter((row) => !isComment(row) && (isUnitRow(row, lead) || filledCount(row) * 2 > width));
  const preamble = [...entries, ...above.filter((row) => row !== header && !subheaders.includes(row)).map(textsOf)];
  return { preamble, header, subheaders, above, body: rows.slice(start), lead, sideColumns };
}

function shapeOf(valued: SampleRow[]): Shape | undefined {
  // A preamble's `Probe,10`, or a date on a line of its own, counts for little beside a row of numbers.
  const weightOf = (row: SampleRow): number =>
    valueCount(row) * (startsWithText(row) ? 0.1 : valueCount(row) > 1 ? 1 : 0.3);
  const usual = <Trait>(rows: SampleRow[], traitOf: (row: SampleRow) => Trait): Trait | undefined =>
    commonest(rows.map(traitOf), (_, i) => weightOf(rows[i]!));
  const leadOf = ({ cells }: SampleRow): number => cells.findIndex(isValue);
  const lead = usual(valued, leadOf);
  if (lead === undefined) return undefined;
  const led = valued.filter((row) => leadOf(row) === lead);
  const isLabelled = usual(led, startsWithText)!;
  const typical = led.filter((row) => startsWithText(row) === isLabelled);
  const width = commonest(typical.map(filledCount))!;
  const leadKind = commonest(typical.map(({ cells }) => cells[lead]!.kind));
  const isData = (row: SampleRow): boolean => {
    const kind = row.cells[lead]?.kind ?? 'empty';
    const isBlankLead = kind === 'gap' || kind === 'empty';
    const fits = kind === leadKind || (isBlankLead && (valueCount(row) > 0 || row.cells.every(isMissingReading)));
    return fits && (isLabelled ? filledCount(row) * 1.5 > width : !startsWithText(row));
  };
  return { lead, width, isLabelled, isData };
}

/** What looks like data at `first` may be the end of a preamble, if a better header follows it. */
function findTop(
  rows: SampleRow[],
  first: number,
  { lead, width, isLabelled, isData }: Shape,
): { headerAt: number; firstData: number } {
  let top = { headerAt: findHeader(rows, first, lead, width), firstData: first };
  let passed = [rows[first]!];
  for (let i = first + 1; i < rows.length && passed.length <= MOST_SETTINGS; i++) {
    if (!isData(rows[i]!)) continue;
    const headerAt = isData(rows[i - 1]!) ? -1 : findHeader(rows, i, lead, width);
    const mayBeSettings = isLabelled || passed.length <= 2 || passed.every((row) => filledCount(row) < width);
    if (headerAt > top.firstData && mayBeSettings && isBetterHeader(rows, headerAt, rows[top.headerAt], isLabelled)) {
      top = { headerAt, firstData: i };
      passed = [];
    }
    passed.push(rows[i]!);
  }
  return top;
}

const isComment = ({ cells }: SampleRow): boolean => /^(?:#|\/\/)/.test(cells[0]!.text);

function isBetterHeader(rows: SampleRow[], at: number, rival: SampleRow | undefined, isLabelled: boolean): boolean {
  const row = rows[at]!;
  if (!rival) return true;
  if (textsOf(row).join() === textsOf(rival).join()) return false;
  const isSetApart = row.line > rows[at - 1]!.line + 1 && rows[at + 1]!.line === row.line + 1;
  if (namesTime(row) !== namesTime(rival)) return namesTime(row);
  return isSetApart || filledCount(row) > filledCount(rival) - Number(isLabelled && valueCount(rival) > 0);
}

function isUnitRow({ cells }: SampleRow, lead: number): boolean {
  const isUnitLike = (text: string): boolean => isUnit(text) || timeUnitOf(text) !== undefined || UNIT_LIKE.test(text);
  const words = cells.filter(({ kind }) => kind === 'text' || kind === 'gap').map(({ text }) => text);
  const share = words.filter(isUnitLike).length / words.length;
  const leading = cells[lead]?.text ?? '';
  // `t,V,A` names its columns, although each name could be a unit.
  if (isTimeName(leading) && leading !== 'TS' && !/^[[(]/.test(leading)) return false;
  return !leading || isUnitLike(leading) ? share >= 0.5 : share > 0.7;
}

function isSetting({ cells }: SampleRow): boolean {
  const first = cells.find(({ text }) => text)!.text;
  const pattern = cells.length > 1 ? /[:=]$|^sep=/i : /[:=](?:$|[,;\s\d])/;
  return pattern.test(first) || cells.some(({ kind }) => kind === 'date');
}

/** Whether a row is wide enough to name the columns. An index column has no name, and a title has no neighbours. */
function isWide(row: SampleRow, lead: number, width: number): boolean {
  const filled = filledCount(row);
  const hasNeighbours = filled >= Math.min(2, width) || (row.cells.length === width && !row.cells[0]!.text);
  return hasNeighbours && (filled * 2 >= width || isUnitRow(row, lead));
}

/** Columns can be named by numbers, as in `x-axis,1,2`, but the last setting of a preamble looks much the same. */
function namesByNumbers(row: SampleRow, previous: SampleRow | undefined, isTimeLed: boolean, width: number): boolean {
  if (!startsWithText(row) || filledCount(row) < width || width < 2) return false;
  const isFirst = !previous || previous.line < row.line - 1;
  const isOneWord = /^[\w-]+(?: ?\(.*)?$/.test(row.cells[0]!.text);
  return isTimeLed ? isFirst || isOneWord : isFirst && width > 2;
}

/** Looks up from the first row of data. Returns -1 if no row names the columns. */
function findHeader(rows: SampleRow[], start: number, lead: number, width: number): number {
  let found = -1;
  let valuesPassed = 0;
  for (let i = start - 1; i >= Math.max(0, start - MOST_HEADER_ROWS); i--) {
    const row = rows[i]!;
    if (isSetting(row) || !isWide(row, lead, width)) {
      if (found >= 0) break;
      continue;
    }
    const leading = row.cells[lead]?.text ?? '';
    const isTimeLed = isTimeName(leading) || leading === 'X';
    const hasValues = valueCount(row) > 0;
    if (found >= 0) {
      // Above a row of units stand the names. Above unknown units, a time column's name still shows the true header.
      const below = rows[found]!;
      if (!(isUnitRow(below, lead) ? isTimeLed || !hasValues : isTimeLed && !hasValues && !namesTime(below))) break;
    } else if (hasValues && !isUnitRow(row, lead)) {
      if (valuesPassed > 0 || !namesByNumbers(row, rows[i - 1], isTimeLed, width)) {
        valuesPassed++;
        continue;
      }
    } else if (valuesPassed > (i === 0 ? 1 : 0) && !isTimeLed) break;
    found = i;
  }
  return found;
}
