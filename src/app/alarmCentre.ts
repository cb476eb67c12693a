import type { StoreApi } from 'zustand/vanilla';
import { createStore } from 'zustand/vanilla';
import type { AlarmBoard, AlarmService } from '../commands/services/alarmService';
import type { AlarmApi, AlarmEvent, AlarmNews } from '../core/alarms/api';
import { comingsAndGoings, statusesAfter } from '../core/alarms/history';
import { needsAcknowledging } from '../core/alarms/kinds';
import { LIMITS } from '../core/limits';
import type { History } from '../core/project/history';
import type { Warn } from '../core/storageFailure';
import { saveFailure } from '../core/storageFailure';
import { messageOf } from '../core/text';
import { Turns } from '../core/turns';
import type { AlarmLog } from '../storage/alarmLog';

const emptyBoard = (): AlarmBoard => ({ statuses: {}, history: [], calling: [], fresh: [] });

/** The page's side of alarms: it hears the engine's news, and keeps the open project's history. */
export class AlarmCentre implements AlarmService {
  readonly store = createStore(emptyBoard);
  private projectId: string | undefined;
  /** The engine is not started for a project that has no alarms. */
  private isListening = false;
  private loaded: Promise<unknown> = Promise.resolve();
  private readonly unsaved: { project: string; events: AlarmEvent[] }[] = [];
  private readonly saves = new Turns();

  constructor(
    private readonly engine: AlarmApi,
    private readonly log: AlarmLog,
    private readonly session: { store: StoreApi<History>; id: string },
    private readonly warn: Warn,
  ) {
    this.follow();
    session.store.subscribe(() => this.follow());
  }

  async current(): Promise<AlarmBoard> {
    await this.loaded;
    if (this.isListening) await this.engine.refresh();
    return this.store.getState();
  }

  acknowledge(ids: string[]): Promise<void> {
    return this.engine.acknowledge(ids);
  }

  shelve(id: string, durationS: number): Promise<void> {
    return this.engine.shelve(id, durationS);
  }

  private follow(): void {
    const { id, store } = this.session;
    const isAnother = id !== this.projectId;
    const hasAlarms = Object.keys(store.getState().project.alarms).length > 0;
    if ((isAnother && this.isListening) || (hasAlarms && !this.isListening)) {
      this.isListening = true;
      void this.engine.open(id, (news) => this.hear(news));
    }
    if (!isAnother) return;
    this.projectId = id;
    this.store.setState(emptyBoard());
    this.loaded = this.load(id, hasAlarms).catch((error: unknown) =>
      this.warn(`The alarm history could not be read. ${messageOf(error)}`),
    );
  }

  private async load(id: string, hasAlarms: boolean): Promise<void> {
    const stored = await this.log.read(id);
    if (id !== this.projectId) return;
    this.store.setState(({ history }) => ({ history: [...stored, ...history] }));
    if (hasAlarms) await this.engine.restore(id, statusesAfter(stored));
  }

  private async hear({ project, statuses, events }: AlarmNews): Promise<void> {
    if (project === this.projectId) {
      const { history, calling, statuses: before } = this.store.getState();
      // The engine cannot tell a removal from a change of project.
      if (project === this.session.id) events.unshift(...comingsAndGoings(history, before, statuses));
      const announced = new Set(events.flatMap(({ alarm, state }) => (state === 'unacknowledged' ? alarm : [])));
      // A chattering alarm is raised again without an event.
      const isRaisedAgain = (id: string): boolean =>
        before[id]?.raised !== undefined && before[id].raised.atMs !== statuses[id]!.raised?.atMs;
      this.store.setState({
        statuses,
        fresh: events,
        history: events.length > 0 ? [...history, ...events].slice(-LIMITS.alarmEvents) : history,
        calling: Object.keys(statuses).filter(
          (id) =>
            needsAcknowledging(statuses[id]!.state) && (announced.has(id) || isRaisedAgain(id) || calling.includes(id)),
        ),
      });
    }
    if (events.length === 0) return;
    if (this.unsaved.length < LIMITS.alarmEvents) this.unsaved.push({ project, events });
    await this.save();
  }

  private readonly save = (): Promise<void> =>
    this.saves
      .take(async () => {
        for (let next; (next = this.unsaved[0]); this.unsaved.shift()) await this.log.add(next.project, next.events);
      })
      .catch((error: unknown) => this.warn(saveFailure('The alarm history', error), this.save));
}
