import type { Scale } from '../figure/rulers';
import { placeOn } from '../figure/rulers';
import { ticksFor } from '../scale';
import type { Orbit, Point3 } from './orbit';

const AXES = [0, 1, 2] as const;
const LABEL = { offsetPx: 8, spacingPx: 46 };

/** The cube's three far walls with their grids, and each axis's numbers and letter along a near edge. */
export function paintCube(
  ctx: CanvasRenderingContext2D,
  { x, y }: ReturnType<Orbit['lens']>,
  far: Point3,
  scales: Scale[],
  colors: Record<'grid' | 'edge' | 'text' | 'letter', string>,
): void {
  const [grid, edges] = [new Path2D(), new Path2D()];
  const screen = (point: Point3): [number, number] => [x(...point), y(...point)];
  const moved = (point: Point3, axis: number, to: number): Point3 => point.with(axis, to) as Point3;
  const middle = screen([0, 0, 0]);
  const labels: { text: string; at: [number, number]; align: CanvasTextAlign; color: string }[] = [];
  // x and y are numbered along the floor's near edges, and z up the leftmost one.
  const uprights: Point3[] = [
    [far[0], -far[1], 0],
    [-far[0], far[1], 0],
  ];
  const rails: Point3[] = [
    [0, -far[1], far[2]],
    [-far[0], 0, far[2]],
    uprights.toSorted((a, b) => x(...a) - x(...b))[0]!,
  ];
  for (const axis of AXES) {
    const rail = rails[axis]!;
    const [from, to] = [screen(moved(rail, axis, -1)), screen(moved(rail, axis, 1))];
    const lengthPx = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const ticks = ticksFor(scales[axis]!, Math.max(2, lengthPx / LABEL.spacingPx));
    const places = ticks.values.map(placeOn(scales[axis]!)).map((place) => 2 * place - 1);
    for (const other of AXES.filter((each) => each !== axis)) {
      for (const place of [-1, 1, ...places]) {
        const path = Math.abs(place) === 1 ? edges : grid;
        path.moveTo(...screen(moved(far, axis, place)));
        path.lineTo(...screen(moved(moved(far, axis, place), other, -far[other])));
      }
    }
    // An axis that points at the eye has no room for its letter, and a short one none for numbers.
    if (lengthPx < LABEL.spacingPx) continue;
    const [right, down] = screen(rail).map((part, i) => part - middle[i]!) as [number, number];
    const angle = axis === 2 ? Math.PI : Math.atan2(down, right);
    const align = Math.abs(Math.cos(angle)) < 0.2 ? 'center' : Math.cos(angle) > 0 ? 'left' : 'right';
    const beside = (place: number, offsetPx: number): [number, number] => {
      const [left, top] = screen(moved(rail, axis, place));
      return [left + offsetPx * Math.cos(angle), top + offsetPx * Math.sin(angle)];
    };
    const numbers = lengthPx < 2 * LABEL.spacingPx ? [] : ticks.labels;
    for (const [i, text] of numbers.entries())
      labels.push({ text, at: beside(places[i]!, LABEL.offsetPx), align, color: colors.text });
    const clearPx =
      LABEL.offsetPx + Math.max(0, ...numbers.map((text) => LABEL.offsetPx + ctx.measureText(text).width));
    labels.push({ text: 'xyz'[axis]!, at: beside(0, clearPx), align, color: colors.letter });
  }
  Object.assign(ctx, { lineWidth: 1, strokeStyle: colors.grid, textBaseline: 'middle' });
  ctx.stroke(grid);
  ctx.strokeStyle = colors.edge;
  ctx.stroke(edges);
  // The letter of an axis that is turned to the front would fall off the bottom.
  const lowestPx = ctx.canvas.height / ctx.getTransform().d - LABEL.offsetPx;
  for (const { text, at, align, color } of labels) {
    Object.assign(ctx, { textAlign: align, fillStyle: color });
    ctx.fillText(text, at[0], Math.min(at[1], lowestPx));
  }
}
