import type { Viewport } from './viewport';
import { TILE_PX } from './viewport';

const DEEPEST_ZOOM = 19;
const MOST_KEPT = 200;
const MOST_AT_ONCE = 4;
const TIMEOUT_MS = 20_000;
const RETRY_MS = 30_000;
/** While a tile is missing, a part of one this many levels above stands in. */
const STAND_IN_LEVELS = 4;

type Tile = { state: 'loading' } | { state: 'failed'; atMs: number } | { state: 'loaded'; picture: ImageBitmap };

interface Host {
  /** Asked before every request. */
  isAllowed: () => Promise<boolean>;
  onChange: () => void;
  signal: AbortSignal;
}

/** A map's background. The pictures are fetched and drawn on the canvas, so the page itself loads images from nowhere else. */
export class Tiles {
  /** The most recently drawn come last. */
  private readonly tiles = new Map<string, Tile>();
  private loading = 0;

  constructor(
    private readonly address: string,
    private readonly host: Host,
  ) {}

  /** Draws what it has, and fetches only what is in view. Returns how many tiles could not be had. */
  paint(ctx: CanvasRenderingContext2D, view: Viewport, width: number, height: number): number {
    const zoom = Math.min(DEEPEST_ZOOM, Math.round(Math.log2(view.worldPx / TILE_PX)));
    const count = 2 ** zoom;
    const sizePx = view.worldPx / count;
    const [left, top] = [width / 2 - view.across * view.worldPx, height / 2 - view.down * view.worldPx];
    let failures = 0;
    for (let y = Math.max(0, Math.floor(-top / sizePx)); y < count && top + y * sizePx < height; y++) {
      for (let column = Math.floor(-left / sizePx); left + column * sizePx < width; column++) {
        const x = ((column % count) + count) % count;
        if (this.want(this.urlOf(zoom, x, y))?.state === 'failed') failures++;
        // Whole pixels leave no seams.
        const [from, over] = [Math.round(left + column * sizePx), Math.round(top + y * sizePx)];
        const box = [
          from,
          over,
          Math.round(left + (column + 1) * sizePx) - from,
          Math.round(top + (y + 1) * sizePx) - over,
        ] as const;
        for (let up = 0; up <= Math.min(zoom, STAND_IN_LEVELS); up++) {
          const tile = this.tiles.get(this.urlOf(zoom - up, x >> up, y >> up));
          if (tile?.state !== 'loaded') continue;
          const part = tile.picture.width / 2 ** up;
          ctx.drawImage(tile.picture, (x % 2 ** up) * part, (y % 2 ** up) * part, part, part, ...box);
          break;
        }
      }
    }
    return failures;
  }

  private urlOf(z: number, x: number, y: number): string {
    return this.address.replaceAll('{z}', String(z)).replaceAll('{x}', String(x)).replaceAll('{y}', String(y));
  }

  private want(url: string): Tile | undefined {
    const tile = this.tiles.get(url);
    const isWanted = !tile || (tile.state === 'failed' && performance.now() - tile.atMs > RETRY_MS);
    if (isWanted && this.loading < MOST_AT_ONCE) void this.load(url);
    else if (tile) this.keep(url, tile);
    return tile;
  }

  private keep(url: string, tile: Tile): void {
    this.tiles.delete(url);
    this.tiles.set(url, tile);
    if (this.tiles.size > MOST_KEPT) this.tiles.delete(this.tiles.keys().next().value!);
  }

  private async load(url: string): Promise<void> {
    this.loading++;
    this.keep(url, { state: 'loading' });
    const picture = await this.fetchPicture(url).catch(() => undefined);
    this.keep(url, picture ? { state: 'loaded', picture } : { state: 'failed', atMs: performance.now() });
    this.loading--;
    this.host.onChange();
  }

  private async fetchPicture(url: string): Promise<ImageBitmap | undefined> {
    if (!(await this.host.isAllowed())) return undefined;
    const response = await fetch(url, {
      credentials: 'omit',
      // A redirect would lead to an address that nobody agreed to.
      redirect: 'error',
      // OpenStreetMap serves only pages that name their site.
      referrerPolicy: 'strict-origin',
      signal: AbortSignal.any([this.host.signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    return response.ok ? createImageBitmap(await response.blob()) : undefined;
  }
}
