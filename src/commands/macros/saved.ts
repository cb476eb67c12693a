import type { Macro } from '../../core/project/macro';
import type { Context } from '../command';
import { installedPacks, itemsIn } from '../packs/installed';

export type SavedMacro = Macro & { pack?: string; description?: string | undefined };

/** The project's macros by their ids, and those of packs as pack/name, which no project's id can be. */
export async function savedMacros({ project, extensions }: Context): Promise<Record<string, SavedMacro>> {
  const fromPacks = itemsIn(await installedPacks(extensions), 'macros');
  return {
    ...project.history.project.macros,
    ...Object.fromEntries(fromPacks.map(({ id, pack, item }) => [id, { ...item, pack }])),
  };
}
