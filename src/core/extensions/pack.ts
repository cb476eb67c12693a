import * as z from 'zod';
import { LIMITS } from '../limits';
import { clockConfig, decoderConfig } from '../project/decoding';
import { displayName } from '../project/ids';
import { macroCode } from '../project/macro';
import { checkTemplate } from '../templates/template';
import { countOf, messageOf } from '../text';
import { parseOrExplain } from '../validation';
import { keyOf, skill } from './skill';

export const PACK_VERSION = 1;
export const PARTS = {
  decoders: 'decoder',
  painters: 'painter',
  macros: 'macro',
  templates: 'device template',
  skills: 'skill',
} as const;
export type Part = keyof typeof PARTS;
export const PART_NAMES = Object.keys(PARTS) as Part[];

const description = z.string().trim().max(500).optional();
const named = z.strictObject({
  name: displayName.refine((name) => keyOf(name) !== '', 'A name needs a letter or a digit.'),
  description,
});

const template = z.unknown().transform((document, context) => {
  try {
    return checkTemplate(document);
  } catch (error) {
    context.addIssue(messageOf(error));
    return z.NEVER;
  }
});

const listOf = <Item extends z.ZodType<{ name: string }>>(item: Item): z.ZodDefault<z.ZodArray<Item>> =>
  z
    .array(item)
    .max(LIMITS.packItems)
    .superRefine((items, context) => {
      const keys = items.map(({ name }) => keyOf(name));
      const twin = items.find((_item, i) => keys.indexOf(keys[i]!) < i);
      if (twin) context.addIssue(`Two are named "${twin.name}". Rename one.`);
    })
    .default([]);

export const packHeading = named.extend({ version: z.string().trim().min(1).max(24).default('1') });

const pack = z.strictObject({
  /** The format's version. It comes first, so that a file is known by its beginning. */
  sondePack: z.literal(PACK_VERSION),
  ...packHeading.shape,
  decoders: listOf(named.extend({ decoder: decoderConfig, clock: clockConfig.optional() })),
  painters: listOf(named.extend({ code: z.string().max(LIMITS.scriptLength) })),
  macros: listOf(named.extend(macroCode.shape)),
  templates: listOf(template),
  skills: listOf(skill),
});
export type Pack = z.infer<typeof pack>;
export type PackItem<Of extends Part = Part> = Pack[Of][number];

export function checkPack(document: unknown): Pack {
  const version = z.object({ sondePack: z.number() }).safeParse(document).data?.sondePack;
  if (version === undefined) throw new Error('It is not an extension pack, which begins with "sondePack": 1.');
  if (version > PACK_VERSION) throw new Error('It was made by a newer Sonde. Update Sonde to use it.');
  const checked = parseOrExplain(pack, document);
  if (PART_NAMES.every((part) => checked[part].length === 0))
    throw new Error('A pack needs at least one decoder, painter, macro, device template or skill.');
  return checked;
}

export function parsePack(text: string): Pack {
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (cause) {
    throw new Error(`It is not an extension pack, or is cut short. ${messageOf(cause)}.`, { cause });
  }
  return checkPack(document);
}

/** What it holds, in words. */
export const countsOf = (given: Pack): string =>
  PART_NAMES.flatMap((part) => (given[part].length > 0 ? countOf(given[part].length, PARTS[part]) : [])).join(', ');
