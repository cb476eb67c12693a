import type { ReactNode } from 'react';
import { useEffect, useId, useRef, useState } from 'react';
import { pause } from '../../../core/pause';
import type { ViewFrame } from '../../../core/engine/api';
import type { PaintReply } from '../../../core/scripts/messages';
import { useApp } from '../../app';
import { Button } from '../../kit/Button';
import { bestFreshnessOf, setAttribute, spoken } from '../instrument/dom';
import { oneAtATime } from '../instrument/oneAtATime';
import { useSurface } from '../instrument/useSurface';
import type { WidgetProps } from '../view';
import type { PaintData } from './paintData';
import { dataMaker, isSameData, TRACE_PIXELS } from './paintData';
import '../instrument/instrument.css';
import './painter.css';

/** Each picture is copied from another process, so there are at most thirty a second. */
const INTERVAL_MS = 33;

type Problem = Exclude<PaintReply<unknown>, { picture: unknown }>;

/** New code, or another try, is a new painter with fresh state. */
export default function Painter({ widget }: WidgetProps<'painter'>): ReactNode {
  const [tries, setTries] = useState(0);
  return <Running key={`${tries} ${widget.code}`} widget={widget} onRetry={() => setTries(tries + 1)} />;
}

function Running({ widget, onRetry }: Pick<WidgetProps<'painter'>, 'widget'> & { onRetry: () => void }): ReactNode {
  const app = useApp();
  const { code, channels } = widget;
  const key = useId();
  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useSurface(canvas);
  const [problem, setProblem] = useState<Problem>();
  const isStopped = problem?.isStopped ?? false;

  useEffect(() => () => void app.instruments.endPainter(key), [app, key]);

  useEffect(() => {
    if (!surface.isLaidOut || isStopped) return undefined;
    const [element, target, ids] = [root.current!, canvas.current!, channels ?? []];
    const { width, height, color } = surface;
    const dataOf = dataMaker(app, ids, color);
    let painted: PaintData | undefined;
    let shownProblem: string | undefined;
    let isWanted = true;

    const paint = oneAtATime(async (frame: ViewFrame) => {
      const data = dataOf(frame);
      if (!isWanted || (painted && isSameData(painted, data))) return;
      painted = data;
      const rest = pause(INTERVAL_MS);
      const reply = await app.instruments.paint(key, code, { width, height, pixelRatio: devicePixelRatio, data });
      if (!isWanted) return;
      const found = 'picture' in reply ? undefined : reply;
      if (shownProblem !== (shownProblem = JSON.stringify(found ?? ''))) setProblem(found);
      if ('picture' in reply) target.getContext('bitmaprenderer')!.transferFromImageBitmap(reply.picture);
      await rest;
    });
    const unsubscribe = app.feed.subscribe({
      intervalMs: INTERVAL_MS,
      readings: ids,
      traces: () => ids.map((channel) => ({ channel, pixels: TRACE_PIXELS })),
      draw: paint,
      write(frame) {
        const freshness = ids.length > 0 ? bestFreshnessOf(frame.readings) : 'fresh';
        const words = dataOf(frame).channels.map(({ name, text, unit }) => `${name} ${text} ${unit}`.trim());
        setAttribute(target, 'aria-label', spoken(words.join(', ') || 'A drawing', freshness));
        setAttribute(element, 'data-freshness', freshness);
      },
    });
    return () => {
      isWanted = false;
      unsubscribe();
    };
  }, [app, key, code, channels, surface, isStopped]);

  return (
    <div ref={root} className="instrument painted">
      <canvas ref={canvas} role="img" aria-label="A drawing" />
      {problem && (
        <div className="problem" role="alert" tabIndex={0}>
          <p className="error-text">
            {problem.line !== undefined && <b>Line {problem.line}: </b>}
            {problem.problem}
          </p>
          {problem.line !== undefined && <code>{code.split('\n')[problem.line - 1]?.trim()}</code>}
          <p className="hint">Fix the code in the widget's settings.</p>
          {isStopped && <Button onPress={onRetry}>Try again</Button>}
        </div>
      )}
    </div>
  );
}
