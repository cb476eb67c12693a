import { uniqueName } from '../../core/text';
import type { ExtensionService } from '../services/extensionService';
import type { TemplateService } from '../services/templateService';

/** With the brackets and a number, they stay within the 80 characters of a name. */
const CHARACTERS = { template: 44, pack: 28 };

/** The user's templates, and after them those of packs, as "Pump (Acme kit)". Those can be used but not changed. */
export function withPackTemplates(own: TemplateService, extensions: ExtensionService): TemplateService {
  async function fromPacks(): Promise<Map<string, unknown>> {
    const { installedPacks, itemsIn } = await import('./installed');
    const [names, found] = [await own.names(), new Map<string, unknown>()];
    for (const { pack, item } of itemsIn(await installedPacks(extensions), 'templates')) {
      const marked = `${item.name.slice(0, CHARACTERS.template)} (${pack.slice(0, CHARACTERS.pack)})`;
      found.set(
        uniqueName(marked, (name) => names.includes(name) || found.has(name)),
        item,
      );
    }
    return found;
  }
  async function refusePacks(name = ''): Promise<void> {
    if ((await fromPacks()).has(name))
      throw new Error(`"${name}" belongs to a pack, and goes with it. To change it, export it and import the copy.`);
  }
  return {
    names: async () => [...(await own.names()), ...(await fromPacks()).keys()],
    read: async (name) => (await own.read(name)) ?? (await fromPacks()).get(name),
    put: (template, supersedes) => refusePacks(supersedes).then(() => own.put(template, supersedes)),
    remove: (name) => refusePacks(name).then(() => own.remove(name)),
  };
}
