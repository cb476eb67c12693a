import type { Box } from './widget';
import { GRID_COLUMNS, GRID_ROWS } from './grid';

export type Size = Pick<Box, 'w' | 'h'>;

interface Tile {
  box: Box;
  /** What its kind would like. */
  size: Size;
}

/** A tile beside a tall one is as tall, unless that is more than this many times what it would like. */
const MOST_STRETCH = 3;

export const bottomOf = ({ y, h }: Box): number => y + h;
export const sharesColumns = (a: Box, b: Box): boolean => a.x < b.x + b.w && b.x < a.x + a.w;
export const overlaps = (a: Box, b: Box): boolean => sharesColumns(a, b) && a.y < bottomOf(b) && b.y < bottomOf(a);

/** The least that a tile is given when room is short. */
const snug = ({ w, h }: Size): Size => ({
  w: w > GRID_COLUMNS / 2 ? GRID_COLUMNS / 2 : Math.max(Math.min(w, 3), Math.ceil((w * 2) / 3)),
  h: Math.max(Math.min(h, 4), Math.ceil((h * 2) / 3)),
});

/** The topmost, then leftmost, free place of this size. */
export function freePlace(taken: Box[], { w, h }: Size): Box {
  for (const y of [...new Set([0, ...taken.map(bottomOf)])].toSorted((a, b) => a - b)) {
    const inRows = taken.filter((box) => overlaps(box, { x: 0, y, w: GRID_COLUMNS, h }));
    for (let x = 0; x + w <= GRID_COLUMNS; x++) {
      if (!inRows.some((box) => overlaps(box, { x, y, w, h }))) return { x, y, w, h };
    }
  }
  throw new Error(`A widget can be at most ${GRID_COLUMNS} columns wide.`);
}

/**
 * Finds a place for a new tile, in view if it can: one added below the fold looks like nothing happened. It takes a
 * gap, or a share of a stack of its width, or the end of a wide tile. Edits the tiles' boxes to make that room.
 */
export function placeInView(tiles: Tile[], size: Size): Box {
  const taken = tiles.map(({ box }) => box);
  const inView = tiles.filter(({ box }) => bottomOf(box) <= GRID_ROWS).toSorted((a, b) => a.box.y - b.box.y);
  const nearby = taken.filter(({ y }) => y < GRID_ROWS);
  return inGap(nearby, size) ?? inStack(inView, nearby, size) ?? atEndOfWide(inView, size) ?? freePlace(taken, size);
}

function inGap(taken: Box[], size: Size): Box | undefined {
  const least = snug(size);
  for (let h = size.h; h >= least.h; h--) {
    for (let w = size.w; w >= least.w; w--) {
      const place = freePlace(taken, { w, h });
      if (bottomOf(place) <= GRID_ROWS) return place;
    }
  }
  return undefined;
}

function inStack(inView: Tile[], taken: Box[], size: Size): Box | undefined {
  const stacks: Tile[][] = [];
  for (const tile of inView.filter(({ box }) => box.w >= snug(size).w && box.w <= 1.5 * size.w)) {
    const { x, y, w } = tile.box;
    const above = stacks.find(
      (stack) => stack[0]!.box.x === x && stack[0]!.box.w === w && bottomOf(stack.at(-1)!.box) === y,
    );
    if (above) above.push(tile);
    else stacks.push([tile]);
  }
  for (const stack of stacks) {
    const top = stack[0]!.box;
    const last = stack.at(-1)!.box;
    const floor = Math.min(
      GRID_ROWS,
      ...taken.filter((box) => sharesColumns(box, top) && box.y > last.y).map(({ y }) => y),
    );
    const added = { box: { ...top }, size };
    const members = [...stack, added];
    const heights = members.map((member) => snug(member.size).h);
    let spare = floor - top.y - heights.reduce((sum, h) => sum + h);
    if (spare < 0) continue;
    // Each spare row goes to the tile that has least of what it would like.
    for (; spare > 0; spare--) {
      const shares = heights.map((h, i) => h / members[i]!.size.h);
      heights[shares.indexOf(Math.min(...shares))]!++;
    }
    let { y } = top;
    for (const [i, { box }] of members.entries()) y = bottomOf(Object.assign(box, { y, h: heights[i] }));
    return added.box;
  }
  return undefined;
}

/** The widest gives way first, so that small tiles line up in a column and plots keep one width. */
function atEndOfWide(inView: Tile[], size: Size): Box | undefined {
  const wide = inView
    .map(({ box }) => box)
    .toSorted((a, b) => b.w - a.w)
    .find(({ w, h }) => h >= snug(size).h && w - size.w >= GRID_COLUMNS / 2);
  if (!wide) return undefined;
  wide.w -= size.w;
  return { x: wide.x + wide.w, y: wide.y, w: size.w, h: Math.min(wide.h, MOST_STRETCH * size.h) };
}

/** Moves down whatever `fixed` covers, and whatever that then covers. Edits `others`. */
export function makeWayFor(fixed: Box, others: Box[]): void {
  const settled = [fixed];
  for (const box of others.toSorted((a, b) => a.y - b.y)) {
    for (let blocker; (blocker = settled.find((other) => overlaps(other, box)));) box.y = bottomOf(blocker);
    settled.push(box);
  }
}
