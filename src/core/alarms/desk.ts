import type { Channel } from '../engine/catalog';
import type { SampleStore } from '../engine/sampleStore';
import { isSame } from '../isSame';
import { LIMITS } from '../limits';
import type { Project } from '../project/project';
import { unknownName } from '../text';
import type { AlarmApi, AlarmEvent, AlarmNews, AlarmStatus } from './api';
import type { Post } from './watch';
import { Watch } from './watch';

/** All of a project's alarms, in the engine. */
export class AlarmDesk implements AlarmApi {
  private watches = new Map<string, Watch>();
  /** Removed alarms, kept so that undo brings their state back. */
  private readonly retired = new Map<string, Watch>();
  /** Each channel is looked up once in a check, because looking advances a computed one. */
  private readonly channels = new Map<string, Channel | undefined>();
  private readonly post: Post;
  private config: Partial<Pick<Project, 'alarms' | 'variables'>> = {};
  private audience: { project: string; listener: (news: AlarmNews) => Promise<void> } | undefined;
  private events: AlarmEvent[] = [];
  private told: unknown;
  private telling: Promise<void> | undefined;

  constructor(
    store: SampleStore,
    means: { originMs: number },
    private readonly nowS: () => number,
  ) {
    this.post = {
      source: (id) => store.sources.get(id),
      channel: (id) => {
        if (!this.channels.has(id)) this.channels.set(id, store.find(id)?.channel);
        return this.channels.get(id);
      },
      wallMs: (timeS) => means.originMs + timeS * 1000,
      log: (event) => {
        // The page keeps no more than this either.
        if (this.events.push(event) > 2 * LIMITS.alarmEvents) this.events = this.events.slice(-LIMITS.alarmEvents);
      },
    };
  }

  /** Judges the samples that have come. To be called a few times a second, and before any are thrown away. */
  check(): void {
    this.channels.clear();
    const nowS = this.nowS();
    for (const watch of this.watches.values()) watch.check(nowS);
    if (!this.telling) void this.tell();
  }

  /** `apply` gives the rest of the engine the same configuration. Samples that came before it are judged by the old one. */
  configure(config: AlarmDesk['config'], apply: () => void): void {
    this.check();
    for (const watch of this.watches.values()) watch.forgetMissed();
    apply();
    this.config = config;
    this.define();
  }

  async open(project: string, listener: (news: AlarmNews) => Promise<void>): Promise<void> {
    // The last events of the project before are still its own.
    if (this.audience) void this.send();
    this.audience = { project, listener };
    this.told = undefined;
    this.watches.clear();
    this.retired.clear();
    this.define();
  }

  async restore(project: string, statuses: Record<string, AlarmStatus>): Promise<void> {
    if (project !== this.audience?.project) return;
    for (const [id, status] of Object.entries(statuses)) this.watches.get(id)?.restore(status);
    await this.refresh();
  }

  async refresh(): Promise<void> {
    this.check();
    await this.telling;
    await (this.telling ?? this.tell());
  }

  /** Samples that have not been judged yet are left for later, so that nothing unseen is acknowledged. */
  async acknowledge(ids: string[]): Promise<void> {
    const watches = ids.map((id) => this.watch(id));
    for (const { annunciator } of watches) annunciator.acknowledge(this.post.wallMs(this.nowS()));
    await this.refresh();
  }

  async shelve(id: string, durationS: number): Promise<void> {
    const { annunciator } = this.watch(id);
    this.check();
    const nowMs = this.post.wallMs(this.nowS());
    if (durationS > 0) annunciator.shelve(nowMs, nowMs + durationS * 1000);
    else annunciator.unshelve(nowMs);
    await this.refresh();
  }

  private watch(id: string): Watch {
    const watch = this.watches.get(id);
    if (!watch) throw unknownName('alarm', id, [...this.watches.keys()]);
    return watch;
  }

  private define(): void {
    const { alarms = {}, variables = {} } = this.config;
    const { watches: before, retired } = this;
    this.channels.clear();
    this.watches = new Map(
      Object.entries(alarms).map(([id, definition]) => {
        const returning = isSame(retired.get(id)?.definition, definition) ? retired.get(id) : undefined;
        const watch = before.get(id) ?? returning ?? new Watch(id, definition, this.post);
        retired.delete(id);
        watch.define(definition, variables, this.nowS());
        return [id, watch];
      }),
    );
    for (const [id, watch] of before) {
      if (this.watches.has(id)) continue;
      watch.retire();
      retired.set(id, watch);
    }
    for (const id of [...retired.keys()].slice(0, -LIMITS.alarms)) retired.delete(id);
    this.check();
  }

  /** One message is on its way at a time, so a busy page is never flooded. */
  private tell(): Promise<void> | undefined {
    return (this.telling = this.send()?.finally(() => (this.telling = undefined)));
  }

  private send(): Promise<void> | undefined {
    const { audience, events } = this;
    if (!audience) return undefined;
    const statuses = Object.fromEntries(Array.from(this.watches, ([id, { status }]) => [id, status]));
    if (events.length === 0 && isSame(statuses, this.told)) return undefined;
    [this.told, this.events] = [statuses, []];
    return audience.listener({ project: audience.project, statuses, events });
  }
}
