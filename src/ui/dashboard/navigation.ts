import { LONGEST_WINDOW_S, SHORTEST_WINDOW_S } from '../../commands/view';
import type { TimeRange } from '../../core/series/trace';
import type { App } from '../app';

export const ZOOM_STEP = 2;

export const shownRange = ({ view, feed }: App): TimeRange => view.getState().range ?? feed.range;

/** Scales the span by `factor`. Live, the newest data stays at the edge; paused, the point at `anchor` (0 to 1) stays put. */
export function zoom(app: App, factor: number, anchor = 0.5): void {
  const { range, windowS } = app.view.getState();
  const { fromS, toS } = shownRange(app);
  const currentS = range || windowS === 'auto' ? toS - fromS : windowS;
  const widthS = Math.min(Math.max(currentS * factor, SHORTEST_WINDOW_S), LONGEST_WINDOW_S);
  const from = fromS + anchor * (currentS - widthS);
  if (range) app.act('view.range', { from, to: from + widthS });
  else app.act('view.live', { windowS: widthS });
}

/** Shows a part of `range`, given in fractions of it, which may lie outside it. */
export function showPart(app: App, { fromS, toS }: TimeRange, start: number, end: number): void {
  const widthS = toS - fromS;
  const from = fromS + start * widthS;
  app.act('view.range', { from, to: from + Math.max((end - start) * widthS, SHORTEST_WINDOW_S) });
}

export const togglePause = (app: App): void => app.act(app.view.getState().range ? 'view.live' : 'view.pause', {});
