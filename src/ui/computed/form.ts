// Between what the dialog's fields hold and what the commands take.
import { DEFAULT_ORDER, DEFAULT_Q } from '../../core/analysis/filters';
import { spellChannel } from '../../core/computed/expression';
import type { ComputedChannel, ComputedKind } from '../../core/project/channel';
import { computedChannel } from '../../core/project/channel';
import { parseOrExplain } from '../../core/validation';
import type { Values } from '../kit/SchemaFields';

export const PLACEHOLDERS = {
  order: String(DEFAULT_ORDER),
  q: String(DEFAULT_Q),
  rateHz: 'from the times',
  holdS: 'for ever',
};

export const STARTING_CODE = {
  javascript: 'function transform(value, timeS) {\n  return value;\n}\n',
  lua: 'function transform(value, timeS)\n  return value\nend\n',
};

export const schemaOf = (kind: ComputedKind): (typeof computedChannel.options)[number] =>
  computedChannel.options.find(({ shape }) => shape.kind.value === kind)!;

/** The fields of every kind together, so that a look at another kind loses nothing that was typed. */
export function startValues(input: string, definition: ComputedChannel | undefined): Values {
  return {
    input,
    expression: spellChannel(input),
    samples: 10,
    alpha: 0.1,
    period: 360,
    code: STARTING_CODE.javascript,
    ...definition,
    points: definition?.kind === 'table' ? definition.points.map((point) => point.join(', ')).join('\n') : '',
  };
}

/** Nothing, while a field that it needs is empty. Throws if one is wrong. */
export function definitionFrom(kind: ComputedKind, values: Values): ComputedChannel | undefined {
  const fields: Values = { ...values, kind };
  const definition: Values = {};
  for (const [key, schema] of Object.entries(schemaOf(kind).shape)) {
    const value = fields[key] ?? '';
    if (value !== '') definition[key] = key === 'points' ? pointsFrom(value as string) : value;
    else if (!schema.safeParse(undefined).success) return undefined;
  }
  return parseOrExplain(computedChannel, definition);
}

function pointsFrom(text: string): number[][] {
  return text.split('\n').flatMap((line, i) => {
    const point = (line.match(/[^\s,;]+/g) ?? []).map(Number);
    if (point.length === 0) return [];
    if (point.length !== 2 || point.some(Number.isNaN))
      throw new Error(`Line ${i + 1} of the points is not two numbers, such as 512, 21.5.`);
    return [point];
  });
}
