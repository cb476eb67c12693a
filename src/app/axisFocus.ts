import type { StoreApi } from 'zustand';
import type { ViewState } from '../commands/viewState';
import { LIVE_AXIS } from '../core/engine/api';
import type { Status } from '../ui/live/statusMonitor';

/** Keeps the toolbar and the timeline on an axis that has something to show, and turns them to a device that connects. */
export function followAxes(status: StoreApi<Status>, view: StoreApi<ViewState>): void {
  const follow = ({ sources }: Status, previous: Status): void => {
    const { axis, ranges, replay } = view.getState();
    const axes = new Set(sources.map((source) => source.axis));
    const gone = new Set(
      previous.sources.map((source) => source.axis).filter((each) => each !== LIVE_AXIS && !axes.has(each)),
    );
    const hasData = (each: string): boolean => sources.some((source) => source.axis === each && source.capture);
    const isNew = sources.some(
      ({ id, connection }) => connection === 1 && previous.sources.find((source) => source.id === id)?.connection !== 1,
    );
    const isEmpty = gone.has(axis) || (axis === LIVE_AXIS && !hasData(axis));
    const next = isNew ? LIVE_AXIS : isEmpty ? ([...axes].find(hasData) ?? LIVE_AXIS) : axis;
    if (next === axis && gone.size === 0) return;
    view.setState({
      axis: next,
      ranges: Object.fromEntries(Object.entries(ranges).filter(([each]) => !gone.has(each))),
      replay: replay && !gone.has(replay.axis) ? replay : undefined,
    });
  };
  status.subscribe(follow);
}
