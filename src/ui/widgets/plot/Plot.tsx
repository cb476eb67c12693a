import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import { traceKey } from '../../../commands/view';
import { LIVE_AXIS } from '../../../core/engine/api';
import { useApp, useAxis, useStatus, useView } from '../../app';
import { useColorResolver } from '../../kit/colors';
import { rangeIn } from '../../live/liveFeed';
import type { WidgetProps } from '../view';
import { attachGestures } from './gestures';
import { pictureOf } from './picture';
import { PlotCanvas } from './plotCanvas';
import { traceColors } from './traceColors';
import 'uplot/dist/uPlot.min.css';
import './plot.css';

export default function Plot({ id, widget }: WidgetProps<'plot'>): ReactNode {
  const app = useApp();
  const { feed, pictures } = app;
  const resolveColor = useColorResolver();
  const labels = useStatus((status) => status.labels);
  const axisId =
    widget.channels.map((channel) => labels[channel]?.axis).find((each) => each !== undefined) ?? LIVE_AXIS;
  const axis = useAxis(axisId);
  const hidden = useView((view) => view.hidden);
  const element = useRef<HTMLDivElement>(null);
  const [canvas, setCanvas] = useState<PlotCanvas>();

  useEffect(() => {
    const plot = new PlotCanvas(element.current!, resolveColor, {
      onResize: () => feed.invalidate(),
      onCursor: (fraction) => feed.setCursor(fraction),
    });
    setCanvas(plot);
    return () => plot.destroy();
  }, [feed, resolveColor]);

  useEffect(() => canvas && attachGestures(app, axisId, element.current!, canvas.area), [app, axisId, canvas]);

  useEffect(() => {
    if (!canvas) return undefined;
    const colors = traceColors(widget.channels, labels);
    const lines = widget.channels
      .map((channel, i) => ({ channel, color: resolveColor(colors[i]!), source: labels[channel]?.source ?? '' }))
      .filter(({ channel }) => !hidden.includes(traceKey(id, channel)));
    canvas.show(lines, { min: widget.min, max: widget.max }, axis);
    pictures.set(id, () => {
      const captions = lines.map(({ channel, color }) => {
        const { title = channel, unit } = labels[channel] ?? {};
        return { text: unit ? `${title} (${unit})` : title, color };
      });
      const ink = { ground: resolveColor('surface'), text: resolveColor('text') };
      return pictureOf(canvas.canvas, widget.title ? [{ text: widget.title }, ...captions] : captions, ink);
    });
    const unsubscribe = feed.subscribe({
      traces: () => lines.map(({ channel }) => ({ channel, pixels: canvas.pixels, axis: axisId })),
      draw: (frame) => canvas.draw({ ...frame, range: rangeIn(frame.ranges, axisId) }),
    });
    return () => {
      unsubscribe();
      pictures.delete(id);
    };
  }, [canvas, feed, pictures, axis, axisId, id, widget, labels, hidden, resolveColor]);

  return (
    <div
      ref={element}
      className="plot-area"
      tabIndex={0}
      role="application"
      aria-label="Plot. Arrow keys pan, plus and minus zoom, and space pauses."
    />
  );
}
