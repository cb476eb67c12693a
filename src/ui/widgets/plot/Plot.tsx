import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import { traceKey } from '../../../commands/view';
import { useApp, useStatus, useView } from '../../app';
import { useColorResolver } from '../../kit/colors';
import type { WidgetProps } from '../views';
import { attachGestures } from './gestures';
import { PlotCanvas } from './plotCanvas';
import { traceColors } from './traceColors';
import 'uplot/dist/uPlot.min.css';
import './plot.css';

export default function Plot({ id, widget }: WidgetProps<'plot'>): ReactNode {
  const app = useApp();
  const { feed } = app;
  const resolveColor = useColorResolver();
  const originMs = useStatus((status) => status.originMs);
  const labels = useStatus((status) => status.labels);
  const hidden = useView((view) => view.hidden);
  const element = useRef<HTMLDivElement>(null);
  const [canvas, setCanvas] = useState<PlotCanvas>();

  useEffect(() => {
    const plot = new PlotCanvas(element.current!, originMs, resolveColor, {
      onResize: () => feed.invalidate(),
      onCursor: (fraction) => feed.setCursor(fraction),
    });
    const detach = attachGestures(app, element.current!, plot.area);
    setCanvas(plot);
    return () => {
      detach();
      plot.destroy();
    };
  }, [app, feed, originMs, resolveColor]);

  useEffect(() => {
    if (!canvas) return undefined;
    const colors = traceColors(widget.channels, labels);
    const lines = widget.channels
      .map((channel, i) => ({ channel, color: resolveColor(colors[i]!), source: labels[channel]?.source ?? '' }))
      .filter(({ channel }) => !hidden.includes(traceKey(id, channel)));
    canvas.show(lines, { min: widget.min, max: widget.max });
    return feed.subscribe({
      traces: () => lines.map(({ channel }) => ({ channel, pixels: canvas.pixels })),
      draw: (frame) => canvas.draw(frame),
    });
  }, [canvas, feed, id, widget, labels, hidden, resolveColor]);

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
