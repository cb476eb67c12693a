import { placeOn } from '../analysis/catalogue/image/pixels';
import type { Data, Quantity, Table } from '../analysis/data';
import { quoted } from '../export/formulaGuard';
import { headingOf } from './contents';

const ROWS_PER_PIECE = 20_000;

/** An image keeps its shape: a row for each row, and a column for each column. */
export interface Grid {
  headings: string[];
  rows: number;
  cellAt: (row: number, column: number) => number | string;
}

export function gridOf(data: Data): Grid {
  if (data.kind === 'image') {
    const { width, height, values, xAxis, yAxis } = data;
    return {
      headings: [
        `${headingOf(yAxis)} \\ ${headingOf(xAxis)}`,
        ...Array.from({ length: width }, (_, i) => String(Number(placeOn(xAxis, width, i).toPrecision(12)))),
      ],
      rows: height,
      cellAt: (row, column) => (column === 0 ? placeOn(yAxis, height, row) : values[row * width + column - 1]!),
    };
  }
  const columns =
    data.kind === 'table'
      ? data.columns
      : [
          { ...data.xAxis, values: data.x },
          { ...data.yAxis, values: data.y },
        ];
  return {
    headings: columns.map(headingOf),
    rows: columns[0]?.values.length ?? 0,
    cellAt: (row, column) => columns[column]!.values[row] ?? '',
  };
}

export const rowsOf = ({ headings, rows, cellAt }: Grid, start: number, most: number): (number | string)[][] =>
  Array.from({ length: Math.max(0, Math.min(most, rows - start)) }, (_, row) =>
    headings.map((_heading, column) => cellAt(start + row, column)),
  );

export function quantityTable(quantities: Quantity[]): Table {
  const texts = (name: string, key: 'label' | 'unit' | 'reason'): Table['columns'][0] => ({
    name,
    unit: '',
    values: quantities.map((quantity) => quantity[key] ?? ''),
  });
  const numbers = (name: string, key: 'value' | 'uncertainty' | 'at' | 'until'): Table['columns'][0] => ({
    name,
    unit: '',
    values: Float64Array.from(quantities, (quantity) => quantity[key] ?? NaN),
  });
  return {
    kind: 'table',
    columns: [
      texts('Quantity', 'label'),
      numbers('Value', 'value'),
      numbers('Uncertainty', 'uncertainty'),
      texts('Unit', 'unit'),
      numbers('At', 'at'),
      numbers('Until', 'until'),
      texts('Note', 'reason'),
    ],
  };
}

const cellText = (cell: number | string): string =>
  typeof cell === 'string' ? cell && quoted(cell) : Number.isNaN(cell) ? '' : String(cell);

/** Every number reads back exactly. A gap is an empty cell. */
export function* csvOf(grid: Grid): Generator<{ text: string; done: number }> {
  yield { text: `\ufeff${grid.headings.map(quoted).join(',')}\r\n`, done: 0 };
  const step = Math.ceil(ROWS_PER_PIECE / grid.headings.length);
  for (let start = 0; start < grid.rows; start += step) {
    const lines = rowsOf(grid, start, step).map((cells) => `${cells.map(cellText).join(',')}\r\n`);
    yield { text: lines.join(''), done: start / grid.rows };
  }
}
