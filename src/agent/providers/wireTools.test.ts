import { expect, test } from 'vitest';
import { WireTools } from './wireTools';

const schemaFor = (parameters) => new WireTools([{ name: 'a', description: '', parameters }]).specs[0].parameters;

test('any names become valid and distinct, and map back', () => {
  const names = ['source.send', 'source_send', 'source send', '3d', 'é', 'x'.repeat(70), 'x'.repeat(71)];
  const tools = new WireTools(names.map((name) => ({ name, description: '', parameters: {} })));
  for (const { name } of tools.specs) expect(name).toMatch(/^[A-Za-z_][A-Za-z0-9_-]{0,63}$/);
  expect(tools.specs.map(({ name }) => tools.ownName(name))).toEqual(names);
});

test('references are written out, and a property may be named like a keyword', () => {
  const node = { type: 'object', additionalProperties: false, properties: { next: { $ref: '#/$defs/node' } } };
  const properties = { $schema: { const: 'x' }, nodes: { type: 'array', items: { $ref: '#/$defs/node' } } };
  expect(schemaFor({ $schema: 'draft', $defs: { node }, type: 'object', properties })).toEqual({
    type: 'object',
    properties: {
      $schema: { enum: ['x'] },
      nodes: { type: 'array', items: { type: 'object', properties: { next: {} } } },
    },
  });
});

test('a choice at the top level becomes one object, which requires what every branch does', () => {
  const branch = (kind, own) => ({
    properties: { kind: { const: kind }, [own]: { type: 'number' } },
    required: ['kind', own],
  });
  expect(schemaFor({ oneOf: [branch('a', 'x'), branch('b', 'y')] })).toEqual({
    type: 'object',
    properties: { kind: { anyOf: [{ enum: ['a'] }, { enum: ['b'] }] }, x: { type: 'number' }, y: { type: 'number' } },
    required: ['kind'],
  });
});
