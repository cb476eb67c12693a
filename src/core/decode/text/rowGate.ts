import { countOf } from '../../text';
import type { FrameLog, FrameRecord } from '../frameLog';
import { firstToken, isCutInsideFirstCell, mayHaveLostDigits } from './cutNumber';
import type { DataLine, LinePlotter } from './linePlotter';
import { CUT_LINE } from './linePlotter';
import type { HeaderLine, RowLine } from './syntax/line';
import { isUnit } from './syntax/units';
import { alignHeader, Table } from './table';
import type { Outcome } from './template';

type Row = DataLine<RowLine>;

interface PendingHeader {
  header: HeaderLine;
  record: FrameRecord | undefined;
}

/** Enough to outlast a countdown at boot. Until then the rows are shown as a guess. */
const ROWS_TO_OPEN = 8;
/** A damaged row has the wrong shape once; new firmware has it from then on. */
const ROWS_TO_CHANGE = 3;
const MOST_WAITING = 64;
const MOST_HEADERS = 8;
const MOST_TABLES = 16;

/** Decides which rows of unlabelled values are data, and under which names. No value ever changes column. */
export class RowGate {
  private tables: Table[] = [];
  private waiting: Row[] = [];
  private headers: PendingHeader[] = [];
  private firstTokenLength = 0;

  constructor(
    private readonly plotter: LinePlotter,
    private readonly frames: FrameLog,
  ) {}

  get header(): HeaderLine | undefined {
    return this.tables.findLast(({ header }) => header)?.header;
  }

  recall(header: HeaderLine): void {
    this.headers = [{ header, record: undefined }];
  }

  /** Notes a line that may name the columns of the next row. */
  offerHeader(header: HeaderLine, record: FrameRecord): void {
    const namesOf = (line: HeaderLine | undefined): string | undefined =>
      line?.columns
        .map(({ name }) => name)
        .filter(Boolean)
        .join('\n');
    if (this.tables.some((table) => namesOf(table.header) === namesOf(header))) {
      this.frames.revise(record, 'header', 'Names the columns.');
      return;
    }
    // Between rows of data, a few plain words are a message.
    const isFlowing =
      this.plotter.hasChannels ||
      this.waiting.filter(({ parsed }) => new Table(parsed, header).fits(parsed)).length > 1;
    if (isFlowing && header.separator === ' ') return;
    const above = this.headers.at(-1);
    const units = header.columns.map(({ name }) => name);
    if (
      above?.header.columns.length === units.length &&
      units.length > 1 &&
      units.every((unit) => unit === '' || isUnit(unit))
    ) {
      const columns = above.header.columns.map(({ name, unit }, i) => ({ name, unit: unit || units[i]! }));
      above.header = { ...above.header, columns };
      this.frames.revise(record, 'header', "Gives the columns' units.");
    } else {
      this.headers = [...this.headers.slice(1 - MOST_HEADERS), { header, record }];
    }
    this.plotter.forgetTemplates();
  }

  /** Whether rows like this one were coming already. */
  isUsedTo(row: RowLine): boolean {
    return (
      this.tables.some((table) => table.fits(row)) || this.waitingFor(new Table(row)).some(({ mayBeCut }) => !mayBeCut)
    );
  }

  forgetHeaders(): void {
    this.headers = [];
  }

  /** Whether a header accounts for this row, so that a word in its first cell is a value and not a tag. */
  hasHeaderFor(row: RowLine): boolean {
    return (
      !row.scope &&
      (this.pendingHeaderFor(row) !== undefined || this.tables.some((table) => table.header && table.fits(row)))
    );
  }

  offer(row: Row): Outcome | undefined {
    this.applyHeader(row);
    const known = this.tables.findLast((candidate) => candidate.fits(row.parsed));
    if (known && row.mayBeCut && row.parsed.cells[0]!.kind === 'empty') {
      this.plotter.setAside(row, 'rejected', CUT_LINE);
      return undefined;
    }
    const { table, earlier } = known ? { table: known, earlier: this.waitingFor(known) } : this.tableSuggestedBy(row);
    const isDoubtful =
      earlier[0]?.mayBeCut ?? (row.mayBeCut && mayHaveLostDigits(firstToken(row), this.firstTokenLength));
    const needed = known ? (isDoubtful ? ROWS_TO_CHANGE : 1) : this.plotter.hasChannels ? ROWS_TO_CHANGE : ROWS_TO_OPEN;
    if (earlier.length + 1 < needed) {
      this.waiting = [...this.waiting.slice(1 - MOST_WAITING), row];
      this.plotter.forgetTemplates();
      this.plotter.times.find(row, table.fieldsOf(row.parsed));
      this.plotter.setAside(
        row,
        'waiting',
        known ? 'Waiting to see whether the first row was cut off.' : this.whyUnfit(row, table),
      );
      return undefined;
    }

    if (!known) this.adopt(table);
    this.forgetHeaders();
    const rows = [...earlier, row];
    this.rejectRivalsOf(table, rows);
    for (const each of rows) if (table.include(each.parsed)) this.plotter.forgetTemplates();
    this.firstTokenLength = firstToken(row).length;
    let plotted;
    for (const [i, each] of rows.entries()) {
      if (isCut(rows, i)) this.plotter.setAside(each, 'rejected', CUT_LINE);
      else plotted = this.plotter.plot(each, table.fieldsOf(each.parsed));
    }
    return plotted;
  }

