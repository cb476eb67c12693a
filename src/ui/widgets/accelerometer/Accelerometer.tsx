import type { ReactNode } from 'react';
import { useMemo } from 'react';
import type { ViewFrame } from '../../../core/engine/api';
import { LIVE_AXIS } from '../../../core/engine/api';
import { roundStep } from '../../../core/roundStep';
import { useApp, useStatus } from '../../app';
import { readingFormatter } from '../../live/format';
import { rangeIn } from '../../live/liveFeed';
import { tickPath } from '../instrument/angles';
import type { Pose } from '../instrument/Dial';
import { Dial } from '../instrument/Dial';
import { freshnessOf, valueOf } from '../instrument/dom';
import { timeOn } from '../instrument/timeline';
import { useScale } from '../instrument/useScale';
import { fillDisc } from '../instrument/useSurface';
import type { WidgetProps } from '../view';
import { trailOf, TRAIL_PIXELS } from './trail';

const VIEW_BOX = [-100, -100, 200, 200] as const;
const RADIUS = 92;

export default function Accelerometer({ widget }: WidgetProps<'accelerometer'>): ReactNode {
  const app = useApp();
  const { xChannel, yChannel, zChannel, decimals } = widget;
  const { unit = '', color = 'grey', axis = LIVE_AXIS } = useStatus(({ labels }) => labels[xChannel]) ?? {};
  const { min, max } = useScale(widget.max === undefined ? [xChannel, yChannel] : [], {}, 0);
  const reach = widget.max ?? roundStep(Math.max(-min, max));
  const formats = useMemo(() => [0, 1, 2].map(() => readingFormatter(decimals)), [decimals]);
  const figures = zChannel ? ['X', 'Y', 'Z', 'Total'] : ['X', 'Y', 'Total'];

  /** What is beyond the outer ring is held at it. */
  const place = ([x, y]: number[]): [number, number] => {
    const factor = RADIUS / Math.max(reach, Math.hypot(x!, y!));
    return [x! * factor, -y! * factor];
  };
  const pose = (frame: ViewFrame): Pose => {
    const values = frame.readings.map(valueOf);
    const range = rangeIn(frame.ranges, axis);
    const trail = trailOf(frame.traces, range, timeOn(axis, frame, app) ?? range.toS).map(place);
    const ball = place(values);
    return {
      places: [...ball, ...trail.flat()],
      paint(pen, resolve) {
        const ink = resolve(color);
        Object.assign(pen, { strokeStyle: ink, lineWidth: 2 });
        for (const [i, point] of trail.entries()) {
          pen.globalAlpha = (0.6 * (i + 1)) / trail.length;
          pen.beginPath();
          pen.moveTo(...point);
          pen.lineTo(...(trail[i + 1] ?? ball));
          pen.stroke();
        }
        pen.globalAlpha = 1;
        fillDisc(pen, ...ball, 8, resolve('surface'));
        fillDisc(pen, ...ball, 6.5, ink);
      },
      words() {
        const numbers = values.map((value, i) => formats[i]!(value));
        // The total has been through arithmetic, and deserves no more decimals than its parts.
        const total = Math.hypot(...values);
        numbers.push(Number.isNaN(total) ? '–' : total.toFixed(/\.(\d+)$/.exec(numbers[0]!)?.[1]!.length ?? 0));
        const texts = Object.fromEntries(figures.map((name, i) => [name, `${numbers[i]} ${unit}`.trim()]));
        const summary = figures.map((name) => `${name.toLowerCase()} ${texts[name]}`).join(', ');
        return { texts, summary, freshness: freshnessOf(frame.readings.slice(0, 2)) };
      },
    };
  };

  return (
    <Dial
      name="Acceleration"
      viewBox={VIEW_BOX}
      figures={figures}
      readings={[xChannel, yChannel, ...(zChannel ? [zChannel] : [])]}
      traces={() => [xChannel, yChannel].map((channel) => ({ channel, pixels: TRAIL_PIXELS }))}
      pose={pose}
    >
      <g stroke="var(--gap)">
        <circle r={RADIUS / 4} />
        <circle r={(3 * RADIUS) / 4} />
      </g>
      <path d={tickPath([0, 90, 180, 270], 0, RADIUS)} stroke="var(--line)" />
      <circle r={RADIUS / 2} stroke="var(--line)" />
      <circle className="ticks" r={RADIUS} />
      <text className="detail" x={4} y={9 - RADIUS / 2} style={{ textAnchor: 'start' }}>
        {Number((reach / 2).toPrecision(3))}
      </text>
      <text x={4} y={13 - RADIUS} style={{ textAnchor: 'start' }}>
        {Number(reach.toPrecision(3))} {unit}
      </text>
    </Dial>
  );
}
