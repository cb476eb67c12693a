import { replaceEqualDeep } from '@tanstack/react-query';
import type { StoreApi } from 'zustand';
import { createStore } from 'zustand';
import type { ChannelInfo, EngineApi, Snapshot } from '../../core/engine/api';
import { widgetsOf } from '../../core/project/autoDashboard';
import type { History } from '../../core/project/history';
import type { Widget } from '../../core/project/widget';
import { awaitedChannels } from './awaitedChannels';

export type ChannelLabel = Pick<ChannelInfo, 'id' | 'source' | 'name' | 'unit' | 'color' | 'input' | 'problem'> & {
  /** An imported channel has none until its first data. */
  axis?: ChannelInfo['axis'];
  /** The name, with the source's in front if another source has it too. */
  title: string;
};

export interface Status extends Snapshot {
  /** These two keep their identity while samples arrive, so that React has nothing to do. */
  labels: Record<string, ChannelLabel>;
  widgets: Record<string, Widget>;
}

const INTERVAL_MS = 250;

/** The engine's slow-changing state, for React: sources, channels, and the dashboard that follows from them. */
export class StatusMonitor {
  readonly store = createStore<Status>(() => ({
    axes: {},
    disk: undefined,
    sources: [],
    channels: [],
    labels: {},
    widgets: {},
  }));

  constructor(
    private readonly engine: Pick<EngineApi, 'snapshot'>,
    private readonly project: StoreApi<History>,
  ) {}

  async start(): Promise<void> {
    await this.refresh();
    this.project.subscribe(() => this.publish(this.store.getState()));
    const poll = (): void => void setTimeout(() => void this.refresh().then(poll), INTERVAL_MS);
    poll();
  }

  async refresh(): Promise<void> {
    this.publish(await this.engine.snapshot());
  }

  private publish({ axes, disk, sources, channels }: Snapshot): void {
    const { project } = this.project.getState();
    const sourcesOfName = Map.groupBy(channels, ({ name }) => name);
    const labels: Status['labels'] = Object.fromEntries(
      channels.map(({ id, source, name, unit, color, input, axis, problem }) => {
        const isShared = sourcesOfName.get(name)!.some((other) => other.source !== source);
        const title = isShared ? `${project.sources[source]?.name ?? source}: ${name}` : name;
        return [id, { id, source, name, title, unit, color, input, axis, problem }];
      }),
    );
    for (const label of awaitedChannels(project)) labels[label.id] ??= label;
    const widgets = widgetsOf(project, channels);
    this.store.setState(
      replaceEqualDeep(this.store.getState(), { axes, disk, sources, channels, labels, widgets }),
      true,
    );
  }
}
