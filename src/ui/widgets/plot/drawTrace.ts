import type { Extent } from '../../../core/series/series';
import type { Envelope, Points, TimeRange, Trace } from '../../../core/series/trace';

export interface Projection {
  x: (timeS: number) => number;
  y: (value: number) => number;
}

const LINE_WIDTH = 1.5;
/** Samples at least this far apart get a dot, so that one can tell data from the line between. */
const DOT_SPACING = 14;
/** A canvas draws nothing at all for a path that goes astronomically far. */
const FARTHEST = 1e6;

export function projection(
  { fromS, toS }: TimeRange,
  { min, max }: Extent,
  box: { left: number; top: number; width: number; height: number },
): Projection {
  const near = (position: number): number => Math.min(FARTHEST, Math.max(-FARTHEST, position));
  return {
    x: (timeS) => near(box.left + ((timeS - fromS) / (toS - fromS)) * box.width),
    y: (value) => near(box.top + ((max - value) / (max - min)) * box.height),
  };
}

/** No line is drawn across a missing value, or across a time when the source was not connected. */
export function drawTrace(
  ctx: CanvasRenderingContext2D,
  trace: Trace,
  color: string,
  project: Projection,
  gaps: TimeRange[],
): void {
  const middles = gaps.map(({ fromS, toS }) => (fromS + toS) / 2);
  let next = 0;
  const passesGap = (timeS: number): boolean => {
    const before = next;
    while (next < middles.length && middles[next]! <= timeS) next++;
    return next > before;
  };
  ctx.fillStyle = ctx.strokeStyle = color;
  if (trace.kind === 'points') drawPoints(ctx, trace, project, passesGap);
  else drawEnvelope(ctx, trace, project, passesGap);
}

function drawPoints(
  ctx: CanvasRenderingContext2D,
  { times, values }: Points,
  { x, y }: Projection,
  passesGap: (timeS: number) => boolean,
): void {
  const joinsPrevious = Array.from(
    values,
    (value, i) => !passesGap(times[i]!) && !Number.isNaN(value + (values[i - 1] ?? NaN)),
  );
  const isSparse =
    values.length < 8 || x(times.at(-2)!) - x(times[1]!) > values.length * DOT_SPACING * devicePixelRatio;
  const line = new Path2D();
  const dots = new Path2D();
  for (const [i, value] of values.entries()) {
    if (Number.isNaN(value)) continue;
    const [px, py] = [x(times[i]!), y(value)];
    if (joinsPrevious[i]) line.lineTo(px, py);
    else line.moveTo(px, py);
    if (!isSparse && (joinsPrevious[i] || joinsPrevious[i + 1])) continue;
    dots.moveTo(px, py);
    dots.arc(px, py, 2.2 * devicePixelRatio, 0, 2 * Math.PI);
  }
  ctx.lineWidth = LINE_WIDTH * devicePixelRatio;
  ctx.lineJoin = 'round';
  ctx.stroke(line);
  ctx.fill(dots);
}

/** One bar for each column, from its minimum to its maximum and on to meet its neighbours. Stroking a zigzag is many times slower. */
function drawEnvelope(
  ctx: CanvasRenderingContext2D,
  { startS, stepS, first, min, max, last }: Envelope,
  { x, y }: Projection,
  passesGap: (timeS: number) => boolean,
): void {
  const half = (LINE_WIDTH * devicePixelRatio) / 2;
  const origin = Math.round(x(startS));
  const columnPx = x(startS + stepS) - x(startS);
  const bar = (column: number, a: number, b: number): void => {
    const left = Math.round(origin + column * columnPx);
    ctx.fillRect(
      left,
      Math.min(a, b) - half,
      Math.round(origin + (column + 1) * columnPx) - left,
      Math.abs(a - b) + 2 * half,
    );
  };
  let previous = -1;
  let previousY = NaN;
  for (let column = 0; column < min.length; column++) {
    if (Number.isNaN(min[column])) continue;
    if (passesGap(startS + (column + 0.5) * stepS)) previousY = NaN;
    const rise = (y(first[column]!) - previousY) / (column - previous);
    let [top, bottom] = [y(max[column]!), y(min[column]!)];
    if (!Number.isNaN(rise)) {
      for (let between = previous + 1; between < column; between++) bar(between, previousY, (previousY += rise));
      [top, bottom] = [Math.min(top, previousY), Math.max(bottom, previousY)];
    }
    if (min[column]! <= max[column]!) bar(column, top, bottom);
    previous = column;
    previousY = y(last[column]!);
  }
}
