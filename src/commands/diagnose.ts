import * as z from 'zod';
import { entityId } from '../core/project/ids';
import { defineCommand } from './command';

export const diagnoseCommands = [
  defineCommand({
    name: 'source.diagnose',
    summary:
      'Say why nothing is plotting, why a plot shows nothing, or why data is missing or looks like garbage: causes and fixes, the likeliest first, with evidence from the link to the widgets.',
    input: z.strictObject({ id: entityId.optional() }),
    effects: ['read'],
    run: async ({ id }, context) => (await import('./diagnosing')).diagnose(id, context),
  }),
] as const;
