import type { ViewFrame, ViewRequest } from '../../core/engine/api';
import { LIVE_AXIS } from '../../core/engine/api';
import type { Probe, Probed, ProbeKind } from '../../core/engine/probes/api';
import type { TimeRange } from '../../core/series/trace';

/** One subscription's traces, readings and probes, in the order asked for. */
export type Share<Kind extends ProbeKind = ProbeKind> = Omit<ViewFrame, 'probes'> & { probes: Probed<Kind>[] };

export interface Subscription<Kind extends ProbeKind = ProbeKind> {
  traces?: () => ViewRequest['traces'];
  readings?: string[];
  probes?: () => Probe<Kind>[];
  /** Nothing is asked for while this is out of view. By default, the tile. */
  element?: Element | null;
  /** For what gains nothing from being drawn more often. With `text`, `draw` only writes, and is called as `write` is. */
  intervalMs?: number | 'text';
  /** Paints a canvas. It is called only when there is something new, and less often when time is short. */
  draw(frame: Share<Kind>): void;
  /** Changes the page's elements: as often as digits can be read, and after all the canvases of that frame. */
  write?(frame: Share<Kind>): void;
}

/** Brings samples to whatever draws them, outside React. A widget gets one that is confined to its tile. */
export interface LiveFeed {
  /** Returns how to end it. */
  subscribe<Kind extends ProbeKind>(subscription: Subscription<Kind>): () => void;
  /** The range that an axis has, or last had on screen. */
  rangeOf(axis: string): TimeRange;
  /** Where the pointer is across the plots, from 0 to 1. */
  cursor(): number | undefined;
  setCursor(fraction: number | undefined): void;
  /** Has its subscriptions drawn again, changed or not. */
  invalidate(): void;
  /** Resolves once they have been, even out of view. */
  catchUp(): Promise<void>;
  /** Has all that is out of view drawn too, until the function that it returns is called. */
  drawOutOfView(): () => void;
  /** Resolves when text is next written. What fetches its own text waits for this, to share that frame's layout. */
  nextBeat(): Promise<void>;
  within(tile: Element): LiveFeed;
}

export const rangeIn = (ranges: ViewFrame['ranges'], axis: string): TimeRange =>
  ranges[axis] ?? ranges[LIVE_AXIS] ?? { fromS: 0, toS: 10 };
