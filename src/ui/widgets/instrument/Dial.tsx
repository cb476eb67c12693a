import type { CSSProperties, ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import type { ViewFrame } from '../../../core/engine/api';
import type { Extent } from '../../../core/series/series';
import { useApp } from '../../app';
import type { ColorResolver } from '../../kit/colors';
import type { Subscription } from '../../live/liveFeed';
import type { Freshness } from './dom';
import { setAttribute, setMeter, setText, spoken } from './dom';
import type { Pen } from './useSurface';
import { penFor, useSurface } from './useSurface';
import './instrument.css';

/** What a dial shows for one frame. */
export interface Pose {
  /** How far its moving parts have gone, in the dial's units. It is drawn again once one has moved visibly. */
  places: number[];
  paint(pen: Pen, color: ColorResolver): void;
  /** Asked only as often as text can be read. `texts` go to the elements with those names in `data-text`. */
  words(): { texts: Record<string, string>; summary: string; freshness: Freshness; value?: number };
}

interface Props extends Pick<Subscription, 'readings' | 'traces'> {
  name: string;
  className?: string;
  /** With one it is a meter, and otherwise a picture. */
  scale?: Extent;
  viewBox: readonly [x: number, y: number, width: number, height: number];
  /** The labels of the texts that stand beside the dial. */
  figures: string[];
  pose: (frame: ViewFrame) => Pose;
  /** The face, in SVG. It lies over the moving parts. */
  children: ReactNode;
}

const STEPS_PER_PIXEL = 2;

/** A round instrument: a face that is drawn once, and a canvas for what moves, which needs no layout. */
export function Dial({
  name,
  className = '',
  scale,
  viewBox,
  figures,
  readings = [],
  traces,
  pose,
  children,
}: Props): ReactNode {
  const { feed } = useApp();
  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const surface = useSurface(canvas);
  const [x, y, width, height] = viewBox;
  const zoom = surface.width / width || 1;

  // It renders only when its settings, scale, size or theme change, and each of those needs all drawn again.
  useEffect(() => {
    const element = root.current!;
    const fields = [...element.querySelectorAll<HTMLElement>('[data-text]')];
    const draw = penFor(canvas.current!, surface);
    return feed.subscribe({
      readings,
      ...(traces && { traces }),
      draw(frame) {
        const now = pose(frame);
        draw(now.places.map((place) => Math.round(place * zoom * STEPS_PER_PIXEL)).join(), (pen) => {
          pen.transform(zoom, 0, 0, zoom, -x * zoom, -y * zoom);
          now.paint(pen, surface.color);
        });
      },
      write(frame) {
        const { texts, summary, freshness, value = NaN } = pose(frame).words();
        for (const field of fields) {
          const text = texts[field.dataset.text!] ?? '';
          if (text.length !== field.textContent.length) field.style.setProperty('--length', String(text.length));
          setText(field, text);
        }
        if (scale) return setMeter(element, value, summary, freshness);
        setAttribute(element, 'aria-label', `${name}: ${spoken(summary, freshness)}`);
        setAttribute(element, 'data-freshness', freshness);
      },
    });
  });

  const role = scale
    ? { role: 'meter', 'aria-valuemin': scale.min, 'aria-valuemax': scale.max, 'aria-valuenow': scale.min }
    : { role: 'img' };
  const style = { '--aspect': width / height, '--pixel': `${1 / zoom}px`, '--figures': figures.length };
  return (
    <div
      ref={root}
      className={`instrument dial ${className}`}
      aria-label={name}
      style={style as CSSProperties}
      {...role}
    >
      <div className="face">
        <canvas ref={canvas} />
        <svg viewBox={viewBox.join(' ')}>{children}</svg>
      </div>

      <div className="figures">
        {figures.map((label) => (
          <p key={label}>
            <span>{label}</span> <b data-text={label} />
          </p>
        ))}
      </div>
    </div>
  );
}
