import type { CSSProperties, ReactNode } from 'react';
import { useEffect, useMemo, useRef } from 'react';
import { useApp } from '../../app';
import { readingFormatter } from '../../live/format';
import { useLabels } from '../../live/useLabels';
import { bandOf, bandsOn } from '../instrument/bands';
import { bestFreshnessOf, freshnessOf, noteLongest, setAttribute, setMeter, setText, valueOf } from '../instrument/dom';
import { shareOf, useScale } from '../instrument/useScale';
import { penFor, useSurface } from '../instrument/useSurface';
import { ticksFor } from '../scale';
import type { WidgetProps } from '../view';
import { paintBars } from './paintBars';
import '../instrument/instrument.css';
import './bar.css';

const PIXELS_PER_TICK = { across: 48, upright: 32 };

export default function Bars({ widget }: WidgetProps<'bar'>): ReactNode {
  const { feed } = useApp();
  const { decimals, bands, vertical = false } = widget;
  const channels = useMemo(() => [...new Set(widget.channels)], [widget.channels]);
  const formats = useMemo(() => channels.map(() => readingFormatter(decimals)), [channels, decimals]);
  const labels = useLabels(channels);
  const scale = useScale(channels, widget, 0);
  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useSurface(canvas);
  const lengthPx = vertical ? surface.height : surface.width;
  const ticks = ticksFor(scale, Math.max(2, lengthPx / PIXELS_PER_TICK[vertical ? 'upright' : 'across']));

  useEffect(() => {
    const element = root.current!;
    const meters = [...element.querySelectorAll('[role=meter]')];
    const draw = penFor(canvas.current!, surface);
    const face = {
      vertical,
      zero: shareOf(0, scale),
      ticks: ticks.values.map((value) => shareOf(value, scale)),
      bands: bandsOn(scale, bands),
    };
    return feed.subscribe({
      readings: channels,
      draw({ readings }) {
        const bars = readings.map((reading, i) => ({
          share: Math.round(shareOf(valueOf(reading), scale) * lengthPx) / lengthPx,
          color: bandOf(valueOf(reading), bands)?.color ?? labels[channels[i]!]?.color ?? 'grey',
          isStale: reading?.isStale ?? true,
        }));
        draw(JSON.stringify(bars), (pen) => paintBars(pen, surface, face, bars));
      },
      write({ readings }) {
        for (const [i, reading] of readings.entries()) {
          const value = valueOf(reading);
          const number = reading?.text ?? formats[i]!(value);
          const words = [`${number} ${labels[channels[i]!]?.unit ?? ''}`.trim(), bandOf(value, bands)?.label];
          noteLongest(element, words[0]!);
          setText(meters[i]!.querySelector('b')!, number);
          setMeter(meters[i]!, value, words.filter(Boolean).join(', '), freshnessOf([reading]));
          meters[i]!.classList.toggle('beyond', value < scale.min || value > scale.max);
        }
        setAttribute(element, 'data-freshness', bestFreshnessOf(readings));
      },
    });
  });

  const kind = `${vertical ? 'upright' : 'across'}${channels.length === 1 ? ' single' : ''}`;
  return (
    <div ref={root} className={`instrument bars ${kind}`} style={{ '--count': channels.length } as CSSProperties}>
      {channels.map((channel, i) => {
        const { title = channel, unit } = labels[channel] ?? {};
        return (
          <div
            key={channel}
            role="meter"
            aria-label={title}
            aria-valuemin={scale.min}
            aria-valuemax={scale.max}
            aria-valuenow={scale.min}
            style={{ '--place': i + 1 } as CSSProperties}
          >
            <span className="name" title={title}>
              {title}
            </span>
            <span className="number">
              <b /> <span className="unit">{unit}</span>
            </span>
          </div>
        );
      })}
      <canvas ref={canvas} aria-hidden />
      <div className="scale" aria-hidden>
        {ticks.values.map((value, i) => (
          <span key={value} style={{ '--at': `${100 * shareOf(value, scale)}%` } as CSSProperties}>
            {ticks.labels[i]}
          </span>
        ))}
      </div>
    </div>
  );
}
