import { useEffect } from 'react';
import type { ViewFrame } from '../../../core/engine/api';
import { LIVE_AXIS } from '../../../core/engine/api';
import type { App } from '../../app';
import { useApp, useStatus } from '../../app';
import { rangeIn } from '../../live/liveFeed';

/** The time that readings are taken at: the cursor's, or the end of the range. Nothing, while that is now. */
export function timeOn(axis: string, { ranges }: ViewFrame, { feed, view }: App): number | undefined {
  const { fromS, toS } = rangeIn(ranges, axis);
  const share = feed.cursor();
  if (share !== undefined) return fromS + share * (toS - fromS);
  return axis === LIVE_AXIS && !view.getState().ranges[axis] ? undefined : toS;
}

/** Tells the timeline's time as it changes. While that is now it also does every `tickMs`, as no data may be coming. */
export function useTimelineTime(
  axis: string,
  tickMs: number | undefined,
  show: (atS: number | undefined) => void,
): void {
  const app = useApp();
  // It subscribes again after each render, which brings the time to the newest `show` at once.
  useEffect(() => {
    let isNow = false;
    const timer = tickMs && setInterval(() => isNow && show(undefined), tickMs);
    const unsubscribe = app.feed.subscribe({
      intervalMs: 'text',
      draw(frame) {
        const atS = timeOn(axis, frame, app);
        isNow = atS === undefined;
        show(atS);
      },
    });
    return () => {
      clearInterval(timer);
      unsubscribe();
    };
  });
}

/** The source that a widget reads, which is the first unless it names one, and that source's axis. */
export function useSource(wanted: string | undefined): { source: string | undefined; axis: string } {
  const source = useStatus(({ sources }) => sources.find(({ id }) => id === (wanted ?? id))?.id);
  return { source, axis: useStatus(({ sources }) => sources.find(({ id }) => id === source)?.axis ?? LIVE_AXIS) };
}
