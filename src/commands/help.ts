import * as z from 'zod';
import { jsonLength } from '../core/attachments/fitting';
import { defineCommand } from './command';
import { roomFor } from './reading';
import { spelledOut } from './signature';

/** The most of an answer that outside tools may take from commands. */
const TOOLS_SHARE = 0.45;

export const helpCommands = [
  defineCommand({
    name: 'help.search',
    summary: "Search Sonde's manual, which includes the scripting reference.",
    input: z.strictObject({ query: z.string().trim().min(1).max(200), limit: z.int().min(1).max(20).default(3) }),
    effects: ['read'],
    run: ({ query, limit }, context) => context.help.search(query, limit, context.caller?.resultCharacters ?? Infinity),
  }),
  defineCommand({
    name: 'help.commands',
    summary:
      'Find commands by what they do, or get the arguments of one by name. Add a kind for its options: "widget.add gauge".',
    input: z.strictObject({ query: z.string().trim().max(200).optional() }),
    effects: ['read'],
    async run({ query = '' }, context) {
      const { commands, caller } = context;
      if (!caller && !query) return commands.map((command) => spelledOut(command, { folds: false }));
      const allowed = commands.filter(({ effects }) => !caller || !effects.includes('private'));
      const reserved = commands.filter((command) => !allowed.includes(command));
      const [{ findCommands }, { matchingTools, namedTools }, tools] = await Promise.all([
        import('./finding/findCommands'),
        import('./finding/findTools'),
        context.toolServers().then((servers) => servers.offered()),
      ]);
      const room = roomFor(context);
      const named = namedTools(query, tools, room);
      if (named.length > 0) return named;
      const isCommand = commands.some(({ name }) => query.split(' ').includes(name));
      const matching = isCommand ? [] : matchingTools(query, tools, TOOLS_SHARE * room);
      if (matching.length === 0) return findCommands(query, allowed, reserved, room);
      return [...findCommands(query, allowed, reserved, room - jsonLength(matching), false), ...matching];
    },
  }),
] as const;
