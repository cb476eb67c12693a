import * as z from 'zod';
import { LIMITS } from '../limits';
import { slugOf } from '../text';

const NAME_CHARACTERS = 64;

export const skillFields = {
  name: z
    .string()
    .max(NAME_CHARACTERS)
    .refine(
      (name) => name !== '' && name === keyOf(name),
      'Use small letters, digits and hyphens, as in motor-tuning.',
    ),
  description: z
    .string()
    .trim()
    .min(1, 'Say what it covers and when to use it.')
    .max(LIMITS.skillDescriptionLength)
    .meta({ description: 'What it covers and when to read it, in a sentence.' }),
  body: z.string().max(LIMITS.skillLength).meta({ input: 'text', description: 'The instructions, in Markdown.' }),
};

export const skill = z.strictObject({
  ...skillFields,
  /** The front matter as it was imported, so that an export keeps the keys that other programs use. */
  frontMatter: z.string().max(LIMITS.skillFrontMatterLength).optional(),
  /** The other text files of its folder. They can be read, and are never run. */
  files: z
    .array(
      z.strictObject({
        path: z
          .string()
          .max(255)
          .refine(
            (path) => path.split(/[/\\]/).every((part) => /[^.]/.test(part)) && !/^skill\.md$/i.test(path),
            'A path has to stay inside the folder, beside SKILL.md.',
          ),
        text: z.string().max(LIMITS.skillFolderBytes),
      }),
    )
    .max(LIMITS.skillFiles)
    .optional(),
});
export type Skill = z.infer<typeof skill>;

/** A title as the SKILL.md convention spells names: "PID Tuning" is pid-tuning. */
export const keyOf = (title: string): string =>
  slugOf(title.normalize().toLowerCase()).slice(0, NAME_CHARACTERS).replace(/_$/, '').replaceAll('_', '-');

/** The name itself, or else the first of "name 2", "name 3" and so on whose key is free. */
export function numbered(name: string, isTaken: (key: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(keyOf(free)); count++) free = `${name.slice(0, NAME_CHARACTERS - 8)} ${count}`;
  return free;
}
