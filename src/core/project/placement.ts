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
 * happened, so a tall tile of its width is halved, or a wide one gives up its end. Edits `taken` to make that room.
 */
export function placeInView(taken: Box[], size: Pick<Box, 'w' | 'h'>): Box {
  const place = freePlace(taken, size);
  if (place.y + place.h <= GRID_ROWS) return place;
  const inView = taken.filter(({ y, h }) => y + h <= GRID_ROWS && h >= size.h);
  const tall = inView.find(({ w, h }) => w === size.w && h >= 2 * Math.min(size.h, 4));
  const wide = inView.find(({ w }) => w - size.w >= GRID_COLUMNS / 2);
  if (tall) {
    const h = Math.floor(tall.h / 2);
    tall.h -= h;
    return { ...tall, y: tall.y + tall.h, h };
  }
  if (!wide) return place;
  wide.w -= size.w;
  return { ...wide, x: wide.x + wide.w, w: size.w };
}

/** Moves down whatever `fixed` covers, and whatever that then covers. Edits `others`. */
export function makeWayFor(fixed: Box, others: Box[]): void {
  const settled = [fixed];
  for (const box of others.toSorted((a, b) => a.y - b.y)) {
    for (let blocker; (blocker = settled.find((other) => overlaps(other, box)));) box.y = blocker.y + blocker.h;
    settled.push(box);
  }
}
