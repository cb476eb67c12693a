import type { ReactNode } from 'react';
import type { WidgetOptions } from '../../../core/project/widget';
import type { Chart } from '../figure/chart';
import { plainChart } from '../figure/chart';
import type { Showing } from '../figure/showing';
import { Figure } from '../figure/Figure';
import { thinning } from '../figure/numbers';
import { MOST_PATH_POINTS, paintHead, paintPath } from '../figure/paths';
import { pointFormatter } from '../figure/position';
import type { Scale } from '../figure/rulers';
import { extentOfValues, levelRuler, SteadyScale, uprightRuler } from '../figure/rulers';
import { captionsOf } from '../figure/useLines';
import type { Subject } from '../figure/useShow';
import { useShow } from '../figure/useShow';
import { projection } from '../plot/projection';
import type { WidgetProps } from '../view';

const INTERVAL_MS = 30;

/** Widens a scale about its middle, until a pixel is worth `perPixel`. */
function widened({ min, max }: Scale, perPixel: number, pixels: number): Scale {
  const spare = (perPixel * pixels - (max - min)) / 2;
  return { min: min - spare, max: max + spare };
}

function showXy(chart: Chart, { widget, lineOf, axisId, resolveColor }: Subject<WidgetOptions<'xy'>>): Showing<'path'> {
  const channels = [widget.xChannel, widget.yChannel];
  const lines = channels.map(lineOf);
  const [color, headColor, ground] = [lines[1]!.color, 'text', 'surface'].map(resolveColor) as [string, string, string];
  const steady = { x: new SteadyScale({ min: widget.xMin, max: widget.xMax }), y: new SteadyScale(widget) };
  const pointText = pointFormatter(lines);
  return {
    captions: captionsOf(widget.title, lines, resolveColor),
    intervalMs: INTERVAL_MS,
    readings: channels,
    probes: () => [{ kind: 'path', channels, axis: axisId, lastS: widget.lastS, mostPoints: MOST_PATH_POINTS }],
    draw({ probes: [probed], readings }) {
      if (!probed?.answer) return undefined;
      const { stride, columns } = probed.answer;
      const [xs, ys] = columns as [Float64Array, Float64Array];
      let [across, up] = [steady.x.follow(extentOfValues(xs)), steady.y.follow(extentOfValues(ys))];
      if (widget.sameScale) {
        const perPixel = Math.max((across.max - across.min) / chart.pixels, (up.max - up.min) / chart.heightPx);
        [across, up] = [widened(across, perPixel, chart.pixels), widened(up, perPixel, chart.heightPx)];
      }
      chart.draw({
        x: levelRuler(across, chart.pixels),
        y: uprightRuler(up, chart.heightPx),
        paint(ctx, { left, top, width, height }) {
          const px = devicePixelRatio;
          const box = { left: left / px, top: top / px, width: width / px, height: height / px };
          const { x, y } = projection({ fromS: across.min, toS: across.max }, up, box);
          ctx.scale(px, px);
          ctx.beginPath();
          ctx.rect(box.left, box.top, box.width, box.height);
          ctx.clip();
          // Between samples that were not neighbours, a line would cut corners that the signal went round.
          paintPath(ctx, xs.map(x), ys.map(y), { color, dots: widget.dots || stride > 1 });
          paintHead(ctx, x(readings[0]?.value ?? NaN), y(readings[1]?.value ?? NaN), headColor, ground);
        },
      });
      return {
        readout: pointText(readings),
        notes: [thinning(1 / stride), `${lines[1]!.title} against ${lines[0]!.title}`],
      };
    },
  };
}

export default function Xy({ id, widget }: WidgetProps<'xy'>): ReactNode {
  return <Figure id={id} label="XY plot" create={plainChart} show={useShow(id, widget, showXy)} />;
}
