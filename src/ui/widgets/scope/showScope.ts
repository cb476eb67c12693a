import type { Answer } from '../../../core/engine/probes/api';
import type { WidgetOptions } from '../../../core/project/widget';
import { extentOf } from '../../../core/series/trace';
import { formatSpan } from '../../live/format';
import type { Chart } from '../figure/chart';
import type { Showing } from '../figure/showing';
import { rounded, withUnit } from '../figure/numbers';
import type { Scale } from '../figure/rulers';
import { SteadyScale, uprightRuler } from '../figure/rulers';
import type { Stage } from '../figure/stage';
import type { Lines } from '../figure/useLines';
import { captionsOf } from '../figure/useLines';
import type { Projection } from '../plot/projection';
import { projection } from '../plot/projection';
import { alongTime } from '../plot/timeline';
import { TracePainter } from '../plot/tracePainter';

const USUAL_PRE_TRIGGER = 0.2;

/** What is on the screen, for the controls to work from. */
export type Sweep = Pick<Answer<'scope'>, 'state' | 'level' | 'range'> & { scale: Scale };

export function showScope(
  chart: Chart,
  { resolveColor }: Stage,
  widget: WidgetOptions<'scope'>,
  { lines, lineOf, axis, axisId }: Lines,
  { armedS, onSweep }: { armedS: number | undefined; onSweep: (sweep: Sweep) => void },
): Showing<'scope'> {
  const { trigger: mode = 'auto', slope = 'rising', level, hysteresis, spanS, preTrigger = USUAL_PRE_TRIGGER } = widget;
  const source = lineOf(widget.triggerChannel ?? widget.channels[0]!);
  const drawn = lines.filter((line) => line.source && !line.isHidden && widget.channels.includes(line.channel));
  const colors = drawn.map(({ color }) => resolveColor(color));
  const markColor = resolveColor('text-soft');
  const channels = [source, ...drawn].map(({ channel }) => channel);
  const steady = new SteadyScale(widget);
  const painter = new TracePainter();
  const settings = { mode, slope, level, hysteresis, spanS, preTrigger, armedS };
  return {
    captions: captionsOf(widget.title, drawn, resolveColor),
    probes: () => [{ kind: 'scope', channels, axis: axisId, pixels: chart.pixels, ...settings }],
    draw({ probes: [probed], marks }) {
      if (!probed?.answer) return undefined;
      const { state, originS, range, traces, level: usedLevel } = probed.answer;
      const hasLevel = drawn.includes(source);
      const { min, max } = extentOf(traces, range);
      const scale = steady.follow(
        hasLevel ? { min: Math.min(min, usedLevel), max: Math.max(max, usedLevel) } : { min, max },
      );
      const fromTrigger = { fromS: range.fromS - originS, toS: range.toS - originS };
      chart.draw({
        ...alongTime(fromTrigger, axis.kind === 'samples' ? axis : { kind: 'seconds' }, chart.pixels),
        y: uprightRuler(scale, chart.heightPx),
        paint(ctx, box) {
          const project = projection(range, scale, box);
          const styled = traces.map((trace, i) => ({
            trace,
            color: colors[i]!,
            gaps: marks[drawn[i]!.source!]?.gaps ?? [],
          }));
          painter.paint(ctx, styled, project);
          ctx.globalCompositeOperation = 'destination-over';
          paintTrigger(ctx, project, originS, hasLevel ? usedLevel : undefined, markColor);
        },
      });
      onSweep({ state, level: usedLevel, range, scale });
      const isHeld = mode === 'single' && state === 'triggered';
      const waiting = mode === 'single' ? 'Armed, waiting' : 'Waiting for a trigger';
      return {
        readout: isHeld ? 'Caught' : { triggered: 'Triggered', untriggered: 'No trigger', waiting }[state],
        notes: [
          `${source.title} ${slope} through ${withUnit(rounded(usedLevel, 7), source.unit)}`,
          `Sweep ${formatSpan(axis, fromTrigger.toS - fromTrigger.fromS)}`,
        ],
        isStale: probed.isStale && !isHeld,
      };
    },
  };
}

/** Dashed lines at the trigger's time and level, each with an arrow at the edge. */
function paintTrigger(
  ctx: CanvasRenderingContext2D,
  { x, y, box: { left, top, width, height } }: Projection,
  timeS: number,
  level: number | undefined,
  color: string,
): void {
  const px = devicePixelRatio;
  const [across, down] = [Math.round(x(timeS)) + px / 2, Math.round(y(level ?? NaN)) + px / 2];
  const lines = new Path2D(`M${across} ${top}v${height}`);
  const arrows = new Path2D(`M${across} ${top}l${-4 * px} ${-6 * px}h${8 * px}z`);
  if (down >= top && down <= top + height + px) {
    lines.addPath(new Path2D(`M${left} ${down}h${width}`));
    arrows.addPath(new Path2D(`M${left + width + px} ${down}l${7 * px} ${-5 * px}v${10 * px}z`));
  }
  Object.assign(ctx, { strokeStyle: color, fillStyle: color, lineWidth: px });
  ctx.fill(arrows);
  ctx.globalAlpha = 0.6;
  ctx.setLineDash([3 * px, 4 * px]);
  ctx.stroke(lines);
}
