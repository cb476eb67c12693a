import { useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { rangesNow } from '../../../commands/viewState';
import { statusesAfter } from '../../../core/alarms/history';
import { isActive, PRIORITIES, watchedBy } from '../../../core/alarms/kinds';
import { rowsOf } from '../../alarms/rows';
import type { AlarmRow } from '../../alarms/rows';
import { useApp, useProject, useStatus, useView } from '../../app';

/** For each channel, the alarm that its symbol shows: as it is now, or by the history as it was where the plots are paused. */
export function useChannelAlarms(axis: string): Map<string, AlarmRow> {
  const { alarms: board, feed, view } = useApp();
  const alarms = useProject(({ project }) => project.alarms);
  const statuses = useStore(board, (state) => state.statuses);
  const history = useStore(board, (state) => state.history);
  const clock = useStatus(({ axes }) => axes[axis]);
  const isPaused = useView(({ ranges }) => axis in ranges);
  /** How many events had happened by then. It changes far more rarely than the time does in a replay. */
  const [happened, setHappened] = useState<number>();
  const originMs = isPaused && clock?.kind === 'clock' ? clock.originMs : undefined;
  useEffect(() => {
    if (originMs === undefined) return undefined;
    const follow = (): void => {
      const atMs = originMs + (rangesNow(view.getState())[axis]?.toS ?? Infinity) * 1000;
      setHappened(history.reduce((count, event) => count + Number(event.atMs <= atMs), 0));
    };
    return feed.subscribe({ intervalMs: 'text', draw: follow });
  }, [feed, view, axis, originMs, history]);

  return useMemo(() => {
    const isPast = originMs !== undefined && happened !== undefined;
    const then = isPast ? statusesAfter(history.toSorted((a, b) => a.atMs - b.atMs).slice(0, happened)) : statuses;
    const rank = ({ state, priority }: AlarmRow): number =>
      PRIORITIES.indexOf(priority) + (isActive(state) ? 0 : PRIORITIES.length);
    const standing = rowsOf(alarms, then).filter(({ state }) => state !== 'normal' && state !== 'shelved');
    // In a map, the last entry for a key wins.
    const leastFirst = standing.toSorted((a, b) => rank(a) - rank(b)).toReversed();
    return new Map(leastFirst.flatMap((row) => watchedBy(row.definition).map((channel) => [channel, row] as const)));
  }, [alarms, statuses, history, originMs, happened]);
}
