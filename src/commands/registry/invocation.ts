import * as z from 'zod';
import { LIMITS } from '../../core/limits';

export const invocation = z.strictObject({ command: z.string(), args: z.record(z.string(), z.unknown()).default({}) });
export type Invocation = z.output<typeof invocation>;
export const batchInput = z.strictObject({ steps: z.array(invocation).min(1).max(LIMITS.stepsPerChange) });
