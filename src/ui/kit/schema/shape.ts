// What a form needs to know about a JSON schema.
import type { JsonSchema } from '../../../commands/signature';
import { COLOR_NAMES } from '../../../core/project/colors';
import { wordsOf } from '../../../core/project/words';

export type Values = Record<string, unknown>;

export const propertiesOf = (field: JsonSchema): [string, JsonSchema][] =>
  Object.entries((field.properties ?? {}) as Record<string, JsonSchema>);

export const variantsOf = (field: JsonSchema): JsonSchema[] => field.anyOf ?? field.oneOf ?? [];

export const itemOf = (field: JsonSchema): JsonSchema => (field.items || {}) as JsonSchema;

export const labelFor = (key: string): string => wordsOf(key).replace(/^./, (first) => first.toUpperCase());

/** To a form, null is only an empty field. */
export function withoutNull(field: JsonSchema): JsonSchema {
  if (Array.isArray(field.type)) {
    const [type, ...others] = field.type.filter((each) => each !== 'null');
    const alternatives = [type, ...others].map((each): JsonSchema => ({ type: each }));
    return others.length === 0 ? { ...field, type } : { ...field, type: undefined, anyOf: alternatives };
  }
  const variants = variantsOf(field).filter(({ type }) => type !== 'null');
  const { anyOf: _any, oneOf: _one, ...own } = field;
  if (variants.length === 0) return field;
  return variants.length === 1 ? { ...withoutNull(variants[0]!), ...own } : { ...own, anyOf: variants };
}

/** The property that tells the variants of a union apart, if there is one. */
export function discriminatorOf(field: JsonSchema): string | undefined {
  const variants = variantsOf(field);
  return Object.keys(variants[0]?.properties ?? {}).find((key) =>
    variants.every((variant) => (variant.properties?.[key] as JsonSchema | undefined)?.const !== undefined),
  );
}

/** The labels of the fields along a path, such as Bands, 2, Colour. */
export function labelsAlong(schema: JsonSchema, [step, ...rest]: PropertyKey[]): string[] {
  if (step === undefined) return [];
  const field = withoutNull(schema);
  if (typeof step === 'number') return [String(step + 1), ...labelsAlong(itemOf(field), rest)];
  const [, next = {}] = [field, ...variantsOf(field)].flatMap(propertiesOf).find(([key]) => key === step) ?? [];
  return [withoutNull(next).title ?? labelFor(String(step)), ...labelsAlong(next, rest)];
}

/** What a new entry holds. Text and channels are left for the person to fill in. */
export function startValue(schema: JsonSchema): unknown {
  const field = withoutNull(schema);
  const given = field.default ?? field.const ?? field.enum?.[0];
  if (given !== undefined) return given;
  if (field.input === 'color') return COLOR_NAMES[0];
  if (variantsOf(field)[0]) return startValue(variantsOf(field)[0]!);
  if (field.type === 'boolean') return false;
  if (field.type === 'number' || field.type === 'integer') {
    const least = typeof field.exclusiveMinimum === 'number' ? field.exclusiveMinimum + 1 : field.minimum;
    return Math.min(Math.max(0, least ?? 0), field.maximum ?? Infinity);
  }
  if (field.type === 'array')
    return (
      (field.prefixItems as JsonSchema[] | undefined)?.map(startValue) ??
      Array.from({ length: itemOf(field).input === 'channel' ? 0 : (field.minItems ?? 0) }, () =>
        startValue(itemOf(field)),
      )
    );
  if (field.type !== 'object') return field.type === 'string' && !field.minLength && !field.pattern ? '' : undefined;
  return withoutEmpty(
    Object.fromEntries(
      propertiesOf(field).map(([key, property]) => [key, field.required?.includes(key) ? startValue(property) : null]),
    ),
  );
}

export const withoutEmpty = (values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null && value !== undefined));
