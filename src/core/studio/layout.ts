import type { Box } from '../project/widget';
import { GRID_COLUMNS, GRID_ROWS } from '../project/grid';
import { definitionOf } from '../project/widget';
import { isControl } from '../project/widgets/controls';
import type { Spec } from './tile';

const MOST_STRETCH = 3;

function sizeOf(spec: Spec): { w: number; h: number } {
  const { size } = definitionOf(spec.kind);
  const count = (spec.channels as unknown[] | undefined)?.length ?? 1;
  if (isControl(spec)) return { w: 3, h: spec.kind === 'knob' ? 4 : 3 };
  if (spec.kind === 'table') return { w: 6, h: Math.min(GRID_ROWS, Math.max(4, 2 + Math.ceil(0.65 * count))) };
  if (spec.kind === 'leds') return { w: count > 5 ? 6 : 3, h: Math.max(4, Math.ceil(count / 3)) };
  if (spec.kind === 'bar' && count === 1) return { w: 3, h: 4 };
  if (spec.kind === 'painter') return { w: 6, h: 8 };
  return size.w <= 3 ? { w: 3, h: 4 } : { w: 6, h: size.w > 6 ? 5 : 6 };
}

/** Full rows of like tiles: dials first, then the larger ones, and controls beside the dials. A few tiles fill the screen. */
export function boxesFor(specs: Spec[]): Box[] {
  const boxes = specs.map((spec) => ({ x: 0, y: 0, ...sizeOf(spec) }));
  const rows: Box[][] = [];
  const used = (row: Box[]): number => row.reduce((sum, { w }) => sum + w, 0);
  const [small, large] = [
    boxes.filter(({ w }) => w === 3).toSorted((a, b) => a.h - b.h),
    boxes.filter(({ w }) => w > 3).toSorted((a, b) => b.h - a.h),
  ];
  // Six small ones are better as two rows of three, but one or two that are left over can stand beside a large one.
  const beside = small.length % 4 <= 2 && large.length % 2 === 1 ? small.splice(small.length - (small.length % 4)) : [];
  if (small.length === 1 && large.length > 0) beside.push(...small.splice(0));
  for (let left = Math.ceil(small.length / 4); left > 0; left--)
    rows.push(small.splice(0, Math.ceil(small.length / left)));
  if (beside.length > 0)
    rows.push([
      ...beside,
      ...large.splice(
        large.findIndex(({ h }) => h === large.at(-1)!.h),
        1,
      ),
    ]);
  while (large.length > 0) rows.push(large.splice(0, 2));

  const heights = rows.map((row) => Math.max(...row.map(({ h }) => h)));
  const total = heights.reduce((sum, h) => sum + h, 0);
  const stretch = total < GRID_ROWS + 3 ? Math.min(MOST_STRETCH, GRID_ROWS / total) : 1;
  let above = 0;
  for (const [i, row] of rows.entries()) {
    const y = Math.round(above * stretch);
    const h = Math.round((above += heights[i]!) * stretch) - y;
    const widen = GRID_COLUMNS / used(row);
    let before = 0;
    for (const box of row) {
      const x = Math.round(before * widen);
      Object.assign(box, { x, y, h, w: Math.round((before += box.w) * widen) - x });
    }
  }
  return boxes;
}
