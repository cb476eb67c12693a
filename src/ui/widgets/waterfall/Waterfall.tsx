import type { ReactNode } from 'react';
import type { WidgetOptions } from '../../../core/project/widget';
import { rangeIn } from '../../live/liveFeed';
import type { Chart } from '../figure/chart';
import { timelineChart } from '../figure/chart';
import { LevelImage, paintColorScale } from '../figure/colorScale';
import type { Showing } from '../figure/showing';
import { Figure } from '../figure/Figure';
import { uprightRuler } from '../figure/rulers';
import { basisNotes, frequencyText, transformOf } from '../figure/transforms';
import { nameOf } from '../figure/useLines';
import type { Subject } from '../figure/useShow';
import { useShow } from '../figure/useShow';
import { attachGestures } from '../plot/gestures';
import { projection } from '../plot/projection';
import { alongTime, TIMELINE_KEYS } from '../plot/timeline';
import type { WidgetProps } from '../view';

const INTERVAL_MS = 45;

function showWaterfall(chart: Chart, subject: Subject<WidgetOptions<'waterfall'>>): Showing<'waterfall'> {
  const { app, widget, lines, axis, axisId, element, signal } = subject;
  const { channel, min, max } = widget;
  const image = new LevelImage();
  attachGestures(app, axisId, element, chart.area, signal);
  return {
    captions: [{ text: widget.title ?? nameOf(lines[0]!) }],
    intervalMs: INTERVAL_MS,
    probes: () => [{ kind: 'waterfall', channels: [channel], pixels: chart.pixels, min, max, ...transformOf(widget) }],
    draw({ probes: [probed], ranges }) {
      const { answer } = probed!;
      if (!answer) return undefined;
      const { levels, rows, hz } = answer;
      const range = rangeIn(ranges, axisId);
      const up = uprightRuler({ min: 0, max: Math.min(widget.maxHz ?? Infinity, answer.rateHz / 2) }, chart.heightPx);
      const key = uprightRuler(answer.decibels, chart.heightPx);
      const picture = image.of(levels.length / rows, rows, (column, row) => levels[(column + 1) * rows - 1 - row]!);
      chart.draw({
        ...alongTime(range, axis, chart.pixels),
        y: { ...up, ticks: { ...up.ticks, labels: up.ticks.values.map((value) => frequencyText(answer, value, 6)) } },
        right: { ...key, ticks: { ...key.ticks, labels: key.ticks.labels.map((label) => `${label} dB`) } },
        paint(ctx, box) {
          const px = devicePixelRatio;
          const { x, y } = projection(range, up.scale, box);
          paintColorScale(ctx, { ...box, left: box.left + box.width + 4 * px, width: 6 * px });
          ctx.beginPath();
          ctx.rect(box.left, box.top, box.width, box.height);
          ctx.clip();
          const [left, top] = [x(answer.range.fromS), y(hz.max)];
          // Without smoothing, a row that is thinner than a pixel could vanish with its tone.
          ctx.imageSmoothingEnabled = rows > box.height;
          ctx.drawImage(picture, left, top, x(answer.range.toS) - left, y(hz.min) - top);
        },
      });
      return { notes: basisNotes(answer, widget) };
    },
  };
}

export default function Waterfall({ id, widget }: WidgetProps<'waterfall'>): ReactNode {
  const show = useShow(id, widget, showWaterfall);
  return <Figure id={id} label={`Waterfall. ${TIMELINE_KEYS}`} isInteractive create={timelineChart} show={show} />;
}
