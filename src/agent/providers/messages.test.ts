import { expect, test } from 'vitest';
import { recorded, startWire, USER } from './testing/scripted';

const OK = { text: 'ok' };
const BINDING = { block_binding: { prefix_mismatch_behavior: 'drop_block' } };

test('an address works with or without /v1', async () => {
  const { server } = await startWire('messages');
  server.replies.push(OK);
  const { ask } = await startWire('messages', undefined, { baseUrl: new URL(server.baseUrl).origin });
  await ask(OK);
  expect(server.requests.map(({ path }) => path)).toEqual(['/v1/messages']);
});

test.each([
  [
    'anthropic',
    {},
    {
      authorization: 'Bearer k',
      'anthropic-version': '2026-10-21',
      'anthropic-beta': 'thinking-binding-controls-2026-08-01',
      'anthropic-dangerous-direct-browser-access': 'true',
    },
  ],
  ['ollama', {}, { authorization: 'Bearer k' }],
  ['textgen', {}, { 'x-api-key': 'k' }],
  [
    undefined,
    { keyHeader: 'x-api-key', apiVersion: '2023-06-01' },
    { 'x-api-key': 'k', 'anthropic-version': '2023-06-01', 'anthropic-dangerous-direct-browser-access': 'true' },
  ],
])('%s with %j gets its own headers', async (vendor, settings, expected) => {
  const { ask, server } = await startWire('messages', vendor, { apiKey: 'k', ...settings });
  await ask(OK);
  const headers = Object.entries(server.requests[0].headers).filter(([name]) => /^(?:a[nu]th|x-)/.test(name));
  expect(Object.fromEntries(headers)).toEqual(expected);
});

test.each([
  [{}, { temperature: 0.5 }, { max_tokens: 16_384, thinking: { type: 'adaptive', display: 'summarized', ...BINDING } }],
  [{}, { reasoning: 'off', temperature: 0.5 }, { max_tokens: 16_384, thinking: { type: 'disabled' } }],
  [
    { thinking: 'adaptive', outputTokens: 128_000 },
    { reasoning: 'low' },
    {
      max_tokens: 32_000,
      thinking: { type: 'adaptive', display: 'summarized', ...BINDING },
      output_config: { effort: 'low' },
    },
  ],
  [
    { thinking: 'enabled' },
    { reasoning: 'high', outputTokens: 6000 },
    { max_tokens: 6000, thinking: { type: 'enabled', budget_tokens: 3000, ...BINDING } },
  ],
  [{ thinking: 'enabled' }, { reasoning: 'high', outputTokens: 1000 }, { max_tokens: 1000 }],
  [{ thinking: 'none', outputTokens: 4096 }, { reasoning: 'high', outputTokens: 9000 }, { max_tokens: 4096 }],
])('a model listed as %j and asked for %j is sent %j', async (listed, sampling, expected) => {
  const { ask, sent, server } = await startWire('messages', 'anthropic', { model: { id: 'm', ...listed } });
  await ask(OK, { sampling });
  const { model: _model, stream: _stream, system: _system, messages: _messages, tools: _tools, ...settings } = sent();
  expect([settings, server.refusals]).toEqual([expected, []]);
});

test('a model that cannot think adaptively gets a budget', async () => {
  const { ask, sent } = await startWire('messages', 'anthropic');
  const refusal = { status: 400, body: { error: { message: 'adaptive thinking is not supported on this model' } } };
  await ask([refusal, OK], { sampling: { reasoning: 'medium' } });
  expect(sent().thinking).toMatchObject({ type: 'enabled', budget_tokens: 4096 });
});

test('signed thinking survives a new system prompt, and only the prompt and the end are marked for the cache', async () => {
  const { ask, sent, server } = await startWire('messages', 'anthropic');
  const reply = await ask({ reasoning: 'hm', calls: [['a', {}]] });
  await ask(OK, { system: 'changed', entries: [USER, ...recorded(reply, { status: 'failed' })] });
  const { system, messages } = sent();
  const marked = [...system, ...messages.flatMap(({ content }) => content)].filter((block) => block.cache_control);
  expect(marked).toMatchObject([{ text: 'changed' }, { type: 'tool_result', is_error: true }]);
  expect(server.refusals).toEqual([]);
});

test('redacted thinking keeps its place, and unsigned thinking is dropped', async () => {
  const { ask, sent } = await startWire('messages');
  const blocks = [
    { type: 'redacted_thinking', data: 'sealed' },
    { type: 'text', text: 'First.' },
    { type: 'thinking', thinking: 'unsigned', signature: '' },
    { type: 'tool_use', id: 't1', name: 'a', input: { n: 1 } },
  ];
  const chunks = blocks.flatMap((block, index) => [
    { type: 'content_block_start', index, content_block: block },
    { type: 'content_block_stop', index },
  ]);
  const reply = await ask({ chunks: [...chunks, { type: 'message_stop' }] });
  await ask(OK, { entries: [USER, ...recorded(reply)] });
  expect(sent().messages[1].content).toEqual(blocks.toSpliced(2, 1));
});
