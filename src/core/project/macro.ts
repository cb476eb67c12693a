import * as z from 'zod';
import { LIMITS } from '../limits';
import { displayName } from './ids';

export const LANGUAGES = { javascript: 'JavaScript', python: 'Python' } as const;

export const macroCode = z.strictObject({
  language: z.enum(['javascript', 'python']),
  code: z.string().max(LIMITS.macroLength),
});
export type MacroCode = z.infer<typeof macroCode>;

/** Whether someone has read it is no part of the project, so no file can claim that. */
export const macro = z.strictObject({ name: displayName, ...macroCode.shape });
export type Macro = z.infer<typeof macro>;
