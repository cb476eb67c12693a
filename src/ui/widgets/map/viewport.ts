import type { Extent } from '../../../core/series/series';
import { clamp } from '../../kit/clamp';
import type { Steering } from '../figure/steering';

export const TILE_PX = 256;
/** The world's width in pixels: the limits of zooming, and the closest that fitting goes. */
const WORLD_PX = { least: TILE_PX, fitted: TILE_PX * 2 ** 19, most: TILE_PX * 2 ** 26 };
/** A track is fitted to this much of the tile, and fitted again when it leaves it or shrinks too far. */
const FILL = { fitted: 0.72, most: 0.94, least: 0.3 };

/** Which part of the world a map shows. It follows the track until the user moves it. */
export class Viewport implements Steering {
  across = 0.5;
  down = 0.5;
  worldPx = WORLD_PX.least;
  private state: 'unfitted' | 'following' | 'moved' = 'unfitted';

  follow(across: Extent, down: Extent, width: number, height: number): void {
    if (this.state === 'moved') return;
    const reach = ({ min, max }: Extent, middle: number, sizePx: number): number =>
      (2 * Math.max(max - middle, middle - min)) / sizePx;
    const fill = this.worldPx * Math.max(reach(across, this.across, width), reach(down, this.down, height));
    const fits = fill <= FILL.most && (fill >= FILL.least || this.worldPx === WORLD_PX.fitted);
    if (fits && this.state === 'following') return;
    this.state = 'following';
    [this.across, this.down] = [(across.min + across.max) / 2, (down.min + down.max) / 2];
    const wantedPx = FILL.fitted / Math.max(reach(across, this.across, width), reach(down, this.down, height));
    this.worldPx = clamp(wantedPx || 0, WORLD_PX.least, WORLD_PX.fitted);
  }

  drag(rightPx: number, downPx: number): void {
    this.state = 'moved';
    this.across -= rightPx / this.worldPx;
    this.down = clamp(this.down - downPx / this.worldPx, 0, 1);
  }

  zoom(factor: number): void {
    this.state = 'moved';
    this.worldPx = clamp(this.worldPx * factor, WORLD_PX.least, WORLD_PX.most);
  }

  reset(): void {
    this.state = 'unfitted';
  }
}
