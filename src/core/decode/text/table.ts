import { labelOf, numberRepeatedLabels } from './syntax/labels';
import type { Cell, Field, HeaderLine, LabelledLine, RowLine } from './syntax/line';

const isReading = (cell: Cell | undefined): cell is Cell & { kind: 'number' } =>
  cell?.kind === 'number' && !Number.isNaN(cell.value);

/** The columns that a run of rows has, and which of them are channels. */
export class Table {
  readonly width: number;
  /** Tables in different units can alternate, as a meter's volts and amps do. Tables in the same units replace each other. */
  readonly family: string;
  private readonly isChannel: boolean[];

  constructor(
    private readonly model: RowLine,
    readonly header?: HeaderLine,
  ) {
    this.width = header?.columns.length ?? model.cells.length;
    this.family = [...new Set(model.cells.filter(isReading).map(({ unit }) => unit))].join();
    this.isChannel = Array.from({ length: this.width }, (_, i) => {
      const kind = model.cells[i]?.kind ?? 'empty';
      return kind === 'number' || (kind === 'empty' && Boolean(header?.columns[i]?.name));
    });
  }

  fits(row: RowLine): boolean {
    const { model } = this;
    // `1,2,` is two values where every row ends in a comma, and two values and a gap where none does.
    const endsInGap = row.endsInSeparator && (!model.endsInSeparator || model.cells.length < this.width);
    if (row.cells.length !== this.width && !(endsInGap && row.cells.length + 1 === this.width)) return false;
    if (row.cells[0]!.kind === 'text' && this.isChannel[0]) return false;
    const words = row.cells.filter((cell, i) => cell.kind === 'text' && this.isChannel[i]).length;
    return (
      words * 2 <= row.cells.length &&
      row.cells.every((cell, i) => {
        const modelCell = model.cells[i];
        if ((cell.kind === 'stamp') !== (modelCell?.kind === 'stamp')) return false;
        return !isReading(cell) || !isReading(modelCell) || cell.unit === modelCell.unit;
      })
    );
  }

  /** Makes channels of the columns that have a number in this row, and returns whether any was new. */
  include(row: RowLine): boolean {
    const added = row.cells.flatMap((cell, i) => (cell.kind === 'number' && !this.isChannel[i] ? i : []));
    for (const column of added) this.isChannel[column] = true;
    return added.length > 0;
  }

  /** Whatever is not a number in a channel's column is a gap. */
  fieldsOf(row: RowLine): Field[] {
    const fields = this.isChannel.flatMap((isChannel, i) => {
      if (!isChannel) return [];
      const cell = row.cells[i];
      const { value, unit, start, end } = cell?.kind === 'number' ? cell : { value: NaN, unit: '', start: 0, end: 0 };
      return {
        value,
        start,
        end,
        unit: unit || (this.header?.columns[i]?.unit ?? ''),
        label: this.nameOf(i),
        scope: '',
      };
    });
    return this.header ? numberRepeatedLabels(fields) : fields;
  }

  nameOf(column: number): string {
    return this.header?.columns[column]?.name || (this.width === 1 ? 'Value' : `Column ${column + 1}`);
  }
}

/** Lines a header up with a row that has a date and time in one cell, or extra tabs to keep its columns straight. */
export function alignHeader(header: HeaderLine, row: RowLine): HeaderLine {
  if (new Table(row, header).fits(row)) return header;
  const named = header.columns.filter(({ name }) => name !== '');
  const date = named.findIndex(({ name }, i) => /^date$/i.test(name) && /^time$/i.test(named[i + 1]?.name ?? ''));
  if (date >= 0 && row.cells.filter(({ kind }) => kind === 'stamp').length === 1) named.splice(date, 1);
  const isPadding = (cell: Cell): boolean => row.separator === '\t' && cell.kind === 'empty' && cell.start === cell.end;
  if (row.cells.filter((cell) => !isPadding(cell)).length !== named.length) return header;
  return { ...header, columns: row.cells.map((cell) => (isPadding(cell) ? { name: '', unit: '' } : named.shift()!)) };
}

/** Reads `IMU,1,2,3` and `temp,21,hum,40` as labelled values, because such rows name themselves. */
export function labelsOfRow(row: RowLine): LabelledLine | undefined {
  const cells = row.cells.filter(({ kind }) => kind !== 'stamp');
  const tag = cells[0]?.kind === 'text' ? labelOf(cells[0].text) : undefined;
  const name = tag ?? row.scope;
  if (!name) return undefined;
  const isAlternating = cells.every((cell, i) => (cell.kind === 'text') === (i % 2 === 0));
  const rest = tag ? cells.slice(1) : cells;
  const fields = rest.flatMap((cell, i): Field[] => {
    if (cell.kind !== 'number' && cell.kind !== 'empty') return [];
    const before = cells[i];
    const label =
      isAlternating && before?.kind === 'text' ? labelOf(before.text) : rest.length === 1 ? name : `${name} ${i + 1}`;
    return label ? [{ ...cell, label, scope: tag ? row.scope : '' }] : [];
  });
  const isSentence =
    Boolean(tag?.includes(' ')) ||
    (isAlternating && cells.length === 3) ||
    (!isAlternating && fields.length * 2 <= rest.length);
  const { stamp, counters, templateMark } = row;
  return fields.length === 0
    ? undefined
    : { kind: 'labelled', style: isSentence ? 'words' : 'pairs', fields, stamp, counters, templateMark };
}