  /** How often the most frequent waiting shape came, and where it last did. */
  bestGuess(): { sightings: number; start: number; show: () => void } {
    const groups = this.waiting.map((row) => {
      const { table } = this.tableSuggestedBy(row);
      return { table, rows: this.waitingFor(table) };
    });
    // The later of two shapes wins a tie, unless it is narrower: then it is the damaged one.
    groups.sort(
      (a, b) => b.rows.length - a.rows.length || b.table.width - a.table.width || b.rows[0]!.start - a.rows[0]!.start,
    );
    const show = (): void => {
      const families = new Set<string>();
      const shown = new Set<Row>();
      for (const { table, rows } of groups) {
        if (families.has(table.family) || rows.some((row) => shown.has(row)) || (shown.size > 0 && rows.length < 2))
          continue;
        families.add(table.family);
        for (const row of rows) table.include(row.parsed);
        for (const [i, row] of rows.entries()) {
          shown.add(row);
          if (!isCut(rows, i)) this.plotter.guess(row, table.fieldsOf(row.parsed));
        }
      }
    };
    return { sightings: groups[0]?.rows.length ?? 0, start: groups[0]?.rows.at(-1)!.start ?? -1, show };
  }

  /** Forgets a waiting row that turned out to be part of noise. */
  discard(row: DataLine): void {
    this.waiting = this.waiting.filter((other) => other !== row);
  }

  private waitingFor(table: Table): Row[] {
    return this.waiting.filter(({ parsed }) => table.fits(parsed));
  }

  /** A row of gaps shows no units, so the table is modelled on the fullest waiting row that this one fits. */
  private tableSuggestedBy(row: Row): { table: Table; earlier: Row[] } {
    const readings = ({ parsed }: Row): number =>
      parsed.cells.filter((cell) => 'value' in cell && !Number.isNaN(cell.value)).length;
    const fuller = this.waiting
      .filter((other) => readings(other) > readings(row))
      .map(({ parsed }) => new Table(parsed));
    const table = fuller.findLast((candidate) => candidate.fits(row.parsed)) ?? new Table(row.parsed);
    return { table, earlier: this.waitingFor(table) };
  }

  private pendingHeaderFor(row: RowLine): PendingHeader | undefined {
    return this.headers
      .map(({ header, record }) => ({ header: alignHeader(header, row), record }))
      .findLast(({ header }) => {
        // Among lines such as `V 12800`, the line `LOAD ON` is one more pair.
        const isPair =
          row.cells.length === 2 && row.cells[0]!.kind === 'text' && !/\p{Ll}/u.test(header.columns[0]!.name);
        return !isPair && (header.separator !== ' ' || /\s/.test(row.separator)) && new Table(row, header).fits(row);
      });
  }

  private applyHeader(row: Row): void {
    const pending = this.pendingHeaderFor(row.parsed);
    if (!pending) return;
    const table = new Table(row.parsed, pending.header);
    const unnamed = this.tables.find((other) => !other.header && other.fits(row.parsed));
    for (const [i, { name, unit }] of pending.header.columns.entries()) {
      if (unnamed && name) this.plotter.rename(unnamed.nameOf(i), name, unit);
    }
    if (pending.record) this.frames.revise(pending.record, 'header', 'Names the columns.');
    this.adopt(table);
  }

  private adopt(table: Table): void {
    this.tables = [...this.tables.filter(({ family }) => family !== table.family).slice(1 - MOST_TABLES), table];
    this.plotter.forgetTemplates();
  }

  /** Rows of another shape that the table's own rows have come between were damaged, not a new format. */
  private rejectRivalsOf(table: Table, admitted: Row[]): void {
    this.waiting = this.waiting.filter((row) => {
      if (admitted.includes(row)) return false;
      const own = new Table(row.parsed);
      if (own.family !== table.family && !row.mayBeCut) return true;
      this.plotter.setAside(row, 'rejected', row.mayBeCut ? CUT_LINE : mismatch(own, table));
      return false;
    });
  }

  private whyUnfit(row: Row, own: Table): string {
    const rival = this.tables.find(({ family }) => family === own.family);
    const rule = 'Rows are plotted when their shape repeats.';
    return `${row.mayBeCut ? 'May be cut off.' : rival ? mismatch(own, rival) : `A row of ${countOf(own.width, 'value')}.`} ${rule}`;
  }
}

const isCut = (rows: Row[], index: number): boolean =>
  rows[index]!.mayBeCut && isCutInsideFirstCell(rows[index]!, rows.slice(index + 1, index + 3));

function mismatch(own: Table, table: Table): string {
  return own.width === table.width
    ? 'Its cells are not of the kinds that the other rows have.'
    : `Has ${countOf(own.width, 'column')}, where the other rows have ${table.width}.`;
}
