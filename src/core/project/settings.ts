// Settings that several schemas share.
import * as z from 'zod';
import { LIMITS } from '../limits';

const DAY_MS = 86_400_000;

export const hexBytes = z
  .string()
  .regex(/^(?:[\da-fA-F]{2} ?){1,16}$/, 'Use 1 to 16 pairs of hex digits, such as "a5 5a".');

/** Some bits of an integer, counted from its lowest. */
export const bitRange = z.strictObject({ start: z.int().min(0).max(63), count: z.int().min(1).max(53) });

/** A value is divided by it to be sent. */
export const nonZeroScale = z.number().refine((scale) => scale !== 0, 'A scale cannot be 0.');

export const lineEnding = z.enum(['lf', 'crlf', 'cr', 'none']);

/** Of a sender. */
export const everyMs = z
  .number()
  .min(1000 / LIMITS.sendsPerSecond)
  .max(DAY_MS)
  .meta({ title: 'Every (ms)' });
