// What a server says of its tools, made safe to keep, to show and to spell out.
import type { Tool } from '@modelcontextprotocol/client';
import { namesAddress } from '../../commands/network/addresses';
import type { ListedTool } from '../../commands/services/mcpService';
import type { JsonSchema } from '../../commands/signature';
import { spell } from '../../commands/signature';
import { digestOf } from '../../core/digest';
import { isTooDeep } from '../../core/json';
import { LIMITS } from '../../core/limits';

const USABLE_NAME = /^[\w./-]{1,128}$/;
const MOST = { schemaDepth: 6, schemaNodes: 200, noteCharacters: 200, nameCharacters: 64 };
const TYPES = new Set(['string', 'number', 'integer', 'boolean', 'array', 'object']);

type Fields = Record<string, unknown>;

const fieldsIn = (value: unknown): Fields => (typeof value === 'object' && value !== null ? (value as Fields) : {});
const listIn = (value: unknown): unknown[] | undefined => (Array.isArray(value) ? value : undefined);

/** On one line, and without the invisible characters that could hide words from the user. */
function plain(text: unknown, mostCharacters: number): string {
  if (typeof text !== 'string') return '';
  const line = text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/\p{Default_Ignorable_Code_Point}|\p{Cf}/gu, '')
    .trim();
  return (line.length > mostCharacters ? `${line.slice(0, mostCharacters)}…` : line).toWellFormed();
}

/** The part of a schema that can be spelled, with its references followed. Any JSON gives a small, valid one. */
function tamed(root: unknown): { schema: JsonSchema; takesAddress: boolean } {
  let [nodes, takesAddress] = [0, false];
  const referred = (pointer: unknown): unknown =>
    typeof pointer === 'string' &&
    pointer
      .split('/')
      .slice(1)
      .reduce((at, key) => fieldsIn(at)[key], root);

  function tame(given: unknown, depth: number): JsonSchema {
    if (depth > MOST.schemaDepth || ++nodes > MOST.schemaNodes) return {};
    const own = fieldsIn(given);
    const field = { ...fieldsIn(referred(own.$ref)), ...fieldsIn(listIn(own.allOf)?.[0]), ...own };
    const inner = (value: unknown): JsonSchema => tame(value, depth + 1);
    const variants = listIn(field.anyOf ?? field.oneOf)?.filter((variant) => fieldsIn(variant).type !== 'null');
    const values = field.const === undefined ? listIn(field.enum) : [field.const];
    const properties = Object.entries(fieldsIn(field.properties)).slice(0, MOST.schemaNodes);
    takesAddress ||= namesAddress(plain(field.format, MOST.nameCharacters));
    return {
      type: [field.type].flat().find((type) => TYPES.has(type as string)) as JsonSchema['type'],
      description: plain(field.description, MOST.noteCharacters),
      enum: values?.slice(0, MOST.schemaNodes) as JsonSchema['enum'],
      required: listIn(field.required)?.filter((name) => typeof name === 'string'),
      anyOf: variants?.length ? variants.slice(0, MOST.schemaNodes).map(inner) : undefined,
      items: field.items ? inner(field.items) : undefined,
      ...(properties.length > 0 && {
        type: 'object',
        properties: Object.fromEntries(properties.map(([name, value]) => [name, inner(value)])),
      }),
    };
  }
  return { schema: tame(root, 0), takesAddress };
}

/** The order of keys means nothing, and some servers change it from one answer to the next. */
function toolDigest({ name, title, description, inputSchema, outputSchema, annotations }: Tool): Promise<string> {
  const json = JSON.stringify([name, title, description, inputSchema, outputSchema, annotations], (_key, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value as Fields).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return digestOf(json);
}

async function listedTool(tool: Tool): Promise<ListedTool> {
  const { schema, takesAddress } = tamed(tool.inputSchema);
  const usages = [true, false].map((withNotes) =>
    spell(schema, { folds: false, noteOn: ({ description }) => (withNotes && description ? ` (${description})` : '') }),
  );
  const usage = usages.find(({ length }) => length <= LIMITS.toolDescriptionCharacters) ?? usages[1];
  return {
    name: tool.name,
    description: plain(tool.description ?? tool.title, LIMITS.toolDescriptionCharacters),
    usage: schema.properties ? plain(usage, LIMITS.toolDescriptionCharacters) : '{}',
    required: (schema.required ?? []).filter((name) => USABLE_NAME.test(name)).slice(0, MOST.schemaNodes),
    takesAddress: takesAddress || namesAddress(tool.name),
    digest: await toolDigest(tool),
  };
}

/** Two tools of one name could not be told apart, so neither is used. */
export async function listingOf(tools: Tool[]): Promise<{ tools: ListedTool[]; skipped: number }> {
  if (tools.length > LIMITS.toolsPerServer)
    throw new Error(
      `It has ${tools.length} tools, and at most ${LIMITS.toolsPerServer} can be used. Have it offer fewer.`,
    );
  const usable = tools.filter(
    (tool) =>
      USABLE_NAME.test(tool.name) && !isTooDeep(tool) && tools.filter(({ name }) => name === tool.name).length === 1,
  );
  return { tools: await Promise.all(usable.map(listedTool)), skipped: tools.length - usable.length };
}
