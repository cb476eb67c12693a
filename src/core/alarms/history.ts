import { quoted } from '../export/formulaGuard';
import type { AlarmEvent, AlarmStatus } from './api';

/** Where each alarm stood after these events, which are oldest first. */
export function statusesAfter(events: AlarmEvent[]): Record<string, AlarmStatus> {
  const statuses: Record<string, AlarmStatus> = {};
  for (const { alarm, kind, state, atMs, value, unit, count = 1, shelvedUntilMs } of events) {
    const before = statuses[alarm];
    const earlier = before && before.state !== 'normal' ? before.count : 0;
    statuses[alarm] = {
      state,
      raised: kind === 'raised' ? { atMs, value, unit } : before?.raised,
      count: earlier + (kind === 'raised' || kind === 'chattered' ? count : 0),
      shelvedUntilMs,
    };
  }
  return statuses;
}

/** Events for alarms that were removed while not normal, or that undo has brought back so. */
export function comingsAndGoings(
  history: AlarmEvent[],
  before: Record<string, AlarmStatus>,
  after: Record<string, AlarmStatus>,
): AlarmEvent[] {
  return Object.entries({ ...before, ...after }).flatMap(([id, { state, shelvedUntilMs }]): AlarmEvent[] => {
    if (state === 'normal' || id in before === id in after) return [];
    const last = history.findLast(({ alarm }) => alarm === id);
    if (!last || (id in after && last.kind !== 'removed')) return [];
    const { alarm, name, priority, capture } = last;
    const event = { alarm, name, priority, capture, atMs: Date.now(), value: null, unit: '' };
    return [
      id in after
        ? { ...event, kind: 'restored', state, shelvedUntilMs }
        : { ...event, kind: 'removed', state: 'normal' },
    ];
  });
}

/** Empty past the end of the calendar, where a faulty device clock can put a sample. */
const dateOf = (atMs: number): string => new Date(Math.round(atMs)).toJSON() || '';

export function historyCsv(events: AlarmEvent[]): string {
  const rows = events.map(({ atMs, alarm, name, priority, kind, state, value, unit, count }) =>
    [dateOf(atMs), quoted(alarm), quoted(name), priority, kind, state, value, quoted(unit), count].join(','),
  );
  return `\ufeff${['Time (UTC),Id,Alarm,Priority,Event,State,Value,Unit,Count', ...rows, ''].join('\r\n')}`;
}
