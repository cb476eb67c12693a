import * as z from 'zod';
import type { Pack } from '../../core/extensions/pack';
import { checkPack, PACK_VERSION, packHeading, PART_NAMES, PARTS } from '../../core/extensions/pack';
import { keyOf, numbered } from '../../core/extensions/skill';
import { LIMITS } from '../../core/limits';
import type { Context } from '../command';
import { entryOf } from '../editing';
import { keepSecrets, refuseSecretIn } from '../files/sharing';
import { knownSkills, skillIn, skillNamed } from '../skills/library';
import { readTemplate } from '../templates/shelf';

const ids = (description: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string().max(200)).max(LIMITS.packItems).default([]).meta({ description });

export const packChoice = packHeading.extend({
  decoders: ids('Sources of the open project.'),
  painters: ids('Its painter widgets.'),
  macros: ids('Its macros.'),
  templates: ids('Device templates, by name.'),
  skills: ids('Skills, by name.'),
  secrets: keepSecrets,
});

/** Two tiles may have one title, but two items of a pack may not. */
function distinct<Item extends { name: string }>(items: Item[], spell = (name: string): string => name): Item[] {
  const taken = new Set<string>();
  return items.map((item) => {
    const name = spell(numbered(keyOf(item.name) ? item.name : 'Untitled', (key) => taken.has(key)));
    taken.add(keyOf(name));
    return { ...item, name };
  });
}

function refuseSecrets(pack: Pack): void {
  for (const part of PART_NAMES) for (const item of pack[part]) refuseSecretIn(item, PARTS[part], item.name);
}

export async function makePack(
  { decoders, painters, macros, templates, skills, secrets, ...heading }: z.output<typeof packChoice>,
  context: Context,
): Promise<Pack> {
  const { project } = context.project.history;
  const known = await knownSkills(context.extensions);
  const painterOf = (id: string): { name: string; code: string } => {
    const widget = entryOf(project.widgets, 'widget', id);
    if (widget.kind !== 'painter') throw new Error(`${id} is a ${widget.kind}, not a painter.`);
    return { name: widget.title || 'Painter', code: widget.code };
  };
  const pack = checkPack({
    sondePack: PACK_VERSION,
    ...heading,
    decoders: distinct(
      decoders
        .map((id) => entryOf(project.sources, 'source', id))
        .map(({ name, decoder, clock }) => ({ name, decoder, clock })),
    ),
    painters: distinct(painters.map(painterOf)),
    macros: distinct(macros.map((id) => entryOf(project.macros, 'macro', id))),
    templates: distinct(await Promise.all(templates.map((name) => readTemplate(context.templates, name)))),
    skills: distinct(
      skills.map((name) => skillIn(skillNamed(known, name))),
      keyOf,
    ),
  });
  if (secrets !== 'keep') refuseSecrets(pack);
  return pack;
}
