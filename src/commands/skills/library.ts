// The skills of all three origins as one list, and the changes to the user's own.
import * as z from 'zod';
import type { Skill } from '../../core/extensions/skill';
import { keyOf, numbered, skill } from '../../core/extensions/skill';
import { isSame } from '../../core/isSame';
import { LIMITS } from '../../core/limits';
import { unknownName } from '../../core/text';
import { installedPacks, itemId, setPackSkill } from '../packs/installed';
import type { ExtensionService } from '../services/extensionService';

export interface KnownSkill extends Skill {
  /** Its name, after its pack's id if it has one. So no pack can take the place of another skill. */
  id: string;
  /** An `edited` one stands in for the built-in skill of its name. */
  origin: 'built in' | 'edited' | 'own' | 'pack';
  pack?: string;
  isOn: boolean;
}

/** That of a built-in skill which is only switched off has no `skill`. */
const skillRecord = z.object({ skill: skill.optional(), isOff: z.boolean().default(false) });

export const skillIn = ({ name, description, body, frontMatter, files }: Skill): Skill => ({
  name,
  description,
  body,
  ...(frontMatter && { frontMatter }),
  ...(files && { files }),
});

export async function knownSkills(extensions: ExtensionService): Promise<KnownSkill[]> {
  const [builtIn, stored, packs] = await Promise.all([
    extensions.builtInSkills(),
    extensions.read('skills'),
    installedPacks(extensions),
  ]);
  const known = new Map<string, KnownSkill>(
    builtIn.map((each) => [each.name, { ...each, id: each.name, origin: 'built in', isOn: true }]),
  );
  for (const [id, value] of stored) {
    const { skill: own, isOff } = skillRecord.safeParse(value).data ?? {};
    const original = known.get(id);
    if (own) known.set(id, { ...own, id, origin: original ? 'edited' : 'own', isOn: !isOff });
    else if (original) original.isOn = !isOff;
  }
  const fromPacks = packs.flatMap(({ id, pack, skillsOff }) =>
    pack.skills.map((each): KnownSkill => ({
      ...each,
      id: itemId(id, each),
      origin: 'pack',
      pack: pack.name,
      isOn: !skillsOff.includes(each.name),
    })),
  );
  return [...known.values(), ...fromPacks];
}

export function skillNamed(skills: KnownSkill[], wanted: string): KnownSkill {
  const found = skills.find(({ id }) => id === wanted) ?? skills.find(({ name }) => name === keyOf(wanted));
  if (found) return found;
  throw unknownName(
    'skill',
    wanted,
    skills.map(({ id }) => id),
  );
}

function refusePacks({ id, pack }: KnownSkill): void {
  if (pack) throw new Error(`${id} belongs to the pack "${pack}". Switch it off, or duplicate it.`);
}

function refuseTooMany(skills: KnownSkill[], added: number): void {
  if (skills.filter(({ origin }) => origin === 'own').length + added > LIMITS.skills)
    throw new Error(`There can be at most ${LIMITS.skills} skills of your own. Delete some first.`);
}

/** The skill that a save would replace. Throws if it would overwrite one that it does not name. */
export function replacedBy(skills: KnownSkill[], name: string, replaces: string | undefined): KnownSkill | undefined {
  const replaced = replaces === undefined ? undefined : skillNamed(skills, replaces);
  if (replaced) refusePacks(replaced);
  else refuseTooMany(skills, 1);
  if (name !== replaced?.id && skills.some(({ id }) => id === name))
    throw new Error(`There is already a skill "${name}". Choose another name, or edit that one.`);
  return replaced;
}

export async function saveSkill(
  extensions: ExtensionService,
  fields: Skill,
  replaces: string | undefined,
): Promise<{ name: string; isOn: boolean }> {
  const replaced = replacedBy(await knownSkills(extensions), fields.name, replaces);
  const isOn = replaced?.isOn ?? true;
  await extensions.write('skills', [
    ...(replaced ? [[replaced.id] as [string]] : []),
    [fields.name, { skill: skillIn({ ...replaced, ...fields }), isOff: !isOn }],
  ]);
  return { name: fields.name, isOn };
}

/** The name that each would get. One whose name is taken by another text gets a number, so that nothing is lost. */
export function placesFor(known: KnownSkill[], added: Skill[]): { name: string; isNew: boolean }[] {
  const taken = new Map(known.map((each) => [each.id, skillIn(each)]));
  return added.map((each) => {
    const isAnother = (name: string): boolean => taken.has(name) && !isSame(taken.get(name), { ...each, name });
    const name = keyOf(numbered(each.name, isAnother));
    const isNew = !taken.has(name);
    taken.set(name, { ...each, name });
    return { name, isNew };
  });
}

export async function addSkills(extensions: ExtensionService, added: Skill[]): Promise<string[]> {
  const known = await knownSkills(extensions);
  const places = placesFor(known, added);
  const records = places.flatMap(({ name, isNew }, i): [string, object][] =>
    isNew ? [[name, { skill: { ...added[i], name } }]] : [],
  );
  refuseTooMany(known, records.length);
  await extensions.write('skills', records);
  return places.map(({ name }) => name);
}

export async function duplicateSkill(extensions: ExtensionService, wanted: string): Promise<{ name: string }> {
  const known = await knownSkills(extensions);
  const original = skillIn(skillNamed(known, wanted));
  const name = keyOf(numbered(original.name, (key) => known.some(({ id }) => id === key)));
  await addSkills(extensions, [{ ...original, name }]);
  return { name };
}

export function switchSkill(extensions: ExtensionService, known: KnownSkill, isOn: boolean): Promise<void> {
  if (known.origin === 'pack') return setPackSkill(extensions, known.id, isOn);
  const own = known.origin !== 'built in' && { skill: skillIn(known) };
  return extensions.write('skills', [[known.id, { ...own, isOff: !isOn }]]);
}

export async function removeSkill(extensions: ExtensionService, known: KnownSkill): Promise<void> {
  refusePacks(known);
  if (known.origin === 'built in') throw new Error(`${known.id} is built in. It can only be switched off.`);
  await extensions.write('skills', [[known.id, known.origin === 'edited' ? { isOff: !known.isOn } : undefined]]);
}
