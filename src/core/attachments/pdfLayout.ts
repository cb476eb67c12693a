// Sets a page's pieces of text on a grid of characters, so that a table's cells stay under their headings, even beside empty ones.

/** As a PDF gives it. */
export interface PdfText {
  str: string;
  transform: number[];
  width: number;
}

interface Piece {
  text: string;
  x: number;
  /** Of its baseline, downwards. */
  y: number;
  width: number;
  size: number;
}

/** In heights of the type. */
const GAP = { word: 0.15, cell: 0.7, line: 0.6, paragraph: 2.4, raised: 0.2 };
const SMALLER_TYPE = 0.85;
/** Leaves room for a cell of narrow letters. */
const COLUMN_SHARE = 0.9;
const MOST_COLUMNS = 400;

export function layOut(items: PdfText[]): string {
  const pieces = upright(items.filter(({ str }) => str.trim()));
  if (pieces.length === 0) return '';
  const sum = (of: (piece: Piece) => number): number => pieces.reduce((total, piece) => total + of(piece), 0);
  const columnWidth = (COLUMN_SHARE * sum(({ width }) => width)) / sum(({ text }) => text.length) || 1;
  const left = pieces.reduce((least, { x }) => Math.min(least, x), Infinity);
  const columnOf = ({ x }: Piece): number => Math.min(MOST_COLUMNS, Math.round((x - left) / columnWidth));

  const rows: Piece[][] = [];
  for (const piece of pieces.toSorted((a, b) => a.y - b.y)) {
    const first = rows.at(-1)?.[0];
    if (first && piece.y - first.y < GAP.line * Math.max(piece.size, first.size)) rows.at(-1)!.push(piece);
    else rows.push([piece]);
  }
  return rows
    .map((row, i) => {
      const isApart = i > 0 && row[0]!.y - rows[i - 1]![0]!.y > GAP.paragraph * row[0]!.size;
      return (isApart ? '\n' : '') + lineOf(row, columnOf);
    })
    .join('\n');
}

/** Turns the page so that most of its text runs from left to right. */
function upright(items: PdfText[]): Piece[] {
  const quarterOf = ({ transform: [a = 1, b = 0] }: PdfText): number =>
    (Math.round(Math.atan2(b, a) / (Math.PI / 2)) + 4) % 4;
  const letters = [0, 0, 0, 0];
  for (const item of items) letters[quarterOf(item)]! += item.str.length;
  const quarter = letters.indexOf(Math.max(...letters));
  const [cos, sin] = [Math.cos((quarter * Math.PI) / 2), Math.sin((quarter * Math.PI) / 2)];
  return items.map((item) => {
    const [, , c = 0, d = 0, x = 0, y = 0] = item.transform;
    const size = Math.hypot(c, d);
    const width = quarterOf(item) === quarter ? item.width : size;
    return { text: item.str, x: x * cos + y * sin, y: x * sin - y * cos, width, size };
  });
}

function lineOf(row: Piece[], columnOf: (piece: Piece) => number): string {
  let line = '';
  let last: Piece | undefined;
  for (const piece of row.toSorted((a, b) => a.x - b.x)) {
    // Some programs make type bold by printing it twice.
    if (last?.text === piece.text && piece.x - last.x < last.width / piece.text.length / 2) continue;
    const gap = last ? (piece.x - last.x - last.width) / Math.max(piece.size, last.size) : Infinity;
    if (!last || gap > GAP.cell) line = line.padEnd(Math.max(columnOf(piece), last ? line.length + 2 : 0));
    // Otherwise 2 to the power of 16 would read as 216.
    else if (piece.size < SMALLER_TYPE * last.size && last.y - piece.y > GAP.raised * last.size) line += '^';
    else if (gap > GAP.word) line += ' ';
    line += piece.text;
    last = piece;
  }
  return line;
}
