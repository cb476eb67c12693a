import type { Priority } from './kinds';

/** ISA-18.2's states. `returned` is back to normal, but not yet acknowledged. */
export type AlarmState = 'normal' | 'unacknowledged' | 'acknowledged' | 'returned' | 'shelved';

/** A sample that raised or ended an alarm. Its value is a rate for a rate alarm, and null where no one number applies. */
export interface Occurrence {
  /** Since 1970, as the time axis labels it. */
  atMs: number;
  value: number | null;
  unit: string;
}

export interface AlarmStatus {
  state: AlarmState;
  /** The latest time that it was raised. */
  raised?: Occurrence | undefined;
  /** How often it has been raised since it was last normal. */
  count: number;
  shelvedUntilMs?: number | undefined;
  /** Why it cannot watch now. */
  problem?: string | undefined;
}

export interface AlarmEvent extends Occurrence {
  alarm: string;
  name: string;
  priority: Priority;
  /** `chattered` stands for `count` raises that came too fast to be logged singly. */
  kind: 'raised' | 'returned' | 'acknowledged' | 'shelved' | 'unshelved' | 'chattered' | 'removed' | 'restored';
  /** The state that it led to. */
  state: AlarmState;
  count?: number;
  shelvedUntilMs?: number | undefined;
  /** The capture that has its samples. */
  capture?: string | undefined;
}

export interface AlarmNews {
  project: string;
  statuses: Record<string, AlarmStatus>;
  /** Since the last news, oldest first. */
  events: AlarmEvent[];
}

/** The engine's alarms, as the page sees them. Their definitions come with the rest of the configuration. */
export interface AlarmApi {
  /** Starts afresh for a project. News is pushed, one at a time, because a hidden page's timers barely run. */
  open(project: string, listener: (news: AlarmNews) => Promise<void>): Promise<void>;
  /** Takes up states from before a reload, for the alarms to which nothing has happened since. */
  restore(project: string, statuses: Record<string, AlarmStatus>): Promise<void>;
  /** These three resolve once the listener has heard the outcome. */
  refresh(): Promise<void>;
  acknowledge(ids: string[]): Promise<void>;
  /** A duration of 0 takes it off the shelf. */
  shelve(id: string, durationS: number): Promise<void>;
}
