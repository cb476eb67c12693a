import { LIMITS } from '../limits';
import type { AlarmEvent, AlarmState, AlarmStatus, Occurrence } from './api';
import { isActive, needsAcknowledging } from './kinds';

const CHATTER_WINDOW_MS = 60_000;

export type Entry = Omit<AlarmEvent, 'alarm' | 'name' | 'priority' | 'capture'>;

/** One alarm's way through ISA-18.2's states, and what of it is logged. */
export class Annunciator {
  isTouched = false;
  private isOn = false;
  private isAcknowledged = true;
  private shelvedUntilMs: number | undefined;
  private raised: Occurrence | undefined;
  private count = 0;
  private window = { fromMs: -Infinity, raises: 0 };
  private summedMs = -Infinity;
  /** The last change that was not logged. */
  private unlogged: { at: Occurrence; state: AlarmState; raises: number } | undefined;

  constructor(private readonly log: (entry: Entry) => void) {}

  get state(): AlarmState {
    if (this.shelvedUntilMs !== undefined) return 'shelved';
    if (this.isOn) return this.isAcknowledged ? 'acknowledged' : 'unacknowledged';
    return this.isAcknowledged ? 'normal' : 'returned';
  }

  get status(): AlarmStatus {
    const { state, raised, count, shelvedUntilMs } = this;
    return { state, raised, count, shelvedUntilMs };
  }

  restore({ state, raised, count, shelvedUntilMs }: AlarmStatus): void {
    [this.isOn, this.isAcknowledged] = [isActive(state), !needsAcknowledging(state)];
    [this.raised, this.count, this.shelvedUntilMs] = [raised, count, shelvedUntilMs];
  }

  /** The condition has begun or ended. */
  change(isOn: boolean, at: Occurrence): void {
    this.isTouched = true;
    if (isOn) [this.raised, this.count] = [at, this.state === 'normal' ? 1 : this.count + 1];
    this.isOn = isOn;
    if (this.shelvedUntilMs !== undefined) return;
    if (isOn) this.isAcknowledged = false;
    if (Math.abs(at.atMs - this.window.fromMs) >= CHATTER_WINDOW_MS) {
      this.sumUp();
      this.window = { fromMs: at.atMs, raises: 0 };
    }
    if (isOn) this.window.raises++;
    if (this.window.raises <= LIMITS.alarmRaisesPerMinute) this.note(isOn ? 'raised' : 'returned', at);
    else this.unlogged = { at, state: this.state, raises: (this.unlogged?.raises ?? 0) + Number(isOn) };
  }

  acknowledge(nowMs: number): void {
    if (!needsAcknowledging(this.state)) return;
    this.isAcknowledged = true;
    this.noteAction('acknowledged', nowMs);
  }

  shelve(nowMs: number, untilMs: number): void {
    [this.shelvedUntilMs, this.isAcknowledged] = [untilMs, true];
    this.noteAction('shelved', nowMs);
  }

  /** An alarm that is still on is announced afresh. */
  unshelve(nowMs: number): void {
    if (this.shelvedUntilMs === undefined) return;
    [this.shelvedUntilMs, this.isAcknowledged, this.count] = [undefined, !this.isOn, Number(this.isOn)];
    this.noteAction('unshelved', nowMs);
  }

  tick(nowMs: number): void {
    if (nowMs >= (this.shelvedUntilMs ?? Infinity)) this.unshelve(nowMs);
    if (nowMs - this.window.fromMs >= CHATTER_WINDOW_MS && this.isSumDue(nowMs)) this.sumUp();
  }

  /** A device's clock may be far behind, and its chatter must still not be summed up at every tick. */
  private isSumDue(nowMs: number): boolean {
    if (!this.unlogged || nowMs - this.summedMs < CHATTER_WINDOW_MS) return false;
    this.summedMs = nowMs;
    return true;
  }

  private sumUp(): void {
    if (!this.unlogged) return;
    const { at, state, raises } = this.unlogged;
    this.log({ ...at, kind: raises > 0 ? 'chattered' : 'returned', state, ...(raises > 0 && { count: raises }) });
    this.unlogged = undefined;
  }

  private noteAction(kind: Entry['kind'], atMs: number): void {
    this.isTouched = true;
    this.sumUp();
    this.note(kind, { atMs, value: null, unit: '' });
  }

  private note(kind: Entry['kind'], at: Occurrence): void {
    this.log({ ...at, kind, state: this.state, ...(kind === 'shelved' && { shelvedUntilMs: this.shelvedUntilMs }) });
  }
}
