import * as z from 'zod';
import type { Command } from './command';
import { defineCommand } from './command';
import { usageOf } from './signature';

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
      const words = query.toLowerCase().match(/[\w.]{3,}/g) ?? [];
      // A word in a command's name counts for more than any number in its description.
      const scoreOf = ({ name, summary }: Command): number =>
        words.reduce(
          (sum, word) => sum + (name.toLowerCase().includes(word) ? 100 : Number(summary.toLowerCase().includes(word))),
          0,
        );
      const least = Math.max(...allowed.map(scoreOf)) >= 100 ? 100 : 1;
      const matching = allowed.filter((command) => scoreOf(command) >= least);
      return (matching.length > 0 ? matching : allowed).map(usageOf);
    },
  }),
] as const;
