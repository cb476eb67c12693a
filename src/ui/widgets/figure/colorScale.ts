import { colorAt } from '../../../core/analysis/colorMaps';
import { clamp } from '../../kit/clamp';
import type { PixelBox } from '../plot/projection';

/** Its lightness rises evenly, also for colour-blind readers. */
const COLOR_MAP = 'viridis';
const KEY_STEPS = 8;

/** The pixel for each level from 1 to 255. Level 0 is clear, for where there is nothing. */
const PIXELS = Int32Array.from({ length: 256 }, (_, level) => {
  if (level === 0) return 0;
  const [red, green, blue] = colorAt(COLOR_MAP, (level - 1) / 254);
  return red! | (green! << 8) | (blue! << 16) | (255 << 24);
});

/** The level for a place on the scale, from 0 to 1. */
export const levelAt = (place: number): number => (Number.isNaN(place) ? 0 : 1 + Math.round(254 * clamp(place, 0, 1)));

/** A grid of levels as a small picture, for the canvas to stretch. */
export class LevelImage {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private image = new ImageData(1, 1);

  of(columns: number, rows: number, levelOf: (column: number, row: number) => number): OffscreenCanvas {
    if (this.image.width !== columns || this.image.height !== rows) {
      this.image = new ImageData(columns, rows);
      Object.assign(this.canvas, { width: columns, height: rows });
    }
    const pixels = new Int32Array(this.image.data.buffer);
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) pixels[row * columns + column] = PIXELS[levelOf(column, row)]!;
    this.canvas.getContext('2d')!.putImageData(this.image, 0, 0);
    return this.canvas;
  }
}

/** The key to the colours, with the highest at the top. */
export function paintColorScale(ctx: CanvasRenderingContext2D, { left, top, width, height }: PixelBox): void {
  const gradient = ctx.createLinearGradient(0, top + height, 0, top);
  for (let i = 0; i <= KEY_STEPS; i++)
    gradient.addColorStop(i / KEY_STEPS, `rgb(${colorAt(COLOR_MAP, i / KEY_STEPS).join()})`);
  ctx.fillStyle = gradient;
  ctx.fillRect(left, top, width, height);
}
