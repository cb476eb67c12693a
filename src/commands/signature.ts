import * as z from 'zod';
import type { Command } from './command';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export const jsonSchemaOf = (schema: z.ZodType): JsonSchema =>
  z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });

export interface Style {
  /** Whether a big union shows only its variants' names. */
  folds: boolean;
  /** Variants to show, in lower case, in place of their unions. */
  chosen?: string[];
  /** Whether the unions within a chosen variant are shown in full too. */
  opensChosen?: boolean;
  /** Objects nested deeper than this show only the names of their fields. */
  depth?: number;
  /** What follows a field's type. */
  noteOn?: (field: JsonSchema, key: string) => string;
}

type Position = Style & { isWithinChosen?: boolean };

const MOST_UNION_CHARACTERS = 250;

/** A command's arguments as a TypeScript-like line, which takes a fifth of the tokens of its JSON Schema. */
export const usageOf = (command: Command): string => spelledOut(command, { folds: true });

export const spelledOut = ({ name, input, summary }: Command, style: Style): string =>
  `${name}(${spell(jsonSchemaOf(input), style)}) ${summary}`;

export const variantsOf = (schema: JsonSchema): JsonSchema[] | undefined =>
  (schema.anyOf ?? schema.oneOf)?.filter(({ type }) => type !== 'null');

export const fieldsOf = (schema: JsonSchema): Record<string, JsonSchema> =>
  (schema.properties ?? {}) as Record<string, JsonSchema>;

const valuesOf = (schema: JsonSchema | undefined): unknown[] | undefined =>
  schema?.enum ?? (schema?.const === undefined ? undefined : [schema.const]);

/** The field that tells a union's variants apart, and its values in each. */
export function tagOf(variants: JsonSchema[]): { key: string; names: string[][] } | undefined {
  for (const key of Object.keys(fieldsOf(variants[0] ?? {}))) {
    const names = variants.map((variant) => valuesOf(fieldsOf(variant)[key])?.map(String) ?? []);
    if (names.every((some) => some.length > 0) && new Set(names.flat()).size === names.flat().length)
      return { key, names };
  }
  return undefined;
}

export function spell(schema: JsonSchema, style: Style): string {
  const variants = variantsOf(schema);
  if (variants) return spellUnion(variants, style);
  const values = valuesOf(schema);
  if (values) return values.map((value) => JSON.stringify(value)).join('|');
  if (schema.prefixItems) return `[${schema.prefixItems.map((item) => spell(item as JsonSchema, style)).join(', ')}]`;
  if (schema.type === 'array') {
    const items = (schema.items ?? {}) as JsonSchema;
    return (variantsOf(items) ?? items.enum) ? `(${spell(items, style)})[]` : `${spell(items, style)}[]`;
  }
  if (schema.type !== 'object')
    return [schema.type ?? 'any']
      .flat()
      .filter((type) => type !== 'null')
      .join('|')
      .replace('integer', 'int');
  if (!schema.properties) return `{[key]:${spell((schema.additionalProperties ?? {}) as JsonSchema, style)}}`;
  return `{${spellFields(schema, Object.keys(schema.properties), style).join(', ')}}`;
}

export function spellFields(schema: JsonSchema, keys: string[], style: Style): string[] {
  const { depth = Infinity, noteOn } = style;
  return keys.map((key) => {
    const field = fieldsOf(schema)[key]!;
    const name = `${key}${schema.required?.includes(key) ? '' : '?'}`;
    if (depth < 0 && field.const === undefined) return name;
    return `${name}:${spell(field, { ...style, depth: depth - 1 })}${noteOn?.(field, key) ?? ''}`;
  });
}

function spellUnion(variants: JsonSchema[], style: Position): string {
  const spellAll = (some: JsonSchema[], how = style): string =>
    [...new Set(some.map((each) => spell(each, how)))].join('|');
  const tag = variants.length > 1 ? tagOf(variants) : undefined;
  if (!tag || !style.folds) return spellAll(variants);
  const chosen = variants.filter((_, i) => tag.names[i]!.some((name) => style.chosen?.includes(name.toLowerCase())));
  if (chosen.length > 0) return spellAll(chosen, { ...style, isWithinChosen: style.opensChosen });
  if (spellAll(variants, { folds: false }).length <= MOST_UNION_CHARACTERS || style.isWithinChosen)
    return spellAll(variants);
  const [first] = variants as [JsonSchema];
  const typeIn = (variant: JsonSchema, key: string): string | undefined =>
    fieldsOf(variant)[key] && spell(fieldsOf(variant)[key]!, { folds: false });
  const common = Object.keys(fieldsOf(first)).filter((key) =>
    variants.every((each) => typeIn(each, key) === typeIn(first, key)),
  );
  const names = tag.names.flat().map((name) => JSON.stringify(name));
  return `{${[`${tag.key}:${names.join('|')}`, ...spellFields(first, common, style), '…'].join(', ')}}`;
}
