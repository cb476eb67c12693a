// What the commands that page and search through text have in common.
import * as z from 'zod';
import type { Context } from './command';

const USERS_CHARACTERS = 12_000;

/** How long a result may be, as JSON. */
export const roomFor = ({ caller }: Context): number => caller?.resultCharacters ?? USERS_CHARACTERS;

export const place = { line: z.int().min(1).default(1), column: z.int().min(1).default(1) };

export const skip = z.int().min(0).default(0);

export const search = {
  query: z
    .string()
    .max(200)
    .regex(/[^\s|]/, 'Give a word to look for.')
    .meta({ description: 'Plain words that are all on one line, in any case. | parts alternatives.' }),
  skip,
};
