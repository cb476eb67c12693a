import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { LIVE_AXIS } from '../../../core/engine/api';
import type { Trace } from '../../../core/series/trace';
import { extentOf } from '../../../core/series/trace';
import { useApp, useStatus } from '../../app';
import { rangeIn } from '../../live/liveFeed';
import { valueOf } from '../instrument/dom';
import { timeOn } from '../instrument/timeline';
import type { Pen } from '../instrument/useSurface';
import { fillDisc, penFor, useSurface } from '../instrument/useSurface';
import { drawableRange } from '../scale';

const INTERVAL_MS = 100;
const INSET_PX = 4;
const COLUMN_PX = 2;
const LINE_PX = 1.5;

type Column = [x: number, low: number, high: number];

/** The stretches between gaps. A dense trace keeps each column's extremes, so a spike of one sample shows. */
function runsOf(trace: Trace, xOf: (timeS: number) => number, yOf: (value: number) => number): Column[][] {
  const [lows, highs] = trace.kind === 'points' ? [trace.values, trace.values] : [trace.min, trace.max];
  const runs: Column[][] = [[]];
  for (const [i, low] of lows.entries()) {
    const timeS = trace.kind === 'points' ? trace.times[i]! : trace.startS + (i + 0.5) * trace.stepS;
    if (low <= highs[i]!) runs.at(-1)!.push([xOf(timeS), yOf(low), yOf(highs[i]!)]);
    else if (trace.kind === 'points' || !Number.isNaN(low)) runs.push([]);
  }
  return runs.filter(({ length }) => length > 0);
}

function paintRun(pen: Pen, run: Column[], height: number): void {
  const alongTop = (): void => {
    pen.beginPath();
    for (const [x, , high] of run) pen.lineTo(x, high);
  };
  alongTop();
  pen.lineTo(run.at(-1)![0], height);
  pen.lineTo(run[0]![0], height);
  pen.globalAlpha = 0.1;
  pen.fill();
  pen.globalAlpha = 1;
  alongTop();
  pen.stroke();
  for (const [x, low] of run.toReversed()) pen.lineTo(x, low);
  pen.fill();
}

export function Sparkline({ channel }: { channel: string }): ReactNode {
  const app = useApp();
  const { axis = LIVE_AXIS, color = 'grey' } = useStatus(({ labels }) => labels[channel]) ?? {};
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useSurface(canvas);

  useEffect(() => {
    if (!surface.isLaidOut) return undefined;
    const { width, height } = surface;
    const draw = penFor(canvas.current!, surface);
    return app.feed.subscribe({
      readings: [channel],
      traces: () => [{ channel, pixels: Math.ceil(width / COLUMN_PX) }],
      intervalMs: INTERVAL_MS,
      draw(frame) {
        const range = rangeIn(frame.ranges, axis);
        const { min, max } = drawableRange(extentOf(frame.traces, range), {});
        const tenths = (pixels: number): number => Math.round(pixels * 10) / 10;
        const xOf = (timeS: number): number =>
          tenths(((timeS - range.fromS) / (range.toS - range.fromS)) * (width - INSET_PX));
        const yOf = (value: number): number =>
          tenths(INSET_PX + ((max - value) / (max - min)) * (height - 2 * INSET_PX));
        const runs = frame.traces[0] ? runsOf(frame.traces[0], xOf, yOf) : [];
        const dotX = Math.min(xOf(timeOn(axis, frame, app) ?? range.toS), runs.at(-1)?.at(-1)![0] ?? NaN);
        const dotY = yOf(valueOf(frame.readings[0]));
        draw([dotX, dotY, runs].join(), (pen) => {
          const ink = surface.color(color);
          Object.assign(pen, { fillStyle: ink, strokeStyle: ink, lineWidth: LINE_PX, lineJoin: 'bevel' });
          for (const run of runs) paintRun(pen, run, height);
          fillDisc(pen, dotX, dotY, 3, ink);
        });
      },
    });
  }, [app, channel, axis, color, surface]);

  return <canvas ref={canvas} role="img" aria-label="Its course over the time window" />;
}
