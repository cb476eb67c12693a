import { startLlama } from '../../tools/tiny-model/server.mjs';
import { expect, startDemo, test } from '../support/fixtures';

const KEY = 'test-key';
/** What the generated model always says. One byte is about one of its tokens. */
const REPLY = 'Hi, wörld!';
let llama;

test.beforeAll(async () => {
  llama = await startLlama({ apiKey: KEY, contextTokens: 16_384 });
});
test.afterAll(() => llama?.close());

const addLlama = (app, apiKey = KEY) =>
  app.run('provider.add', { protocol: 'chat', baseUrl: llama.baseUrl, model: 'tiny', apiKey });

test('llama.cpp takes our tools, streams its reasoning and answer, and carries on', async ({ app }) => {
  await startDemo(app);
  expect(await app.run('provider.models', { baseUrl: llama.baseUrl, apiKey: KEY })).toEqual(['tiny']);
  await addLlama(app);
  for (const text of ['Hello', 'Again'])
    expect(await app.run('assistant.send', { text })).toEqual({ state: 'done', text: REPLY });
  await app.getByText('Reasoning').first().click();
  await expect(app.getByText('m?').first()).toBeVisible();
});

test('llama.cpp makes a tool call, and takes its result', async ({ app }) => {
  // This model calls a tool only when forced to, so the first request is changed on its way out.
  await app.evaluate(() => {
    const { fetch } = window;
    window.fetch = (url, init) => {
      window.fetch = fetch;
      const body = JSON.parse(init.body);
      const tools = body.tools.filter((tool) => tool.function.name === 'source_status');
      return fetch(url, {
        ...init,
        body: JSON.stringify({ ...body, tools, tool_choice: 'required', max_tokens: 200 }),
      });
    };
  });
  await addLlama(app);
  expect(await app.run('assistant.send', { text: 'Status?' })).toEqual({ state: 'done', text: REPLY });
  await app.getByText('source.status').click();
  await expect(app.getByRole('log')).toContainText('id: Use up to 64 letters');
});

test('llama.cpp takes a history with a change made by another provider', async ({ app }) => {
  await startDemo(app);
  await app.run('assistant.send', { text: 'gauge' });
  await app.run('assistant.answer', { approve: true });
  await addLlama(app);
  expect(await app.run('assistant.send', { text: 'Thanks' })).toEqual({ state: 'done', text: REPLY });
});

test("llama.cpp's refusals are explained", async ({ app }) => {
  await addLlama(app, 'wrong');
  expect((await app.run('assistant.send', { text: 'Hello' })).text).toContain('refused the key');
  await addLlama(app);
  expect((await app.run('assistant.send', { text: 'x'.repeat(20_000) })).text).toContain('too long for this model');
});
