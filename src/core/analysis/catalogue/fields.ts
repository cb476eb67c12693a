// Parameters that many operations have.
import * as z from 'zod';

const metaOf = (title: string, description?: string): z.GlobalMeta => ({ title, ...(description && { description }) });

export const number = (title: string, usual: number, description?: string): z.ZodDefault<z.ZodNumber> =>
  z.number().default(usual).meta(metaOf(title, description));

export const positive = (title: string, usual: number, description?: string): z.ZodDefault<z.ZodNumber> =>
  z.number().positive().default(usual).meta(metaOf(title, description));

export const whole = (
  title: string,
  usual: number,
  [least, most]: [number, number],
  description?: string,
): z.ZodDefault<z.ZodInt> => z.int().min(least).max(most).default(usual).meta(metaOf(title, description));

export const flag = (title: string, usual: boolean, description?: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(usual).meta(metaOf(title, description));

/** The first option is the default. */
export const choice = <const Option extends string>(
  title: string,
  options: readonly Option[],
  description?: string,
): z.ZodType<Option, Option | undefined> =>
  (z.enum(options) as z.ZodType<Option, Option>).default(options[0] as never).meta(metaOf(title, description));

/** The description says what is used without it. */
export const optional = (title: string, description: string, schema = z.number()): z.ZodOptional<z.ZodNumber> =>
  schema.optional().meta({ title, description });

export const unit = z.string().trim().max(24).meta({ title: 'Unit' });

/** A window with a middle sample. */
export const odd = (title: string, usual: number, most: number): z.ZodDefault<z.ZodInt> =>
  z
    .int()
    .min(3)
    .max(most)
    .refine((size) => size % 2 === 1, 'Use an odd number, so that there is a middle.')
    .default(usual)
    .meta({ title, description: 'An odd number.' });
