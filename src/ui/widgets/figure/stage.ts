import type { ColorResolver } from '../../kit/colors';
import type { LiveFeed } from '../../live/liveFeed';

/** What a drawing is set up with. */
export interface Stage {
  element: HTMLElement;
  resolveColor: ColorResolver;
  feed: LiveFeed;
}

export interface Drawing {
  readonly canvas: HTMLCanvasElement;
  destroy(): void;
}

export const fontOf = (sizePx: number): string => `${sizePx}px "Inter Variable", system-ui, sans-serif`;
export const FONT = fontOf(11);
