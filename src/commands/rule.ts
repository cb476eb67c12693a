import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { entityId } from '../core/project/ids';
import { defineCommand } from './command';
import { entryOf } from './editing';
import type { Rule } from './policy';

export const ruleCommands = [
  defineCommand({
    name: 'permission.add',
    summary:
      'Always allow, or never allow, the commands that fit a pattern, on one source or on all. * stands for any text.',
    input: z.strictObject({
      verdict: z.enum(['allow', 'block']),
      pattern: z
        .string()
        .trim()
        .max(200)
        .regex(/^[ -~]+$/, 'Write a command, such as show *.'),
      source: entityId.optional(),
      replaces: z.string().optional().meta({ description: 'The key of a rule to take the place of.' }),
    }),
    effects: ['private'],
    async run({ verdict, pattern: written, source, replaces }, { assistant, project }) {
      const pattern = written.replace(/ +/g, ' ');
      if (/;|&&/.test(pattern)) throw new Error('A pattern is for one command. Make a rule for each part.');
      const device = source === undefined ? undefined : entryOf(project.history.project.sources, 'source', source);
      const key = `pattern ${device?.instance ?? 'any'} ${pattern}`;
      const label = `${pattern} on ${device?.name ?? 'any device'}`;
      const rule: Rule = { key, label, verdict, pattern, ...(device && { device: device.instance }) };
      await assistant.configure((settings) => {
        const others = settings.rules.filter((old) => old.key !== key && old.key !== replaces);
        if (others.length >= LIMITS.rules) throw new Error(`There can be at most ${LIMITS.rules} rules. Remove some.`);
        settings.rules = [...others, rule];
      });
      return { key };
    },
  }),
] as const;
