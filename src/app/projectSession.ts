import { createStore } from 'zustand/vanilla';
import type { ProjectService, StoredItem } from '../commands/services';
import type { EngineApi } from '../core/engine/api';
import { isSame } from '../core/isSame';
import type { History } from '../core/project/history';
import { startHistory } from '../core/project/history';
import type { Project } from '../core/project/project';
import { newProject } from '../core/project/project';
import type { SerialLinkConfig } from '../core/project/source';
import type { ProjectVersions } from '../storage/projectVersions';
import type { Shelf } from '../storage/shelf';

/** Edits closer together than this are one version. */
const VERSION_INTERVAL_MS = 5 * 60_000;

/** The open project. The engine, the saved copy and the remembered port settings all follow it. */
export class ProjectSession implements ProjectService {
  readonly store = createStore<History>(() => startHistory(newProject()));
  private versionKeptMs = -Infinity;

  constructor(
    private readonly shelf: Shelf,
    private readonly earlier: ProjectVersions,
    private readonly engine: EngineApi,
    private readonly rememberLink: (link: SerialLinkConfig) => Promise<void>,
  ) {}

  get id(): string {
    return this.shelf.openId;
  }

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
    // If the disk is full, the failed save says so. Versions and settings that are not kept need no second message.
    const isVersionDue = Date.now() - this.versionKeptMs > VERSION_INTERVAL_MS && !isSame(before, newProject());
    await Promise.all([
      Promise.allSettled([isVersionDue ? this.keepVersion() : undefined, ...links.map(this.rememberLink)]),
      this.show(history),
      this.shelf.save(project.name, project),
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
    this.versionKeptMs = -Infinity;
    await this.show(startHistory(newProject()));
  }

  async open(id: string): Promise<void> {
    const project = await this.shelf.open(id);
    this.versionKeptMs = -Infinity;
    await this.show(startHistory(project));
  }

  async remove(id: string): Promise<void> {
    if (id === this.shelf.openId) throw new Error('That project is open. Open another one first.');
    await this.shelf.remove(id);
    await this.earlier.removeAll(id);
  }

  async read(id = this.shelf.openId): Promise<Project> {
    const { withoutUnusedImages } = await import('../core/project/image');
    return withoutUnusedImages(id === this.shelf.openId ? this.history.project : (await this.shelf.read(id)).content);
  }

  async add(project: Project): Promise<string> {
    const id = crypto.randomUUID();
    await this.shelf.put(id, 0, project.name, project);
    return id;
  }

  async renameSaved(id: string, name: string): Promise<void> {
    if (id === this.shelf.openId) throw new Error('That project is open. Use project.rename.');
    const { content, revision } = await this.shelf.read(id);
    await this.shelf.put(id, revision, name, { ...content, name });
  }

  versions(): Promise<{ savedMs: number; project: Project }[]> {
    return this.earlier.list(this.shelf.openId);
  }

  keepVersion(): Promise<void> {
    this.versionKeptMs = Date.now();
    return this.earlier.keep(this.shelf.openId, this.history.project);
  }

  private show(history: History): Promise<void> {
    const { sources, channels, computed, variables, alarms, senders } = history.project;
    // The engine hears first, so that whatever the interface asks in response finds it up to date.
    const configured = this.engine.configure({ sources, channels, computed, variables, alarms, senders });
    this.store.setState(history, true);
    return configured;
  }
}
