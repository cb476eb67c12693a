import type { Point } from '../../../../core/process/geometry';
import { GRID, overlap, rectOf, SMALLEST, snapped, spanning } from '../../../../core/process/geometry';
import type { ProcessSymbol, Screen } from '../../../../core/process/screen';
import { sized } from './useEditing';

/** What a drag takes hold of. `corner` has -1 or 1 for each way. */
export type Grip =
  | { kind: 'move'; ids: string[] }
  | { kind: 'resize'; id: string; corner: Point }
  | { kind: 'pipe'; id: string }
  | { kind: 'lasso'; kept: string[] };

/** A drag, from where it began to where the pointer is. One that `isFree` ignores the grid. */
export type Gesture = Grip & { from: Point; to: Point; isFree: boolean };
type Symbols = Screen['symbols'];

/** The first symbol lands on the grid, and the others keep their places beside it. */
export function shiftOf({ from, to, isFree, ids }: Gesture & { kind: 'move' }, symbols: Symbols): Point {
  const lead = symbols[ids[0]!] ?? from;
  const along = (axis: 'x' | 'y'): number =>
    snapped(lead[axis] + to[axis] - from[axis], isFree ? 1 : GRID) - lead[axis];
  return { x: along('x'), y: along('y') };
}

/** The opposite corner stays. Sizes go in twos, so that the centre stays on the grid. */
export function resized(
  { to, isFree, corner }: Gesture & { kind: 'resize' },
  symbol: ProcessSymbol,
): Pick<ProcessSymbol, 'x' | 'y' | 'w' | 'h'> {
  const { left, right, top, bottom } = rectOf(symbol);
  const fixed = { x: corner.x > 0 ? left : right, y: corner.y > 0 ? top : bottom };
  const length = (axis: 'x' | 'y'): number =>
    Math.max(SMALLEST, snapped((to[axis] - fixed[axis]) * corner[axis], isFree ? 2 : 2 * GRID));
  return {
    x: fixed.x + (corner.x * length('x')) / 2,
    y: fixed.y + (corner.y * length('y')) / 2,
    ...sized(symbol, length('x'), length('y')),
  };
}

/** The symbols as they would be if the pointer were let go now. */
export function previewOf(gesture: Gesture | undefined, symbols: Symbols): Symbols {
  if (gesture?.kind === 'resize' && symbols[gesture.id])
    return { ...symbols, [gesture.id]: { ...symbols[gesture.id]!, ...resized(gesture, symbols[gesture.id]!) } };
  if (gesture?.kind !== 'move') return symbols;
  const { x, y } = shiftOf(gesture, symbols);
  return Object.fromEntries(
    Object.entries(symbols).map(([id, symbol]) => [
      id,
      gesture.ids.includes(id) ? { ...symbol, x: symbol.x + x, y: symbol.y + y } : symbol,
    ]),
  );
}

/** In the order in which they are drawn: pictures lie under the rest. */
const stacked = (symbols: Symbols): [string, ProcessSymbol][] =>
  Object.entries(symbols).toSorted(([, a], [, b]) => Number(b.kind === 'image') - Number(a.kind === 'image'));

export const symbolsWithin = (from: Point, to: Point, symbols: Symbols): string[] =>
  stacked(symbols).flatMap(([id, symbol]) => (overlap(rectOf(symbol), spanning(from, to)) ? id : []));
