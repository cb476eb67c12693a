import type { AlarmApi, AlarmEvent, AlarmStatus } from '../../core/alarms/api';

/** The open project's alarms, as the engine last told of them. */
export interface AlarmBoard {
  statuses: Record<string, AlarmStatus>;
  /** Oldest first. */
  history: AlarmEvent[];
  /** The alarms that have been raised since the page was opened, and still wait to be acknowledged. */
  calling: string[];
  /** The events of the latest news. */
  fresh: AlarmEvent[];
}

export interface AlarmService extends Pick<AlarmApi, 'acknowledge' | 'shelve'> {
  /** With every sample so far judged. */
  current(): Promise<AlarmBoard>;
}
