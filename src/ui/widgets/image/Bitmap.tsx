import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';

export function showBitmap(canvas: HTMLCanvasElement, bitmap: ImageBitmap): void {
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  canvas.getContext('2d')!.drawImage(bitmap, 0, 0);
}

/** A picture at its own size, for CSS to fit like an `img`. */
export function Bitmap({ bitmap, label }: { bitmap: ImageBitmap; label: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => showBitmap(canvas.current!, bitmap), [bitmap]);
  return <canvas ref={canvas} role="img" aria-label={label} />;
}
