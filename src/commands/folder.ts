import * as z from 'zod';
import { LIMITS } from '../core/limits';
import type { Context } from './command';
import { defineCommand } from './command';
import { nothing } from './inputs';
import { place, roomFor, search, skip } from './reading';
import type { FileChange, OpenFolder } from './services/attachmentServices';

const path = z.string().max(500);
const text = z.string().max(LIMITS.folderFileBytes);

const writing = {
  describe: (change: FileChange, { folder }: Context) => folder.opened().propose(change),
  async run(change: FileChange, { folder, caller }: Context): ReturnType<OpenFolder['write']> {
    // The assistant writes only what its card showed. A user's script has no card.
    if (!caller) await folder.opened().propose(change);
    return folder.opened().write(change);
  },
};

export const folderCommands = [
  defineCommand({
    name: 'folder.pick',
    summary: "Show the browser's chooser, and let the assistant read that folder until a reload. It needs a click.",
    input: z.strictObject({
      window: z.custom<Window>().optional().meta({ description: 'The one that was clicked, if it is another.' }),
    }),
    effects: ['private'],
    role: 'user',
    async run(input, { folder }) {
      await folder.pick(input.window);
      return folder.store.getState();
    },
  }),
  defineCommand({
    name: 'folder.close',
    summary: 'Take the folder away from the assistant.',
    input: nothing,
    effects: ['private'],
    role: 'user',
    run: (_input, { folder }) => folder.close(),
  }),
  defineCommand({
    name: 'folder.list',
    summary: 'List the files of the folder that the user opened, such as firmware source, or of a folder in it.',
    input: z.strictObject({ path: path.default(''), skip }),
    effects: ['read'],
    usesFolder: true,
    run: (input, context) => context.folder.opened().list(input.path, input.skip, roomFor(context)),
  }),
  defineCommand({
    name: 'folder.read',
    summary: 'Read a text file of the open folder, with line numbers. Pass next to read on.',
    input: z.strictObject({ path, ...place }),
    effects: ['read'],
    usesFolder: true,
    run: (input, context) => context.folder.opened().read(input.path, input, roomFor(context)),
  }),
  defineCommand({
    name: 'folder.search',
    summary: 'Find the lines that have some words, in the open folder or under a path in it.',
    input: z.strictObject({ ...search, path: path.default('') }),
    effects: ['read'],
    usesFolder: true,
    run: (input, context) => context.folder.opened().search(input.path, input, roomFor(context)),
  }),
  defineCommand({
    name: 'folder.write',
    summary: 'Create a text file in the open folder, or replace all of one. To change a part, use folder.edit.',
    input: z.strictObject({ path, text }),
    effects: ['delete'],
    usesFolder: true,
    role: 'user',
    ...writing,
  }),
  defineCommand({
    name: 'folder.edit',
    summary: 'Replace exact text, without line numbers, in a file of the open folder. It must occur once, unless all.',
    input: z.strictObject({ path, old: text.min(1), new: text, all: z.boolean().default(false) }),
    effects: ['delete'],
    usesFolder: true,
    role: 'user',
    ...writing,
  }),
] as const;
