import * as z from 'zod';
import { beginningOf, fitting, jsonLength } from '../core/attachments/fitting';
import { skillFields } from '../core/extensions/skill';
import { masked } from '../core/secrets/masking';
import { unknownName } from '../core/text';
import type { Context } from './command';
import { defineCommand } from './command';
import { bytesIn, offer } from './files/offering';
import { into, saveAs } from './files/saving';
import { givenFile, nothing } from './inputs';
import { roomFor } from './reading';
import type { KnownSkill } from './skills/library';
import {
  addSkills,
  duplicateSkill,
  knownSkills,
  removeSkill,
  replacedBy,
  saveSkill,
  skillNamed,
  switchSkill,
} from './skills/library';

const skillId = z.string().trim().min(1).max(200);
const byName = z.strictObject({ name: skillId });
const MOST_FOUND = 5;
/** What a page's own keys take. */
const PAGE_CHARACTERS = 60;

/** To the assistant, a skill that is switched off does not exist. */
const skillsFor = async ({ extensions, caller }: Context): Promise<KnownSkill[]> =>
  (await knownSkills(extensions)).filter(({ isOn }) => isOn || !caller);
const skillFor = async (context: Context, name: string): Promise<KnownSkill> =>
  skillNamed(await skillsFor(context), name);

async function found(skills: KnownSkill[], query: string): Promise<KnownSkill[]> {
  const { WordIndex } = await import('../core/help/wordIndex');
  const entries = skills.map((skill) => ({ skill, title: `${skill.id} ${skill.description}`, text: skill.body }));
  return new WordIndex(entries)
    .search(query)
    .slice(0, MOST_FOUND)
    .map(({ entry }) => entry.skill);
}

export const skillCommands = [
  defineCommand({
    name: 'skill.list',
    summary: 'Find skills, which are guides to kinds of task, by a few words. Without a query, all of them.',
    input: z.strictObject({ query: z.string().trim().max(200).optional() }),
    effects: ['read'],
    async run({ query }, context) {
      const all = await skillsFor(context);
      const matching = query ? await found(all, query) : all;
      const room = context.caller?.resultCharacters ?? Infinity;
      const lines = matching.map(({ id, description }) => ({
        name: id,
        description: beginningOf(description, room / MOST_FOUND),
      }));
      const skills = fitting(lines, room - PAGE_CHARACTERS);
      return { skills, ...(skills.length < lines.length && { more: 'Give a query for the others.' }) };
    },
  }),
  defineCommand({
    name: 'skill.read',
    summary: 'Read a skill (see skill.list), or one of its files. Pass next as from to read on.',
    input: byName.extend({ file: z.string().max(255).optional(), from: z.int().min(0).default(0) }),
    effects: ['read'],
    async run({ name, file, from }, context) {
      const { body, files = [] } = await skillFor(context, name);
      const paths = files.map(({ path }) => path);
      const whole = file ? files.find(({ path }) => path === file.replace(/^\.\//, ''))?.text : body;
      if (whole === undefined) throw unknownName('file', file!, paths);
      const listed = !file && from === 0 && paths.length > 0 && { files: fitting(paths, roomFor(context) / 4) };
      // Masked as a whole, since a secret that two pages share would look like none.
      const rest = (context.caller ? masked(whole) : whole).slice(from);
      const text = beginningOf(rest, roomFor(context) - jsonLength(listed) - PAGE_CHARACTERS);
      return { ...(text.length < rest.length && { next: from + text.length }), ...listed, text };
    },
  }),
  defineCommand({
    name: 'skill.save',
    summary:
      'Save a skill: a procedure or facts to remember in later conversations. The user reads all of it first. To edit one, name it in replaces.',
    input: z.strictObject({ ...skillFields, replaces: skillId.optional() }),
    // It outlasts the conversation and cannot be undone, so like a deletion it asks in every mode, whatever the rules.
    effects: ['delete'],
    async describe({ name, description, body, replaces }, { extensions }) {
      const replaced = replacedBy(await knownSkills(extensions), name, replaces);
      const instead = replaced ? `, in place of the skill "${replaced.id}"` : '';
      return {
        title: `Save the skill "${name}"${instead}. The assistant will follow it in later conversations, in every project.`,
        text: `${description}\n\n${body}`,
      };
    },
    run: ({ replaces, ...fields }, { extensions }) => saveSkill(extensions, fields, replaces),
  }),
  defineCommand({
    name: 'skill.all',
    summary: 'Every skill in full, with where it comes from and whether it is on.',
    input: nothing,
    effects: ['private', 'read'],
    role: 'user',
    run: (_input, { extensions }) => knownSkills(extensions),
  }),
  defineCommand({
    name: 'skill.enable',
    summary: 'Switch a skill on or off. The assistant cannot see one that is off.',
    input: byName.extend({ on: z.boolean() }),
    effects: ['private'],
    run: async ({ name, on }, context) => switchSkill(context.extensions, await skillFor(context, name), on),
  }),
  defineCommand({
    name: 'skill.duplicate',
    summary: 'Add a copy of any skill to your own, with its files.',
    input: byName,
    effects: ['private'],
    run: ({ name }, { extensions }) => duplicateSkill(extensions, name),
  }),
  defineCommand({
    name: 'skill.remove',
    summary: 'Delete a skill of your own, or your edits to a built-in one.',
    input: byName,
    effects: ['private'],
    run: async ({ name }, context) => removeSkill(context.extensions, await skillFor(context, name)),
  }),
  defineCommand({
    name: 'skill.review',
    summary: 'Show the skills in a SKILL.md or a zip file, for you to read and add.',
    input: givenFile,
    effects: ['private', 'view'],
    async run(input, context) {
      const bytes = await bytesIn(input);
      const read = (await import('../core/extensions/skillFiles')).readSkills(input.name, bytes);
      await offer(context, { kind: 'skills', name: input.name, file: new Blob([bytes]), ...read });
    },
  }),
  defineCommand({
    name: 'skill.import',
    summary: 'Add the skills in a SKILL.md or a zip file. One whose name is taken gets a number.',
    input: givenFile,
    effects: ['private'],
    async run(input, { extensions }) {
      const { readSkills } = await import('../core/extensions/skillFiles');
      const { skills, leftOut } = readSkills(input.name, await bytesIn(input));
      return { names: await addSkills(extensions, skills), leftOut };
    },
  }),
  defineCommand({
    name: 'skill.export',
    summary: 'Save a skill as a SKILL.md file, or as a zipped folder if it has other files.',
    input: byName.extend({ into }),
    effects: ['private'],
    role: 'user',
    async run({ name, into: destination }, context) {
      const skill = await skillFor(context, name);
      const { extension, bytes } = (await import('../core/extensions/skillFiles')).fileOfSkill(skill);
      return saveAs(context.files, skill.name, extension, destination, (write) => write(bytes));
    },
  }),
] as const;
