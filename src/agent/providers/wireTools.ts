import type { JsonSchema } from '../../commands/signature';
import { uniqueName } from '../../core/text';
import type { ToolSpec } from './provider';

/** Leaves room for a suffix within the 64 characters that providers allow. */
const LONGEST_STEM = 60;
const VALID_NAME = /^[A-Za-z_][\w-]{0,63}$/;
/** Gemini refuses these. Arguments are checked here in any case. */
const DROPPED_KEYWORDS = ['$schema', '$id', '$defs', 'definitions', 'additionalProperties', 'propertyNames'];

const safeName = (name: string): string =>
  VALID_NAME.test(name)
    ? name
    : name
        .replace(/[^\w-]/g, '_')
        .replace(/^(?![A-Za-z_])/, '_')
        .slice(0, LONGEST_STEM);

/** Tools with names and schemas that every provider takes, and the way back from those names. */
export class WireTools {
  readonly specs: ToolSpec[];
  private readonly wireNames = new Map<string, string>();

  constructor(tools: ToolSpec[]) {
    const taken = new Set(tools.map(({ name }) => name));
    this.specs = tools.map(({ name, description, parameters }) => {
      const wireName = VALID_NAME.test(name) ? name : uniqueName(safeName(name), (wanted) => taken.has(wanted));
      taken.add(wireName);
      this.wireNames.set(name, wireName);
      return { name: wireName, description, parameters: asObject(plain(parameters, parameters, [])) };
    });
  }

  readonly wireName = (name: string): string => this.wireNames.get(name) ?? safeName(name);

  ownName(wireName: string): string {
    return [...this.wireNames].find(([, wire]) => wire === wireName)?.[0] ?? wireName;
  }
}

/** Writes references out. One that leads back to itself becomes "anything". */
function plain(schema: unknown, root: JsonSchema, followed: string[]): JsonSchema {
  if (typeof schema !== 'object' || schema === null) return {};
  const { $ref, const: constant, ...rest } = schema as JsonSchema;
  const inner = (part: unknown): JsonSchema => plain(part, root, followed);
  const result: JsonSchema =
    $ref && !followed.includes($ref) ? plain(lookUp($ref, root), root, [...followed, $ref]) : {};
  if (constant !== undefined) result.enum = [constant];
  for (const [keyword, value] of Object.entries(rest)) {
    if (value === undefined || DROPPED_KEYWORDS.includes(keyword)) continue;
    if (keyword === 'properties')
      result.properties = Object.fromEntries(Object.entries(value as object).map(([key, part]) => [key, inner(part)]));
    else if (/^(?:items|prefixItems|not|anyOf|oneOf|allOf)$/.test(keyword))
      result[keyword] = Array.isArray(value) ? value.map(inner) : inner(value);
    else result[keyword] = value;
  }
  return result;
}

const lookUp = (reference: string, root: JsonSchema): unknown =>
  reference
    .split('/')
    .slice(1)
    .reduce<unknown>((part, key) => (part as Record<string, unknown> | undefined)?.[key], root);

/** Anthropic refuses a choice at the top level, so the properties of its branches are offered together. */
function asObject({ anyOf, oneOf, allOf = [], ...own }: JsonSchema): JsonSchema {
  const choices = (anyOf ?? oneOf ?? []).map(asObject);
  const musts = [own, ...allOf.map(asObject)];
  const forms = new Map<string, Map<string, JsonSchema>>();
  for (const [key, part] of [...musts, ...choices].flatMap(({ properties = {} }) => Object.entries(properties)))
    forms.set(key, (forms.get(key) ?? new Map<string, JsonSchema>()).set(JSON.stringify(part), part as JsonSchema));
  const properties = [...forms].map(([key, parts]): [string, JsonSchema] => {
    const [first, ...others] = parts.values();
    return [key, others.length > 0 ? { anyOf: [first!, ...others] } : first!];
  });
  const isRequiredBy = (key: string) => (branch: JsonSchema) => branch.required?.includes(key);
  const required = [...forms.keys()].filter(
    (key) => musts.some(isRequiredBy(key)) || (choices.length > 0 && choices.every(isRequiredBy(key))),
  );
  return {
    ...own,
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
  };
}
