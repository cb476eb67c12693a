import type { StoredItem } from '../commands/services';
import type { Project } from '../core/project/project';
import type { Warn } from '../core/storageFailure';
import { saveFailure } from '../core/storageFailure';
import { messageOf } from '../core/text';
import type { Database } from './database';

/** Saved projects, one of which this tab has open. It never overwrites what another tab saved. */
export class Shelf {
  private opened = { id: crypto.randomUUID() as string, revision: 0, isCopy: false };
  private writing: Promise<void> = Promise.resolve();
  private unsaved: { title: string; content: Project } | undefined;

  constructor(
    private readonly database: Database,
    private readonly warn: Warn,
  ) {}

  get openId(): string {
    return this.opened.id;
  }

  /** The newest first. */
  async list(): Promise<StoredItem[]> {
    const entries = (await this.database.getAll('projects')).toSorted((a, b) => b.savedMs - a.savedMs);
    return entries.map(({ id, title, savedMs }) => ({ id, title, savedMs, isOpen: id === this.openId }));
  }

  /** Opens what was open last. If that cannot be read it stays stored as it is, and a new one is begun. */
  async reopen(): Promise<Project | undefined> {
    const id = await this.database.get('settings', 'projects');
    if (typeof id !== 'string' || !(await this.database.getKey('projects', id))) return undefined;
    return this.open(id).catch((error: unknown) => void this.warn(messageOf(error)));
  }

  async open(id: string): Promise<Project> {
    await this.leave();
    const { content, revision } = await this.read(id);
    await this.turnTo(id, revision);
    return content;
  }

  async read(id: string): Promise<{ content: Project; revision: number }> {
    await this.writing;
    const transaction = this.database.transaction(['projects', 'contents']);
    const [entry, stored] = await Promise.all([
      transaction.objectStore('projects').get(id),
      transaction.objectStore('contents').get(id),
    ]);
    if (!entry) throw new Error('That project is no longer stored.');
    const { checkProject } = await import('../core/project/projectSchema');
    try {
      return { content: checkProject(stored), revision: entry.revision };
    } catch (cause) {
      throw new Error(`The project "${entry.title}" could not be opened, and is kept as it was. ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  /** Saves one that this tab does not have open. `revision` is the one that was read, or 0 for a new one. */
  async put(id: string, revision: number, title: string, content: Project): Promise<void> {
    const transaction = this.database.transaction(['projects', 'contents'], 'readwrite');
    if (((await transaction.objectStore('projects').get(id))?.revision ?? 0) !== revision)
      throw new Error(`Another tab has just changed that project. Try again.`);
    await Promise.all([
      transaction.objectStore('projects').put({ id, title, savedMs: Date.now(), revision: revision + 1 }, id),
      transaction.objectStore('contents').put(content, id),
      transaction.done,
    ]);
  }

  async startNew(): Promise<void> {
    await this.leave();
    await this.turnTo(crypto.randomUUID(), 0);
  }

  /** Saves at once, or straight after the save in progress. A failure is reported, not thrown: the work is still on screen. */
  save(title: string, content: Project): Promise<void> {
    this.unsaved = { title, content };
    return this.catchUp();
  }

  async remove(id: string): Promise<void> {
    const transaction = this.database.transaction(['projects', 'contents'], 'readwrite');
    if (await transaction.objectStore('projects').getKey(id)) {
      await Promise.all([
        transaction.objectStore('projects').delete(id),
        transaction.objectStore('contents').delete(id),
      ]);
    }
    await transaction.done;
  }

  private readonly catchUp = (): Promise<void> =>
    (this.writing = this.writing
      .then(() => this.writeUnsaved())
      .catch((error: unknown) => this.warn(saveFailure('The project', error), this.catchUp)));

  private async leave(): Promise<void> {
    // An edit may come while a save is under way.
    for (let tries = 0; tries < 2 && this.unsaved; tries++) await this.catchUp();
    if (this.unsaved)
      throw new Error('The open project is not saved yet, so it stays open. Free some disk space first.');
  }

  private async turnTo(id: string, revision: number): Promise<void> {
    // On a full disk, the next save says which project is open.
    await this.database.put('settings', id, 'projects').catch(() => undefined);
    await this.writing;
    this.opened = { id, revision, isCopy: false };
  }

  private async writeUnsaved(): Promise<void> {
    const { unsaved } = this;
    if (!unsaved) return;
    const transaction = this.database.transaction(['projects', 'contents', 'settings'], 'readwrite');
    const stored = await transaction.objectStore('projects').get(this.opened.id);
    const isStale = stored !== undefined && stored.revision !== this.opened.revision;
    const next = isStale
      ? { id: crypto.randomUUID(), revision: 1, isCopy: true }
      : { ...this.opened, revision: this.opened.revision + 1 };
    const title = next.isCopy ? `${unsaved.title} (copy)` : unsaved.title;
    await Promise.all([
      transaction
        .objectStore('projects')
        .put({ id: next.id, title, savedMs: Date.now(), revision: next.revision }, next.id),
      transaction.objectStore('contents').put(unsaved.content, next.id),
      transaction.objectStore('settings').put(next.id, 'projects'),
      transaction.done,
    ]);
    this.opened = next;
    if (this.unsaved === unsaved) this.unsaved = undefined;
    if (isStale)
      this.warn(`Another tab changed this project, so this tab's version is saved apart, and listed as "${title}".`);
  }
}
