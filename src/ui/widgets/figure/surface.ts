import { fitCanvas } from '../../kit/fitCanvas';
import type { Stage } from './stage';
import { FONT } from './stage';

/** A canvas that fills its element, and is drawn on in CSS pixels. */
export class Surface {
  readonly canvas = document.createElement('canvas');
  readonly element: HTMLElement;
  width = 0;
  height = 0;
  private readonly observer: ResizeObserver;

  constructor({ element, feed }: Stage) {
    this.element = element;
    element.append(this.canvas);
    this.observer = new ResizeObserver(([entry]) => {
      ({ width: this.width, height: this.height } = entry!.contentRect);
      feed.invalidate();
    });
    this.observer.observe(element);
  }

  cleared(): CanvasRenderingContext2D {
    const ctx = fitCanvas(this.canvas, this);
    ctx.font = FONT;
    return ctx;
  }

  destroy(): void {
    this.observer.disconnect();
    this.canvas.remove();
  }
}

export const plainSurface = (stage: Stage): Surface => new Surface(stage);
