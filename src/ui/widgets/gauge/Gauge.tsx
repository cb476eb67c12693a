import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Extent } from '../../../core/series/series';
import { useApp, useStatus } from '../../app';
import { cssColor } from '../../kit/colors';
import { readingFormatter } from '../../live/format';
import { drawableRange, roundStep, ticksFor } from '../scale';
import type { WidgetProps } from '../views';
import './gauge.css';

const SWEEP = (4 / 3) * Math.PI;
const RADIUS = 70;

function pointAt(fraction: number, radius: number): { x: number; y: number } {
  const angle = (fraction - 0.5) * SWEEP;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

const [START, END] = [pointAt(0, RADIUS), pointAt(1, RADIUS)];
const ARC = `M${START.x} ${START.y}A${RADIUS} ${RADIUS} 0 1 1 ${END.x} ${END.y}`;

/** Round ends around everything seen so far, so that the scale rarely moves. */
function scaleFor(data: Extent | undefined, fixed: Partial<Extent>): Extent {
  const { min, max } = drawableRange(data ?? { min: 0, max: 1 }, fixed);
  const step = roundStep((max - min) / 10);
  return { min: fixed.min ?? Math.floor(min / step) * step, max: fixed.max ?? Math.ceil(max / step) * step };
}

export default function Gauge({ widget }: WidgetProps<'gauge'>): ReactNode {
  const { feed } = useApp();
  const { channel, decimals } = widget;
  const label = useStatus(({ labels }) => labels[channel]);
  const { min, max } = useStatus(
    useShallow(({ channels }) =>
      scaleFor(
        channels.find(({ id }) => id === channel),
        widget,
      ),
    ),
  );
  const meter = useRef<SVGSVGElement>(null);
  const fill = useRef<SVGPathElement>(null);
  const text = useRef<SVGTextElement>(null);

  useEffect(() => {
    const format = readingFormatter(decimals);
    return feed.subscribe({
      readings: [channel],
      draw({ readings: [reading] }, isTextDue) {
        if (!meter.current || !fill.current || !text.current) return;
        const value = reading?.value ?? NaN;
        fill.current.style.strokeDashoffset = String(1 - Math.min(1, Math.max(0, (value - min) / (max - min) || 0)));
        if (!isTextDue) return;
        const shown = format(value);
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
      aria-label={label?.name ?? channel}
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
