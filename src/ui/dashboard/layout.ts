// Where tiles are on screen. They rise until they meet another, so a stored box may lie lower than its tile.
import type { Size } from '../../core/project/placement';
import { bottomOf, overlaps, sharesColumns } from '../../core/project/placement';
import type { Box, Widget } from '../../core/project/widget';
import { GRID_COLUMNS, TALLEST_ROWS } from '../../core/project/grid';
import { clamp } from '../kit/clamp';

export type Boxes = Record<string, Box>;
export type Step = { dx: number; dy: number };

export const leastOf = ({ w, h }: Size): Size => ({ w: Math.min(w, 2), h: Math.min(h, 2) });

export const inReadingOrder = <Entry extends { box: Box }>(entries: Record<string, Entry>): [string, Entry][] =>
  Object.entries(entries).toSorted(([, { box: a }], [, { box: b }]) => a.y - b.y || a.x - b.x);

/** Stacks the tiles from the top, in the order of their `y`, which may be a fraction. */
function risen(boxes: Boxes): Boxes {
  const placed: Boxes = {};
  const floors = Array.from({ length: GRID_COLUMNS }, () => 0);
  for (const [id, box] of Object.entries(boxes).toSorted(([, a], [, b]) => a.y - b.y || a.x - b.x)) {
    placed[id] = { ...box, y: Math.max(...floors.slice(box.x, box.x + box.w)) };
    floors.fill(bottomOf(placed[id]), box.x, box.x + box.w);
  }
  return placed;
}

export const boxesOf = (widgets: Record<string, Widget>): Boxes =>
  risen(Object.fromEntries(Object.entries(widgets).map(([id, { box }]) => [id, box])));

/** One step by keyboard: past the tile above or below, or past one of its height beside it, or else by one column. */
export function moved(boxes: Boxes, id: string, { dx, dy }: Step): Boxes {
  const { [id]: box, ...others } = boxes;
  if (!box) return boxes;
  if (dy !== 0) {
    const rows = Object.values(others).flatMap((other) =>
      sharesColumns(box, other) && (other.y - box.y) * dy > 0 ? other.y : [],
    );
    if (rows.length === 0) return boxes;
    return risen({ ...others, [id]: { ...box, y: (dy < 0 ? Math.max(...rows) : Math.min(...rows)) + dy / 2 } });
  }
  const next = { ...box, x: clamp(box.x + dx, 0, GRID_COLUMNS - box.w) };
  const [peerId, peer] =
    Object.entries(others).find(([, other]) => overlaps(next, other) && other.y === box.y && other.h === box.h) ?? [];
  if (!peer) return risen({ ...others, [id]: { ...next, y: box.y - 0.5 } });
  return { ...others, [id]: { ...box, x: box.x + dx * peer.w }, [peerId!]: { ...peer, x: peer.x - dx * box.w } };
}

/**
 * Swaps a tile with the one before or after it in the reading order, which is how a phone stacks them. All keep their
 * sizes. Those further on keep their places too, unless that would put them out of order or on another.
 */
export function reordered(widgets: Record<string, { box: Box }>, id: string, by: 1 | -1): Boxes {
  const order = inReadingOrder(widgets).map(([each, { box }]) => ({ id: each, box }));
  const first = order.findIndex((tile) => tile.id === id) + Math.min(by, 0);
  const [earlier, later] = [order[first], order[first + 1]];
  if (earlier && later)
    order.splice(first, 2, { ...later, box: { ...later.box, x: earlier.box.x, y: earlier.box.y } }, earlier);
  const placed: Box[] = [];
  for (const { box } of order) {
    const last = placed.at(-1) ?? { x: -1, y: 0 };
    const fits = (at: Box): boolean =>
      (at.y - last.y || at.x - last.x) > 0 &&
      at.x + at.w <= GRID_COLUMNS &&
      !placed.some((other) => overlaps(at, other));
    let place = box;
    for (let cell = last.y * GRID_COLUMNS; !fits(place); cell++)
      place = { ...box, x: cell % GRID_COLUMNS, y: Math.floor(cell / GRID_COLUMNS) };
    placed.push(place);
  }
  return Object.fromEntries(order.map((tile, i) => [tile.id, placed[i]!]));
}

export function resized(boxes: Boxes, id: string, { dx, dy }: Step, least: Size): Boxes {
  const box = boxes[id]!;
  const w = clamp(box.w + dx, least.w, GRID_COLUMNS);
  const h = clamp(box.h + dy, least.h, TALLEST_ROWS);
  return risen({ ...boxes, [id]: { x: Math.min(box.x, GRID_COLUMNS - w), y: box.y - 0.5, w, h } });
}

/** The place for a tile that is dropped on a cell: as much of its size as the gap there holds. Nothing, if too little. */
export function spotAt(boxes: Boxes, cell: { x: number; y: number }, size: Size): Box | undefined {
  const taken = Object.values(boxes);
  const isFree = (box: Box): boolean =>
    box.x >= 0 && box.x + box.w <= GRID_COLUMNS && !taken.some((other) => overlaps(box, other));
  let spot = { ...cell, w: 1, h: 1 };
  if (!isFree(spot)) return undefined;
  const grow = (bigger: () => Box): void => {
    for (let next; (next = bigger()).w <= size.w && next.h <= size.h && isFree(next);) spot = next;
  };
  while (spot.y > 0 && isFree({ ...spot, y: spot.y - 1 })) spot.y--;
  grow(() => ({ ...spot, w: spot.w + 1 }));
  grow(() => ({ ...spot, x: spot.x - 1, w: spot.w + 1 }));
  grow(() => ({ ...spot, h: spot.h + 1 }));
  const least = leastOf(size);
  return spot.w >= least.w && spot.h >= least.h ? spot : undefined;
}
