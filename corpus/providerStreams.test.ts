import { expect, test } from 'vitest';
import { chatProvider } from '../src/agent/providers/chat';
import { startScriptedProvider } from '../tools/scriptedProvider.mjs';
import { readCorpus } from './files';

async function replay(name) {
  const chunks = readCorpus('provider-streams', `${name}.chunks.txt`)
    .toString()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const server = await startScriptedProvider([{ chunks }]);
  const request = {
    system: 's',
    entries: [{ kind: 'user', text: 'hi' }],
    tools: [],
    signal: new AbortController().signal,
    onProgress: () => {},
  };
  const reply = await chatProvider({ id: 'p', baseUrl: server.baseUrl, model: 'm' }, undefined)
    .complete(request)
    .finally(server.close);
  const joined = (key) => chunks.map((chunk) => chunk.choices?.[0]?.delta?.[key] ?? '').join('');
  return { reply, joined };
}

test.each([
  ['alibaba/alibaba-tool-call', 'weather', { location: 'San Francisco' }],
  ['deepseek/deepseek-tool-call', 'weather', { location: 'San Francisco' }],
  ['groq/groq-tool-call', 'weather', {}],
  ['mistral/mistral-tool-call', 'weather', { location: 'San Francisco' }],
  ['mistral/mistral-incremental-tool-call', 'webSearchTool', { query: 'current Berlin weather' }],
  ['xai/xai-tool-call', 'weather', { location: 'San Francisco' }],
])('%s gives its one call', async (file, name, args) => {
  const { reply } = await replay(file);
  expect(reply.calls.map((call) => [call.name, JSON.parse(call.arguments)])).toEqual([[name, args]]);
});

test.each([
  ['openai-chat/openai-text', 'reasoning'],
  ['openai-chat/azure-model-router.1', 'reasoning'],
  ['deepseek/deepseek-reasoning', 'reasoning_content'],
  ['groq/groq-reasoning', 'reasoning'],
  ['mistral/mistral-text', 'reasoning'],
  ['perplexity/perplexity-citations', 'reasoning'],
  ['xai/xai-text', 'reasoning_content'],
])('%s gives all its text and reasoning', async (file, reasoningField) => {
  const { reply, joined } = await replay(file);
  expect(reply.text).not.toBe('');
  expect(reply).toMatchObject({ text: joined('content'), reasoning: joined(reasoningField), calls: [] });
});

test("Mistral's content arrays give text and reasoning apart", async () => {
  const { reply } = await replay('mistral/mistral-reasoning');
  expect(reply).toMatchObject({ text: '2 + 2 = 4', reasoning: expect.stringContaining('basic arithmetic') });
});
