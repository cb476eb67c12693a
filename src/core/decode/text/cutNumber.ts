import type { DataLine } from './linePlotter';
import type { RowLine } from './syntax/line';

type Row = DataLine<RowLine>;

export function firstToken({ text, parsed }: Row): string {
  const [cell] = parsed.cells;
  return cell?.kind === 'number' ? text.slice(cell.start, cell.end).replace(',', '.').replaceAll(' ', '') : '';
}

/** Zero and single digits are too often a true first reading to doubt. */
export const mayHaveLostDigits = (token: string, usualLength: number): boolean =>
  token.length < usualLength && token.length > 1 && Number(token) !== 0;

/**
 * Whether a row with all its columns was cut inside the first. Its bytes alone cannot tell, so this asks for
 * strong evidence: the number is far from the next two, and putting back their leading digits makes it fit.
 */
export function isCutInsideFirstCell(row: Row, following: Row[]): boolean {
  const token = firstToken(row);
  const [second, third] = following.map(firstToken);
  if (!second) return false;
  if (row.parsed.cells[0]!.kind === 'empty') return true;
  const oddStart = /^(?:\.|0\d)/;
  if (oddStart.test(token) && !oddStart.test(second) && token.length < second.length) return true;
  if (!third || !mayHaveLostDigits(token, second.length)) return false;
  const level = Number(second);
  const step = Math.abs(Number(third) - level);
  const restored = Number(second.slice(0, -token.length) + token);
  return (
    Math.abs(Number(token) - level) > Math.max(10 * step, 0.3 * Math.abs(level)) &&
    Math.abs(restored - level) <= Math.max(3 * step, 0.02 * Math.abs(level))
  );
}
