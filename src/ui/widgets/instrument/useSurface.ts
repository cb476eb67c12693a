import type { RefObject } from 'react';
import { useMemo } from 'react';
import type { ColorResolver } from '../../kit/colors';
import { useColorResolver } from '../../kit/colors';
import { fitCanvas } from '../../kit/fitCanvas';
import { useSize } from '../../kit/useSize';

export interface Surface {
  /** In CSS pixels. */
  width: number;
  height: number;
  isLaidOut: boolean;
  color: ColorResolver;
}

/** What there is to know about a canvas that CSS has sized. It is a new object whenever all must be drawn again. */
export function useSurface(canvas: RefObject<HTMLCanvasElement | null>): Surface {
  const { width, height } = useSize(canvas);
  const color = useColorResolver();
  return useMemo(() => ({ width, height, color, isLaidOut: width > 0 && height > 0 }), [width, height, color]);
}

export type Pen = CanvasRenderingContext2D;

/** Returns what draws on the cleared canvas, in CSS pixels, unless `key` says that it already shows the same. */
export function penFor(canvas: HTMLCanvasElement, surface: Surface): (key: string, draw: (pen: Pen) => void) => void {
  let shown: string | undefined;
  return (key, draw) => {
    if (key === shown || !surface.isLaidOut) return;
    shown = key;
    draw(fitCanvas(canvas, surface));
  };
}

export function fillDisc(pen: Pen, x: number, y: number, radius: number, color: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = color;
  pen.fill();
}

export function fillShape(pen: Pen, corners: [x: number, y: number][], color: string): void {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.fillStyle = color;
  pen.fill();
}
