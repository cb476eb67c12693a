import type { Envelope, Points, Trace } from '../../../core/series/trace';
import { asLine } from './asLine';
import { EnvelopeRaster } from './envelopeRaster';
import type { Projection, Styled } from './projection';
import { gapDetector, LINE_WIDTH } from './projection';

/** Samples at least this far apart get a dot, so that one can tell data from the line between. */
const DOT_SPACING = 14;

/** Strokes traces that are sparse or smooth, and fills the rest. */
export class TracePainter {
  private readonly raster = new EnvelopeRaster();

  /** It may replace what is in the box, so anything meant to lie behind the traces is drawn afterwards, underneath. */
  paint(ctx: CanvasRenderingContext2D, given: Styled<Trace>[], project: Projection): void {
    const traces = given.map(({ trace, ...style }) => ({
      ...style,
      trace: (trace.kind === 'envelope' && asLine(trace, style.y ?? project.y)) || trace,
    }));
    this.raster.draw(
      ctx,
      traces.filter((each): each is Styled<Envelope> => each.trace.kind === 'envelope'),
      project,
    );
    const { left, top, width, height } = project.box;
    ctx.save();
    ctx.beginPath();
    // The newest sample sits on the right edge, and its dot needs room.
    ctx.rect(left, top - 1, width + 3 * devicePixelRatio, height + 2);
    ctx.clip();
    for (const { trace, ...style } of traces)
      if (trace.kind === 'points') strokePoints(ctx, { trace, ...style }, project);
    ctx.restore();
  }
}

function strokePoints(
  ctx: CanvasRenderingContext2D,
  { trace: { times, values }, color, gaps, isStepped, y: ownY }: Styled<Points>,
  project: Projection,
): void {
  const { x } = project;
  const y = ownY ?? project.y;
  const passesGap = gapDetector(gaps);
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
    if (joinsPrevious[i] && isStepped) line.lineTo(px, y(values[i - 1]!));
    if (joinsPrevious[i]) line.lineTo(px, py);
    else line.moveTo(px, py);
    if (!isSparse && (joinsPrevious[i] || joinsPrevious[i + 1])) continue;
    dots.moveTo(px, py);
    dots.arc(px, py, 2.2 * devicePixelRatio, 0, 2 * Math.PI);
  }
  ctx.fillStyle = ctx.strokeStyle = color;
  ctx.lineWidth = LINE_WIDTH * devicePixelRatio;
  ctx.lineJoin = 'round';
  ctx.stroke(line);
  ctx.fill(dots);
}
