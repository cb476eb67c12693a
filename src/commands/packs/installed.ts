// A pack is one record, and nothing of it is copied elsewhere. So an update or a removal leaves nothing behind.
import * as z from 'zod';
import type { Pack, PackItem, Part } from '../../core/extensions/pack';
import { checkPack } from '../../core/extensions/pack';
import { keyOf, numbered } from '../../core/extensions/skill';
import { LIMITS } from '../../core/limits';
import { messageOf, unknownName } from '../../core/text';
import type { ExtensionService } from '../services/extensionService';

export interface InstalledPack {
  id: string;
  pack: Pack;
  /** The names of its skills that the user has switched off. */
  skillsOff: string[];
}

/** One that cannot be read, such as a newer Sonde's, is left as it is. */
type Stored = InstalledPack | { id: string; problem: string };

const packRecord = z.object({ pack: z.unknown(), skillsOff: z.array(z.string()) });

export const itemId = (packId: string, { name }: { name: string }): string => `${packId}/${keyOf(name)}`;

export async function storedPacks(extensions: ExtensionService): Promise<Stored[]> {
  return Array.from(await extensions.read('packs'), ([id, value]) => {
    try {
      const { pack, skillsOff } = packRecord.parse(value);
      return { id, pack: checkPack(pack), skillsOff };
    } catch (error) {
      return { id, problem: messageOf(error) };
    }
  });
}

export const installedPacks = async (extensions: ExtensionService): Promise<InstalledPack[]> =>
  (await storedPacks(extensions)).filter((stored) => 'pack' in stored);

export function packNamed<Each extends Stored>(packs: Each[], wanted: string): Each {
  const ids = packs.map(({ id }) => id);
  const found = packs[ids.indexOf(keyOf(wanted))];
  if (!found) throw unknownName('pack', wanted, ids);
  return found;
}

/** One part of every pack, each item with an id that no other has. */
export const itemsIn = <Of extends Part>(
  packs: InstalledPack[],
  part: Of,
): { id: string; pack: string; item: PackItem<Of> }[] =>
  packs.flatMap(({ id, pack }) => pack[part].map((item) => ({ id: itemId(id, item), pack: pack.name, item })));

export async function installPack(
  extensions: ExtensionService,
  given: Pack,
  ifInstalled: 'update' | 'keep both' | undefined,
): Promise<{ id: string }> {
  const stored = await storedPacks(extensions);
  const withId = (id: string): Stored | undefined => stored.find((each) => each.id === id);
  const name = ifInstalled === 'keep both' ? numbered(given.name, (id) => withId(id) !== undefined) : given.name;
  const id = keyOf(name);
  const old = withId(id);
  if (old && ifInstalled !== 'update')
    throw new Error(`A pack "${name}" is installed already. Give ifInstalled: "update" or "keep both".`);
  if (!old && stored.length >= LIMITS.packs)
    throw new Error(`There can be at most ${LIMITS.packs} packs. Remove one first.`);
  const skillsOff = old && 'pack' in old ? old.skillsOff : [];
  await extensions.write('packs', [[id, { pack: { ...given, name }, skillsOff }]]);
  return { id };
}

export async function setPackSkill(extensions: ExtensionService, skillId: string, isOn: boolean): Promise<void> {
  const [packId, name] = skillId.split('/') as [string, string];
  const { id, pack, skillsOff } = packNamed(await installedPacks(extensions), packId);
  const others = skillsOff.filter((each) => each !== name);
  await extensions.write('packs', [[id, { pack, skillsOff: isOn ? others : [...others, name] }]]);
}
