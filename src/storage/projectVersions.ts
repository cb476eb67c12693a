import { LIMITS } from '../core/limits';
import type { Project } from '../core/project/project';
import type { Database } from './database';
import { allOf } from './keyRanges';

/** Gives each picture other bytes. A stored version may be of any format, or damaged. */
function withPictures(version: unknown, bytesOf: (id: string, base64: string) => string): Partial<Project> {
  const document = version as Partial<Project> | undefined;
  if (!document?.images) return { ...document };
  const all = Object.entries(document.images).map(([id, each]) => [id, { ...each, base64: bytesOf(id, each?.base64) }]);
  return { ...document, images: Object.fromEntries(all) };
}

/**
 * Earlier states of each project, by when they were replaced. A picture that the next version has too is stored without
 * its bytes, so the oldest can go at any time.
 */
export class ProjectVersions {
  constructor(private readonly database: Database) {}

  /** The newest first. One that cannot be read is left out, and stays stored. */
  async list(id: string): Promise<{ savedMs: number; project: Project }[]> {
    const { checkProject } = await import('../core/project/projectSchema');
    const versions = [];
    let next: Partial<Project> = {};
    // One at a time, so that checking them all does not block the page.
    const { store } = this.database.transaction('versions');
    for await (const { key, value } of store.iterate(allOf(id), 'prev')) {
      next = withPictures(value, (image, base64) => base64 || (next.images?.[image]?.base64 ?? ''));
      try {
        versions.push({ savedMs: key[1], project: checkProject(next) });
      } catch {
        continue;
      }
    }
    return versions;
  }

  async keep(id: string, project: Project): Promise<void> {
    const { store, done } = this.database.transaction('versions', 'readwrite');
    const keys = await store.getAllKeys(allOf(id));
    const savedMs = Math.max(Date.now(), (keys.at(-1)?.[1] ?? 0) + 1);
    const last = keys.at(-1);
    if (last && Object.keys(project.images).length > 0) {
      const lean = withPictures(await store.get(last), (image, base64) =>
        base64 === project.images[image]?.base64 ? '' : base64,
      );
      await store.put(lean, last);
    }
    const oldest = keys.slice(0, Math.max(0, keys.length + 1 - LIMITS.projectVersions));
    await Promise.all([store.put(project, [id, savedMs]), ...oldest.map((key) => store.delete(key)), done]);
  }

  /** Its alarm history goes too. */
  async removeAll(id: string): Promise<void> {
    await this.database.delete('versions', allOf(id));
    await this.database.delete('alarmEvents', allOf(id));
  }
}
