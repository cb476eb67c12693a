import { createStore } from 'zustand/vanilla';
import type { ProjectService, StoredItem } from '../commands/services';
import type { EngineApi } from '../core/engine/api';
import type { History } from '../core/project/history';
import { startHistory } from '../core/project/history';
import type { Project } from '../core/project/project';
import { newProject } from '../core/project/project';
import type { SerialLinkConfig } from '../core/project/source';
import type { Shelf } from '../storage/shelf';

/** The open project. The engine, the saved copy and the remembered port settings all follow it. */
export class ProjectSession implements ProjectService {
  readonly store = createStore<History>(() => startHistory(newProject()));

  constructor(
    private readonly shelf: Shelf<Project>,
    private readonly engine: EngineApi,
    private readonly rememberLink: (link: SerialLinkConfig) => Promise<void>,
  ) {}

  get history(): History {
    return this.store.getState();
  }

  async advance(history: History): Promise<void> {
    const before = this.history.project;
    if (history === this.history) return;
    const { project } = history;
    const links = Object.entries(project.sources).flatMap(([id, { link }]) =>
      link.kind === 'serial' && link !== before.sources[id]?.link ? link : [],
    );
    // If the disk is full, the failed save says so. Settings that are not remembered need no second message.
    await Promise.all([
      this.show(history),
      this.shelf.save(project.name, project),
      Promise.allSettled(links.map(this.rememberLink)),
    ]);
  }

  async reopen(): Promise<void> {
    await this.show(startHistory((await this.shelf.reopen()) ?? newProject()));
  }

  list(): Promise<StoredItem[]> {
    return this.shelf.list();
  }

  async create(): Promise<void> {
    await this.shelf.startNew();
    await this.show(startHistory(newProject()));
  }

  async open(id: string): Promise<void> {
    await this.show(startHistory(await this.shelf.open(id)));
  }

  async remove(id: string): Promise<void> {
    if (id === this.shelf.openId) throw new Error('That project is open. Open another one first.');
    await this.shelf.remove(id);
  }

  private show(history: History): Promise<void> {
    const { sources, channels, computed } = history.project;
    // The engine hears first, so that whatever the interface asks in response finds it up to date.
    const configured = this.engine.configure({ sources, channels, computed });
    this.store.setState(history, true);
    return configured;
  }
}
