import * as z from 'zod';
import { defineCommand } from './command';
import { signatureOf } from './signature';

export const helpCommands = [
  defineCommand({
    name: 'help.search',
    summary: "Search Sonde's manual.",
    input: z.strictObject({ query: z.string().trim().min(1).max(200) }),
    effects: ['read'],
    run: ({ query }, { help }) => help.search(query),
  }),
  defineCommand({
    name: 'help.commands',
    summary: 'List commands with their arguments: all of them, or those that match some words.',
    input: z.strictObject({ query: z.string().max(200).optional() }),
    effects: ['read'],
    run({ query = '' }, { commands }, sender) {
      const allowed = commands.filter(({ effects }) => sender.kind === 'user' || !effects.includes('private'));
      const words = query.toLowerCase().match(/\w{3,}/g) ?? [];
      const lines = allowed.map((command) => `${signatureOf(command)} ${command.summary}`);
      const matching = lines.filter((line) => words.some((word) => line.toLowerCase().includes(word)));
      return matching.length > 0 ? matching : lines;
    },
  }),
] as const;
