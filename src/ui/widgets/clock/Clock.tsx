import type { ReactNode } from 'react';
import { useRef } from 'react';
import type { Axis } from '../../../core/engine/api';
import { useAxis, useView } from '../../app';
import { formatTime, wallClock } from '../../live/format';
import { everyDegrees, tickPath } from '../instrument/angles';
import { setAttribute, setText } from '../instrument/dom';
import { useTimelineTime } from '../instrument/timeline';
import type { WidgetProps } from '../view';
import '../instrument/instrument.css';
import './clock.css';

const TICK_MS = 200;
const HANDS = [
  { name: 'hours', length: 48, turnS: 43_200 },
  { name: 'minutes', length: 72, turnS: 3600 },
  { name: 'seconds', length: 80, turnS: 60 },
];

function wordsFor(axis: Axis, atS: number | undefined): { time: string; detail: string } {
  if (axis.kind === 'samples') return { time: formatTime(axis, atS ?? 0, 1), detail: 'Sample number' };
  if (axis.kind === 'seconds') return { time: formatTime(axis, atS ?? 0, 0.001, 1), detail: 'In the recording' };
  // A clock shows the second that has begun, and not the nearest.
  const wholeMs = Math.floor(atS === undefined ? Date.now() / 1000 : axis.originMs / 1000 + atS + 1e-6) * 1000;
  const { date, time } = wallClock(axis, (wholeMs - axis.originMs) / 1000, 0);
  return {
    time,
    detail: [date, axis.zone === 'UTC' && 'UTC', atS !== undefined && 'timeline'].filter(Boolean).join(' · '),
  };
}

export default function Clock({ widget: { analog, utc } }: WidgetProps<'clock'>): ReactNode {
  const axisId = useView(({ axis }) => axis);
  const own = useAxis(axisId);
  const axis: Axis = utc && own.kind === 'clock' && own.zone === 'local' ? { ...own, zone: 'UTC' } : own;
  const hasHands = analog && axis.kind === 'clock';
  const root = useRef<HTMLDivElement>(null);

  useTimelineTime(axisId, TICK_MS, (atS) => {
    const element = root.current;
    if (!element) return;
    const { time, detail } = wordsFor(axis, atS);
    setText(element.querySelector('b')!, time);
    setText(element.querySelector('span')!, detail);
    const ofDayS = time.split(':').reduce((sum, part) => 60 * sum + Number(part), 0) || 0;
    for (const [i, hand] of element.querySelectorAll('line').entries())
      setAttribute(hand, 'transform', `rotate(${(360 * (ofDayS % HANDS[i]!.turnS)) / HANDS[i]!.turnS})`);
  });

  return (
    <div ref={root} className={`instrument wall-clock${hasHands ? ' with-hands' : ''}`} role="timer">
      {hasHands && (
        <svg viewBox="-100 -100 200 200" aria-hidden>
          <circle r={98} />
          <path className="fine" d={tickPath(everyDegrees(6), 88, 92)} />
          <path d={tickPath(everyDegrees(30), 80, 92)} />
          {HANDS.map(({ name, length }) => (
            <line key={name} className={name} y1={length / 6} y2={-length} />
          ))}
          <circle className="hub" r={4.5} />
        </svg>
      )}
      <p>
        <b /> <span />
      </p>
    </div>
  );
}
