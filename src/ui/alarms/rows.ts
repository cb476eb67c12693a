import { useMemo } from 'react';
import { useStore } from 'zustand';
import type { AlarmState, AlarmStatus, Occurrence } from '../../core/alarms/api';
import type { Priority } from '../../core/alarms/kinds';
import { PRIORITIES, priorityOf } from '../../core/alarms/kinds';
import type { Alarm } from '../../core/project/alarm';
import { useApp, useProject } from '../app';
import { localClock, readingFormatter } from '../live/format';

export interface AlarmRow extends AlarmStatus {
  id: string;
  definition: Alarm;
  priority: Priority;
}

export const STATE_NAMES: Record<AlarmState, string> = {
  unacknowledged: 'Unacknowledged',
  returned: 'Over, unacknowledged',
  acknowledged: 'Acknowledged',
  shelved: 'Shelved',
  normal: 'Normal',
};

const RANKS: Record<AlarmState, number> = { unacknowledged: 0, returned: 0, acknowledged: 1, normal: 2, shelved: 3 };

/** Those that wait for someone first, then by priority, then the newest. */
export function rowsOf(alarms: Record<string, Alarm>, statuses: Record<string, AlarmStatus>): AlarmRow[] {
  return Object.entries(alarms)
    .map(([id, definition]): AlarmRow => {
      const status = statuses[id] ?? { state: 'normal', count: 0 };
      return { id, definition, priority: priorityOf(definition), ...status };
    })
    .toSorted(
      (a, b) =>
        RANKS[a.state] - RANKS[b.state] ||
        PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) ||
        (b.raised?.atMs ?? 0) - (a.raised?.atMs ?? 0),
    );
}

export function useAlarmRows(): AlarmRow[] {
  const alarms = useProject(({ project }) => project.alarms);
  const statuses = useStore(useApp().alarms, (board) => board.statuses);
  return useMemo(() => rowsOf(alarms, statuses), [alarms, statuses]);
}

export const valueText = ({ value, unit }: Occurrence): string =>
  value === null ? '' : `${readingFormatter()(value)} ${unit}`.trim();

/** With its date, unless that is today's. */
export function timeText(atMs: number, decimals = 0): string {
  const { date, time } = localClock(atMs, decimals);
  return date === localClock(Date.now(), decimals).date ? time : `${date} ${time}`;
}
