import { LIMITS } from '../core/limits';
import type { Project } from '../core/project/project';
import { checkProject } from '../core/project/project';
import type { Database } from './database';

const allOf = (project: string): IDBKeyRange => IDBKeyRange.bound([project, 0], [project, Infinity]);

/** Earlier states of each project, by when they were replaced. */
export class ProjectVersions {
  constructor(private readonly database: Database) {}

  /** The newest first. One that cannot be read is left out, and stays stored. */
  async list(id: string): Promise<{ savedMs: number; project: Project }[]> {
    const { store } = this.database.transaction('versions');
    const [keys, documents] = await Promise.all([store.getAllKeys(allOf(id)), store.getAll(allOf(id))]);
    const versions = keys.flatMap(([, savedMs], i) => {
      try {
        return { savedMs, project: checkProject(documents[i]) };
      } catch {
        return [];
      }
    });
    return versions.toReversed();
  }

  async keep(id: string, project: Project): Promise<void> {
    const { store, done } = this.database.transaction('versions', 'readwrite');
    const keys = await store.getAllKeys(allOf(id));
    const savedMs = Math.max(Date.now(), (keys.at(-1)?.[1] ?? 0) + 1);
    const oldest = keys.slice(0, Math.max(0, keys.length + 1 - LIMITS.projectVersions));
    await Promise.all([store.put(project, [id, savedMs]), ...oldest.map((key) => store.delete(key)), done]);
  }

  /** Its alarm history goes too. */
  async removeAll(id: string): Promise<void> {
    await this.database.delete('versions', allOf(id));
    await this.database.delete('alarmEvents', allOf(id));
  }
}
