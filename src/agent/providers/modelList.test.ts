import { expect, test } from 'vitest';
import { addressSpaceOf } from './addresses';
import { parseModels } from './modelList';
import { presetOf } from './presets';
import { priceFinder } from './priceList';

test.each([
  [{ data: [{ id: 'm', meta: { n_ctx: 4096, n_ctx_train: 131_072 } }] }, { contextTokens: 4096 }],
  [
    { data: [{ id: 'm', context_window: 8192, pricing: 'ask us' }, { no: 'id' }] },
    { contextTokens: 8192, price: undefined },
  ],
  [[{ id: 'm', context_length: 32_768, pricing: { input: 2, output: 8 } }], { price: { input: 2e-6, output: 8e-6 } }],
  [{ data: [{ id: 'm', pricing: { prompt: '-1', completion: '-1' } }] }, { price: undefined }],
  [{ data: [{ id: 'models/gemini-9' }] }, { id: 'gemini-9' }],
  [
    {
      data: [
        {
          id: 'm',
          max_input_tokens: 200_000,
          max_tokens: 64_000,
          capabilities: { thinking: { types: { adaptive: { supported: false }, enabled: { supported: true } } } },
        },
      ],
    },
    { contextTokens: 200_000, outputTokens: 64_000, thinking: 'enabled' },
  ],
])('the list %j gives %j', (list, expected) => {
  expect(parseModels(list)).toMatchObject([expected]);
});

test.each([
  ['claude-opus-4-5-20251101', 'anthropic/claude-opus-4.5'],
  ['gpt-5-2026-01-01', 'openai/gpt-5'],
  ['accounts/fireworks/models/glm-4p5', 'z-ai/glm-4.5'],
  ['openai/gpt-5:free', 'openai/gpt-5:free'],
  ['gpt-5-mini', undefined],
])('%s is priced as %s', (id, expected) => {
  const listed = ['anthropic/claude-opus-4.5', 'openai/gpt-5', 'openai/gpt-5:free', 'z-ai/glm-4.5'];
  expect(priceFinder(listed.map((name) => ({ id: name })))(id)?.id).toBe(expected);
});

test.each([
  ['loopback', ['localhost', 'app.localhost', '127.8.0.1', '[::1]']],
  ['local', ['10.0.0.2', '172.31.0.1', '192.168.1.1', '100.64.0.1', '[fd00::1]', 'bench', 'bench.local']],
  ['public', ['172.32.0.1', '[2001:db8::1]', 'localhost.example', '10.0.0.2.example']],
])('%s hosts are recognised', (space, hosts) => {
  expect(hosts.map((host) => addressSpaceOf(`http://${host}:1/v1`))).toEqual(hosts.map(() => space));
});

test.each([
  ['https://api.mistral.ai/v1', 'mistral'],
  ['https://mine.openai.azure.com/openai/v1', 'azure'],
  ['http://192.168.1.9:11434/v1', 'ollama'],
  ['http://localhost:8080/v1', undefined],
  ['https://api.mistral.ai.example/v1', undefined],
])('the address %s belongs to the preset %s', (baseUrl, id) => {
  expect(presetOf({ baseUrl })?.id).toBe(id);
});
