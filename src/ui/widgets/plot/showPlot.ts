import type { WidgetOptions } from '../../../core/project/widget';
import { extentOf } from '../../../core/series/trace';
import { rangeIn } from '../../live/liveFeed';
import type { Chart } from '../figure/chart';
import type { Showing } from '../figure/showing';
import { SteadyScale, uprightRuler } from '../figure/rulers';
import type { Stage } from '../figure/stage';
import { FONT } from '../figure/stage';
import type { Lines } from '../figure/useLines';
import { captionsOf } from '../figure/useLines';
import { markColors, paintMarks } from './marks';
import { projection } from './projection';
import { alongTime } from './timeline';
import { TracePainter } from './tracePainter';

export function showPlot(
  chart: Chart,
  { resolveColor }: Stage,
  widget: WidgetOptions<'plot'>,
  { lines: all, axis, axisId }: Lines,
): Showing<never> {
  const shown = all.filter(({ isHidden }) => !isHidden);
  const lines = shown.map((line) => ({
    ...line,
    color: resolveColor(line.color),
    isRight: widget.rightChannels?.includes(line.channel) ?? false,
  }));
  const sources = [...new Set(lines.flatMap(({ source }) => source ?? []))];
  const sides = [
    { isRight: false, isLog: widget.log, ends: widget },
    { isRight: true, isLog: widget.rightLog, ends: { min: widget.rightMin, max: widget.rightMax } },
  ].map((side) => ({ ...side, steady: new SteadyScale(side.ends, side.isLog) }));
  const hasRight = lines.some(({ isRight }) => isRight);
  const hasLeft = !hasRight || lines.some(({ isRight }) => !isRight);
  const painter = new TracePainter();
  const colors = markColors(resolveColor);
  return {
    captions: captionsOf(widget.title, shown, resolveColor),
    traces: () => lines.map(({ channel }) => ({ channel, pixels: chart.pixels, axis: axisId })),
    draw({ traces, ranges, marks }) {
      const range = rangeIn(ranges, axisId);
      const [left, right] = sides.map(({ isRight, isLog, steady }) => {
        const own = traces.filter((_, i) => lines[i]!.isRight === isRight);
        return uprightRuler(steady.follow(extentOf(own, range, isLog ? 0 : undefined)), chart.heightPx);
      });
      chart.draw({
        ...alongTime(range, axis, chart.pixels),
        y: hasLeft ? left! : { ...right!, ticks: { ...right!.ticks, labels: right!.ticks.labels.map(() => '') } },
        right: hasRight ? right : undefined,
        paint(ctx, box) {
          const project = projection(range, left!.scale, box);
          const rightY = projection(range, right!.scale, box).y;
          const styled = lines.flatMap(({ color, source = '', isRight }, i) => {
            const style = { color, gaps: marks[source]?.gaps ?? [], isStepped: widget.steps };
            return traces[i] ? { ...style, trace: traces[i], y: isRight ? rightY : undefined } : [];
          });
          painter.paint(ctx, styled, project);
          ctx.globalCompositeOperation = 'destination-over';
          paintMarks(
            ctx,
            sources.flatMap((source) => marks[source] ?? []),
            project,
            colors,
            FONT,
          );
        },
      });
      return undefined;
    },
  };
}
