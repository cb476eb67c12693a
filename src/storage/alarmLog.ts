import type { AlarmEvent } from '../core/alarms/api';
import { LIMITS } from '../core/limits';
import type { Database } from './database';
import { allOf } from './keyRanges';

/** Each project's alarm history, in the order in which it was logged. */
export class AlarmLog {
  constructor(private readonly database: Database) {}

  async read(project: string): Promise<AlarmEvent[]> {
    return (await this.database.getAll('alarmEvents', allOf(project))) as AlarmEvent[];
  }

  async add(project: string, events: AlarmEvent[]): Promise<void> {
    const { store, done } = this.database.transaction('alarmEvents', 'readwrite');
    const write = async (): Promise<void> => {
      const [last, count] = await Promise.all([
        store.openKeyCursor(allOf(project), 'prev'),
        store.count(allOf(project)),
      ]);
      // The keys go on from the last one, whatever the computer's clock has done since.
      const [, lastMs = 0, order = 0] = last?.key ?? [];
      const atMs = Math.max(Date.now(), lastMs);
      await Promise.all(events.map((event, i) => store.put(event, [project, atMs, order + 1 + i])));
      const excess = count + events.length - LIMITS.alarmEvents;
      if (excess <= 0) return;
      const oldest = await store.getAllKeys(allOf(project), excess);
      await store.delete(IDBKeyRange.bound(oldest[0], oldest.at(-1)));
    };
    await Promise.all([write(), done]);
  }
}
