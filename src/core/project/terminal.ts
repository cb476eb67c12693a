import * as z from 'zod';
import { LIMITS } from '../limits';
import { SYNTAXES, typedBytes } from '../terminal/typing';
import { messageOf } from '../text';
import { displayName } from './ids';
import { lineEnding } from './settings';

export const syntax = z
  .enum(SYNTAXES)
  .default('text')
  .meta({ description: String.raw`text is literal. escapes reads \x1a, \r, \n, \t, \e and \\. hex takes no ending.` });

/** A line that is kept for sending again. It is always shown as its whole text, so it has to be short. */
export const snippet = z
  .strictObject({
    name: displayName.optional(),
    text: z.string().min(1).max(LIMITS.snippetLength, { abort: true }),
    syntax,
    ending: lineEnding.default('lf'),
  })
  .superRefine((typed, context) => {
    try {
      typedBytes(typed);
    } catch (error) {
      context.addIssue(messageOf(error));
    }
  });
export type Snippet = z.infer<typeof snippet>;

export const pacing = z.strictObject({
  pace: z.enum(['auto', 'prompt', 'echo', 'delay']).default('auto').meta({
    description:
      'Wait for the prompt after each line, for the echo of each character, or only for the delays. auto: prompt if one shows, or else delay.',
  }),
  prompt: z.string().max(80).default('').meta({ description: 'How the prompt ends, if not as usual.' }),
  lineDelayMs: z.number().min(0).max(60_000).default(50),
  characterDelayMs: z.number().min(0).max(1000).default(0),
  timeoutS: z.number().min(0.1).max(3600).default(10).meta({ description: 'Of silence.' }),
});
export type Pacing = z.infer<typeof pacing>;
