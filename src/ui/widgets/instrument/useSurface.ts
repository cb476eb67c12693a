import type { RefObject } from 'react';
import { useEffect, useMemo, useState } from 'react';
import type { ColorResolver } from '../../kit/colors';
import { useColorResolver } from '../../kit/colors';
import { fitCanvas } from '../../kit/fitCanvas';
import { useSize } from '../../kit/useSize';

export interface Surface {
  /** In CSS pixels. Zero until it has been laid out. */
  width: number;
  height: number;
  /** False while there is nothing to see of it. */
  isOnScreen: boolean;
  color: ColorResolver;
}

/** What there is to know about a canvas that CSS has sized. It is a new object whenever all must be drawn again. */
export function useSurface(canvas: RefObject<HTMLCanvasElement | null>): Surface {
  const { width, height } = useSize(canvas);
  const resolve = useColorResolver();
  const [isInView, setIsInView] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsInView(entries.at(-1)!.isIntersecting));
    observer.observe(canvas.current!);
    return () => observer.disconnect();
  }, [canvas]);
  return useMemo(() => {
    const colors = new Map<string, string>();
    const color = (name: string): string => colors.get(name) ?? colors.set(name, resolve(name)).get(name)!;
    return { width, height, color, isOnScreen: isInView && width > 0 && height > 0 };
  }, [width, height, resolve, isInView]);
}

export type Pen = CanvasRenderingContext2D;

/** Returns what draws on the cleared canvas, in CSS pixels, unless `key` says that it already shows the same. */
export function penFor(canvas: HTMLCanvasElement, surface: Surface): (key: string, draw: (pen: Pen) => void) => void {
  let shown: string | undefined;
  return (key, draw) => {
    if (key === shown || !surface.isOnScreen) return;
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
