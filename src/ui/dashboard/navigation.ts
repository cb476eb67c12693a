import { LONGEST_RANGE, LONGEST_WINDOW_S, SHORTEST_WINDOW_S } from '../../commands/viewState';
import { LIVE_AXIS } from '../../core/engine/api';
import { LIMITS } from '../../core/limits';
import type { TimeRange } from '../../core/series/trace';
import type { App } from '../app';
import { clamp } from '../kit/clamp';

export const ZOOM_STEP = 2;
const KEY_PAN = 0.1;
/** Of a time's own size. Doubles cannot fill a plot that is any narrower. */
const FINEST_SHARE = 1e-12;

const possibleWidth = (widthS: number, atS: number): number =>
  clamp(widthS, Math.max(LIMITS.shortestRangeS, Math.abs(atS) * FINEST_SHARE), LONGEST_RANGE);

/** Scales the span by `factor`. Live, the newest data stays at the edge; otherwise the point at `anchor` (0 to 1) stays put. */
export function zoom(app: App, axis: string, factor: number, anchor = 0.5): void {
  const { ranges, windowS, replay } = app.view.getState();
  const { fromS, toS } = app.feed.rangeOf(axis);
  if (axis === LIVE_AXIS && !ranges[axis]) {
    const currentS = windowS === 'auto' ? toS - fromS : windowS;
    return app.act('view.live', { axis, windowS: clamp(currentS * factor, SHORTEST_WINDOW_S, LONGEST_WINDOW_S) });
  }
  const widthS = possibleWidth((toS - fromS) * factor, toS);
  const from = fromS + (replay?.axis === axis ? 1 : anchor) * (toS - fromS - widthS);
  app.act('view.range', { axis, from, to: from + widthS });
}

/** Shows a part of `range`, given in fractions of it, which may lie outside it. */
export function showPart(app: App, axis: string, { fromS, toS }: TimeRange, start: number, end: number): void {
  const widthS = toS - fromS;
  const from = fromS + start * widthS;
  app.act('view.range', { axis, from, to: from + possibleWidth((end - start) * widthS, from) });
}

/** Pauses what is moving. Otherwise goes live, or plays a recording. */
export function togglePause(app: App, axis: string): void {
  const { ranges, replay } = app.view.getState();
  if (axis === LIVE_AXIS) app.act(ranges[axis] ? 'view.live' : 'view.pause', { axis });
  else if (replay?.axis === axis) app.act('view.pause', { axis });
  else app.act('view.replay', { axis, speed: app.scratch.getState().replaySpeed });
}

export function navigationKeys(app: App, axis: string): (event: KeyboardEvent) => void {
  const keys: Record<string, () => void> = {
    ArrowLeft: () => showPart(app, axis, app.feed.rangeOf(axis), -KEY_PAN, 1 - KEY_PAN),
    ArrowRight: () => showPart(app, axis, app.feed.rangeOf(axis), KEY_PAN, 1 + KEY_PAN),
    '+': () => zoom(app, axis, 1 / ZOOM_STEP),
    '=': () => zoom(app, axis, 1 / ZOOM_STEP),
    '-': () => zoom(app, axis, ZOOM_STEP),
    ' ': () => togglePause(app, axis),
  };
  return (event) => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (action) event.preventDefault();
    action?.();
  };
}
