import type { CSSProperties, ReactNode } from 'react';
import { useEffect, useMemo, useRef } from 'react';
import { useApp } from '../../app';
import { cssColor } from '../../kit/colors';
import { useSize } from '../../kit/useSize';
import { useLabels } from '../../live/useLabels';
import { bestFreshnessOf, freshnessOf, setAttribute, spoken } from '../instrument/dom';
import type { WidgetProps } from '../view';
import { isLit, lightsOf } from './lights';
import '../instrument/instrument.css';
import './leds.css';

const LAMP_PX = { least: 14, most: 44 };
/** A cell's width and height, in lamps. */
const CELL = { width: 6, height: 1.45 };

/** As many columns as give the largest lamps. If even the smallest do not fit, the panel scrolls. */
function layoutFor(count: number, width: number, height: number): { columns: number; lampPx: number } {
  const most = Math.max(1, Math.min(count, Math.floor(width / (CELL.width * LAMP_PX.least))));
  const layouts = Array.from({ length: most }, (_, i) => ({
    columns: i + 1,
    lampPx: Math.min(LAMP_PX.most, width / (i + 1) / CELL.width, height / Math.ceil(count / (i + 1)) / CELL.height),
  }));
  const best = layouts.reduce((a, b) => (b.lampPx > a.lampPx ? b : a));
  return { ...best, lampPx: Math.max(LAMP_PX.least, Math.floor(best.lampPx)) };
}

export default function Leds({ widget }: WidgetProps<'leds'>): ReactNode {
  const { feed } = useApp();
  const labels = useLabels(widget.channels);
  const lights = useMemo(() => lightsOf(widget, (id) => labels[id]?.title ?? id), [widget, labels]);
  const root = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(root);

  useEffect(() => {
    const element = root.current!;
    const items = [...element.querySelectorAll('li')];
    return feed.subscribe({
      readings: widget.channels,
      intervalMs: 'text',
      draw({ readings }) {
        for (const [i, light] of lights.entries()) {
          const reading = readings[light.reading];
          const [item, isOn, freshness] = [items[i]!, isLit(light, reading), freshnessOf([reading])];
          const state = isOn === undefined ? 'unknown' : isOn ? 'on' : 'off';
          setAttribute(item, 'data-state', state);
          setAttribute(item, 'data-freshness', freshness);
          setAttribute(item.firstElementChild!, 'aria-label', `${light.label}: ${spoken(state, freshness)}`);
        }
        setAttribute(element, 'data-freshness', bestFreshnessOf(readings));
      },
    });
  }, [feed, lights, widget.channels]);

  const { columns, lampPx } = layoutFor(lights.length, width - 20, height - 8);
  return (
    <div ref={root} className="instrument leds">
      <ul tabIndex={0} aria-label="Lights" style={{ '--columns': columns, '--lamp': `${lampPx}px` } as CSSProperties}>
        {lights.map(({ key, label, color }) => (
          <li key={key} title={label} style={{ '--lit': cssColor(color) } as CSSProperties}>
            <span className="lamp" role="img" aria-label={label} />
            <span aria-hidden>{label}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
