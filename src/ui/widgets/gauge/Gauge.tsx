import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import { LIVE_AXIS } from '../../../core/engine/api';
import type { Extent } from '../../../core/series/series';
import { extentOf } from '../../../core/series/trace';
import { useApp, useStatus } from '../../app';
import { cssColor } from '../../kit/colors';
import { readingFormatter } from '../../live/format';
import { rangeIn } from '../../live/liveFeed';
import { drawableRange, roundStep, ticksFor } from '../scale';
import type { WidgetProps } from '../view';
import './gauge.css';

const SWEEP = (4 / 3) * Math.PI;
const RADIUS = 70;
const LEAST_FILL = 0.1;
/** Any number of columns gives the same extremes. */
const EXTENT_PIXELS = 32;

function pointAt(fraction: number, radius: number): { x: number; y: number } {
  const angle = (fraction - 0.5) * SWEEP;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

const [START, END] = [pointAt(0, RADIUS), pointAt(1, RADIUS)];
const ARC = `M${START.x} ${START.y}A${RADIUS} ${RADIUS} 0 1 1 ${END.x} ${END.y}`;

/** Round ends around the data in the time window. They hold until it leaves them, or shrinks to a sliver. */
function scaleFor(data: Extent, fixed: Partial<Extent>, current: Extent): Extent {
  const { min, max } = drawableRange(data.min <= data.max ? data : current, fixed);
  const isStillGood = min >= current.min && max <= current.max && max - min >= (current.max - current.min) * LEAST_FILL;
  if (isStillGood && (fixed.min ?? current.min) === current.min && (fixed.max ?? current.max) === current.max)
    return current;
  const step = roundStep((max - min) / 10);
  return { min: fixed.min ?? Math.floor(min / step) * step, max: fixed.max ?? Math.ceil(max / step) * step };
}

export default function Gauge({ widget }: WidgetProps<'gauge'>): ReactNode {
  const { feed } = useApp();
  const { channel, decimals } = widget;
  const label = useStatus(({ labels }) => labels[channel]);
  const [scale, setScale] = useState(() => drawableRange({ min: 0, max: 1 }, widget));
  const { min, max } = scale;
  const meter = useRef<SVGSVGElement>(null);
  const fill = useRef<SVGPathElement>(null);
  const text = useRef<SVGTextElement>(null);

  useEffect(
    () =>
      feed.subscribe({
        traces: () => [{ channel: widget.channel, pixels: EXTENT_PIXELS }],
        draw({ traces, ranges }, isTextDue) {
          const range = rangeIn(ranges, label?.axis ?? LIVE_AXIS);
          const next = isTextDue ? scaleFor(extentOf(traces, range), widget, scale) : scale;
          if (next.min !== scale.min || next.max !== scale.max) setScale(next);
        },
      }),
    [feed, widget, scale, label?.axis],
  );

  useEffect(() => {
    const format = readingFormatter(decimals);
    return feed.subscribe({
      readings: [channel],
      draw({ readings: [reading] }, isTextDue) {
        if (!meter.current || !fill.current || !text.current) return;
        const value = reading?.value ?? NaN;
        fill.current.style.strokeDashoffset = String(1 - Math.min(1, Math.max(0, (value - min) / (max - min) || 0)));
        if (!isTextDue) return;
        const shown = reading?.text ?? format(value);
        text.current.textContent = shown;
        text.current.style.fontSize = `${Math.min(26, 165 / shown.length)}px`;
        meter.current.ariaValueNow = String(Number.isNaN(value) ? min : value);
        meter.current.ariaValueText = Number.isNaN(value) ? 'No reading' : shown;
        meter.current.classList.toggle('stale', reading?.isStale ?? true);
        meter.current.classList.toggle('beyond', value < min || value > max);
      },
    });
  }, [feed, channel, decimals, min, max]);

  const ticks = ticksFor({ min, max }, 6);
  return (
    <svg
      ref={meter}
      className="gauge-dial"
      viewBox="-118 -98 236 152"
      role="meter"
      aria-label={label?.title ?? channel}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuenow={min}
    >
      <path className="track" d={ARC} />
      <path ref={fill} className="fill" d={ARC} pathLength={1} style={{ stroke: cssColor(label?.color ?? 'grey') }} />
      {ticks.values.map((value, i) => {
        const fraction = (value - min) / (max - min);
        const [inner, outer, place] = [
          pointAt(fraction, RADIUS + 7),
          pointAt(fraction, RADIUS + 11),
          pointAt(fraction, RADIUS + 18),
        ];
        return (
          <g key={value} className="tick">
            <line x1={inner.x} y1={inner.y} x2={outer.x} y2={outer.y} />
            <text
              x={place.x * 0.96}
              y={place.y + 3}
              textAnchor={Math.abs(place.x) < 35 ? 'middle' : place.x < 0 ? 'end' : 'start'}
            >
              {ticks.labels[i]}
            </text>
          </g>
        );
      })}
      <text ref={text} className="number" y={8} textAnchor="middle" />
      <text className="unit" y={28} textAnchor="middle">
        {label?.unit}
      </text>
    </svg>
  );
}
