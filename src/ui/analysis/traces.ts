// Draws one signal. A dense one is drawn as the extremes in each column of pixels, so that no peak is lost.
import type { Signal } from '../../core/analysis/data';
import { indexesIn } from '../../core/analysis/numerics/arrays';
import { partitionPoint } from '../../core/search';
import type { Extent } from '../../core/series/series';
import { clamp } from '../kit/clamp';
import type { Scale } from '../widgets/figure/rulers';
import { valueOn } from '../widgets/figure/rulers';
import { followsSilence } from './silences';

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
export type ToPixel = (value: number) => number;

interface Column extends Extent {
  /** Of its samples. */
  start: number;
  end: number;
}

const MOST_DOTS = 20_000;
const ROOMY_PX = 12;
/** A canvas loses lines whose ends are much further out. */
const FAR_PX = 1e5;

/** The finite extremes in each column that has samples. On a log scale only positive values count. */
export function columnsOf({ x, y }: Signal, scale: Scale, count: number, isLogY: boolean): Column[] {
  const least = isLogY ? 0 : -Infinity;
  const columns: Column[] = [];
  let start = partitionPoint(x.length, (i) => x[i]! < scale.min);
  for (let column = 1; column <= count; column++) {
    const edge = column === count ? scale.max : valueOn(scale, column / count);
    const end = partitionPoint(x.length, (i) => x[i]! <= edge);
    if (end <= start) continue;
    let min = Infinity;
    let max = -Infinity;
    for (let i = start; i < end; i++) {
      const value = y[i]!;
      if (value < min && value > least) min = value;
      if (value > max && value > least && value < Infinity) max = value;
    }
    columns.push({ start, end, min, max });
    start = end;
  }
  return columns;
}

export interface Projection {
  scale: Scale;
  widthPx: number;
  toX: ToPixel;
  toY: ToPixel;
}

export function paintTrace(pen: Pen, signal: Signal, columns: Column[], projection: Projection): void {
  const { x, y, look } = signal;
  const { scale, widthPx } = projection;
  const near = (px: number): number => clamp(px, -FAR_PX, FAR_PX);
  const [xAt, toY] = [(i: number) => near(projection.toX(x[i]!)), (value: number) => near(projection.toY(value))];
  // One more at each side, for the lines that leave the plot.
  const [inside, beyond] = indexesIn(x, scale.min, scale.max);
  const [start, end] = [Math.max(0, inside - 1), Math.min(x.length, beyond + 1)];
  const dots = (sizePx: number): void => {
    for (let i = start; i < end; i++) pen.fillRect(xAt(i) - sizePx / 2, toY(y[i]!) - sizePx / 2, sizePx, sizePx);
  };
  const count = end - start;
  if (look === 'points' && count <= MOST_DOTS) return dots(count < widthPx ? 3.5 : 2);
  if (look === 'bars' && count <= widthPx) {
    const barPx = x.length > 1 ? Math.max(1, projection.toX(x[1]!) - projection.toX(x[0]!) - 1) : ROOMY_PX;
    for (let i = start; i < end; i++) pen.fillRect(xAt(i) - barPx / 2, toY(y[i]!), barPx, toY(0) - toY(y[i]!));
    return;
  }
  const hasLineTo = (i: number): boolean =>
    !Number.isNaN((y[i - 1] ?? NaN) + (y[i] ?? NaN)) && !followsSilence(signal, i);
  const lineTo = (i: number): void => {
    if (!hasLineTo(i)) return;
    pen.moveTo(xAt(i - 1), toY(y[i - 1]!));
    pen.lineTo(xAt(i), toY(y[i]!));
  };
  pen.beginPath();
  for (const { start: first, end: after, min, max } of columns) {
    lineTo(first);
    const isAlone = after - first === 1 && !hasLineTo(first) && !hasLineTo(after);
    if (min > max || (after - first === 1 && !isAlone)) continue;
    if (after - first === 2 && hasLineTo(first + 1)) lineTo(first + 1);
    else pen.fillRect((xAt(first) + xAt(after - 1)) / 2 - 0.75, toY(max) - 0.75, 1.5, toY(min) - toY(max) + 1.5);
  }
  lineTo(end - 1);
  pen.stroke();
  if (count * ROOMY_PX < widthPx) dots(3.5);
}
