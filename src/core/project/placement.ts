import type { Box } from './widget';
import { GRID_COLUMNS, GRID_ROWS } from './widget';

export const overlaps = (a: Box, b: Box): boolean =>
  a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

/** The topmost, then leftmost, free place of this size. */
export function freePlace(taken: Box[], { w, h }: Pick<Box, 'w' | 'h'>): Box {
  for (const y of [0, ...taken.map((box) => box.y + box.h)].toSorted((a, b) => a - b)) {
    for (let x = 0; x + w <= GRID_COLUMNS; x++) {
      if (!taken.some((box) => overlaps(box, { x, y, w, h }))) return { x, y, w, h };
    }
  }
  throw new Error(`A widget can be at most ${GRID_COLUMNS} columns wide.`);
}

/**
 * Finds a place for a new tile, in view if it can. A tile added below the fold looks like nothing
 * happened, so the top tile gives up width, or the tallest gives up height. Edits `taken` to make that room.
 */
export function placeInView(taken: Box[], size: Pick<Box, 'w' | 'h'>): Box {
  const place = freePlace(taken, size);
  if (place.y + place.h <= GRID_ROWS) return place;
  const wide = taken.find(
    ({ x, y, w, h }) =>
      x + w === GRID_COLUMNS && w - size.w >= GRID_COLUMNS / 2 && h >= size.h && y + size.h <= GRID_ROWS,
  );
  const tall = taken.find(({ y, w, h }) => w >= size.w && h >= 8 && y + h <= GRID_ROWS);
  if (wide) {
    wide.w -= size.w;
    return freePlace(taken, size);
  }
  if (!tall) return place;
  const h = Math.floor(tall.h / 2);
  tall.h -= h;
  return { x: tall.x, y: tall.y + tall.h, w: size.w, h: Math.min(h, size.h) };
}

/** Moves down whatever `fixed` covers, and whatever that then covers. Edits `others`. */
export function makeWayFor(fixed: Box, others: Box[]): void {
  const settled = [fixed];
  for (const box of others.toSorted((a, b) => a.y - b.y)) {
    for (let blocker; (blocker = settled.find((other) => overlaps(other, box)));) box.y = blocker.y + blocker.h;
    settled.push(box);
  }
}
