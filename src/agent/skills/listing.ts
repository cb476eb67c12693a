// The names and descriptions of the skills, which ride on a user message. In the system prompt, a new skill would
// invalidate the caches and the signed reasoning of every conversation under way.
import type { KnownSkill } from '../../commands/skills/library';
import { partitionPoint } from '../../core/search';
import { masked } from '../../core/secrets/masking';
import { bytesOf } from '../../core/text';

/** For all that are not built in. Bytes, because other scripts than Latin take more tokens for each character. */
const ADDED_BYTES = 4700;
const DESCRIPTION_CHARACTERS = { least: 16, most: 1024 };

function lineOf({ id, description }: KnownSkill, characters: number): string {
  const text = description.length > characters ? `${description.slice(0, characters).toWellFormed()}…` : description;
  // A description must not be able to close the tag, or to start a line of its own.
  return `${id}: ${text.replace(/\s+/g, ' ').replaceAll('<', '‹')}`;
}

const fits = (skills: KnownSkill[], characters: number): boolean =>
  bytesOf(JSON.stringify(skills.map((skill) => lineOf(skill, characters)))).length <= ADDED_BYTES;

/** The longest descriptions are cut first. Skills are left out only once all are down to a few words. */
export function skillListing(skills: KnownSkill[]): string {
  const { least, most } = DESCRIPTION_CHARACTERS;
  const builtIn = skills.filter(({ origin }) => origin === 'built in');
  const added = skills
    .filter(({ origin }) => origin !== 'built in')
    .map((skill) => ({ ...skill, description: masked(skill.description) }));
  const count = partitionPoint(added.length, (i) => fits(added.slice(0, i + 1), least));
  const listed = added.slice(0, count);
  const characters = least + partitionPoint(most - least, (i) => fits(listed, least + i + 1));
  return `<skills>${[
    ...builtIn.map((skill) => lineOf(skill, most)),
    ...listed.map((skill) => lineOf(skill, characters)),
    ...(count < added.length ? [`Find ${added.length - count} more with skill.list {query}.`] : []),
  ].join('\n')}</skills>`;
}
