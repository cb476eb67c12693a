import { afterEach, beforeEach, expect, test } from 'vitest';
import { startScriptedProvider } from '../../../tools/scriptedProvider.mjs';
import { chatProvider } from './chat';

let server;
beforeEach(async () => void (server = await startScriptedProvider()));
afterEach(() => server.close());

const USER = { kind: 'user', text: 'hi', context: '' };
const chunks = (...deltas) => ({
  chunks: [
    ...deltas.map((delta) => ({ choices: [{ delta }] })),
    { choices: [{ finish_reason: 'stop' }] },
    { choices: [] },
  ],
});
const fragment = (id, index, name, args) => ({ tool_calls: [{ id, index, function: { name, arguments: args } }] });

function complete(reply, entries = [USER], model = 'm') {
  server.replies.splice(0, 1, reply);
  const request = { system: 's', entries, tools: [], signal: new AbortController().signal, onProgress: () => {} };
  return chatProvider({ id: 'p', baseUrl: server.baseUrl, model }, undefined).complete(request);
}

test.each([
  [
    'no index',
    [
      fragment('x', undefined, 'a', '{"n"'),
      fragment(undefined, undefined, undefined, ':1}'),
      fragment('y', undefined, 'b', '{}'),
    ],
  ],
  [
    'empty ids and names later on',
    [fragment('x', 0, 'a', ''), fragment('', 0, '', '{"n":1}'), fragment('y', 1, 'b', '{}')],
  ],
  ['no ids at all', [fragment('', 0, 'a', '{"n":1}'), fragment('', 1, 'b', '{}')]],
  ['one id for both', [fragment('x', 0, 'a', '{"n":1}'), fragment('x', 1, 'b', '{}')]],
  ['one index for both', [fragment('x', 0, 'a', '{"n":1}'), fragment('y', 0, 'b', '{}')]],
  [
    'a last fragment at the next index',
    [fragment('x', 0, 'a', '{"n"'), fragment(undefined, 1, undefined, ':1}'), fragment('y', 2, 'b', '{}')],
  ],
  [
    'interleaved fragments',
    [fragment('x', 0, 'a', '{"n"'), fragment('y', 1, 'b', '{}'), fragment(undefined, 0, undefined, ':1}')],
  ],
])('tool calls with %s are kept apart, and can be sent back', async (_, deltas) => {
  const reply = await complete(chunks(...deltas));
  expect(reply.calls.map(({ name, arguments: args }) => `${name} ${args}`)).toEqual(['a {"n":1}', 'b {}']);
  const results = reply.calls.map(({ id }) => ({ kind: 'result', call: id, text: 'ok' }));
  expect(
    (await complete({ text: 'fine' }, [USER, { kind: 'assistant', profile: 'p', ...reply }, ...results])).text,
  ).toBe('fine');
});

test('think tags split across chunks are reasoning', async () => {
  const reply = await complete(chunks(...['<th', 'ink>hm</thi', 'nk>\nHello'].map((content) => ({ content }))));
  expect(reply).toMatchObject({ reasoning: 'hm', text: 'Hello' });
});

test('broken arguments are never replayed, and signatures and reasoning go only where they are wanted', async () => {
  const call = { id: 'abcdefghi', providerId: 'x', name: 'a.b', arguments: '{"cut', extra: { signature: 's' } };
  const history = (profile) => [
    USER,
    { kind: 'assistant', profile, text: '', reasoning: 'why', calls: [call] },
    { kind: 'result', call: call.id, text: 'no' },
  ];
  await complete({ text: 'a' }, history('p'), 'deepseek-v4');
  await complete({ text: 'a' }, history('other'));
  const sentCall = { type: 'function', function: { name: 'a_b', arguments: '{}' } };
  expect(server.requests.map(({ body }) => body.messages[2])).toEqual([
    {
      role: 'assistant',
      content: '',
      reasoning_content: 'why',
      tool_calls: [{ ...sentCall, id: 'x', extra_content: call.extra }],
    },
    { role: 'assistant', content: '', tool_calls: [{ ...sentCall, id: 'abcdefghi' }] },
  ]);
});

test.each([
  [{ text: 'half', end: 'cut' }, 'stopped before its end'],
  [{ chunks: [{ error: { message: 'upstream fell over' } }] }, 'upstream fell over'],
  [{ status: 429, body: { error: { message: 'slow down' } } }, 'rate limit or quota'],
  [{ status: 404 }, 'usually ends in /v1'],
])('%j fails with its cause, after one request', async (reply, message) => {
  await expect(complete(reply)).rejects.toThrow(message);
  expect(server.requests).toHaveLength(1);
});
