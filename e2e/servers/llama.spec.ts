import { startLlama } from '../../tools/tiny-model/server.mjs';
import { expect, startDemo, test } from '../support/fixtures';

const KEY = 'test-key';
/** What the generated model always says. One byte is about one of its tokens. */
const REPLY = 'Hi, wörld!';
const CONTEXT_TOKENS = 32_768;
let llama;

test.beforeAll(async () => {
  llama = await startLlama({ apiKey: KEY, contextTokens: CONTEXT_TOKENS });
});
test.afterAll(() => llama?.close());

/** This model calls a tool only when forced to, so the next request to it is changed on its way out. */
function forceCall(name) {
  const { fetch } = window;
  window.fetch = (url, init) => {
    if (!init?.body) return fetch(url, init);
    window.fetch = fetch;
    const body = JSON.parse(init.body);
    const forced = {
      tools: body.tools.filter((tool) => (tool.function ?? tool).name === name),
      tool_choice: url.endsWith('/messages') ? { type: 'any' } : 'required',
      [url.endsWith('/responses') ? 'max_output_tokens' : 'max_tokens']: 200,
    };
    return fetch(url, { ...init, body: JSON.stringify({ ...body, ...forced }) });
  };
}

const endpointOf = (protocol, apiKey = KEY) => ({ protocol, baseUrl: llama.baseUrl, model: 'tiny', apiKey });

for (const protocol of ['chat', 'responses', 'messages']) {
  test(`llama.cpp makes a tool call through ${protocol}, takes its result, and carries on`, async ({ app }) => {
    await app.run('provider.add', endpointOf(protocol));
    await app.evaluate(forceCall, 'help_search');
    const roundTrip = app.waitForRequest((request) =>
      /tool_call_id|function_call_output|tool_result/.test(request.postData() ?? ''),
    );
    for (const text of ['Help', 'Again'])
      expect(await app.run('assistant.send', { text })).toMatchObject({ state: 'done', text: REPLY });
    expect((await (await roundTrip).response()).status()).toBe(200);
    await app.getByText('Reasoning').first().click();
    await expect(app.getByText('m?').first()).toBeVisible();
  });

  test(`llama.cpp takes another provider's change through ${protocol}, and its refusals are explained`, async ({
    app,
  }) => {
    await startDemo(app);
    await app.run('assistant.send', { text: 'gauge' });
    await app.run('assistant.answer', { approve: true });
    await app.run('provider.add', endpointOf(protocol, 'wrong'));
    expect((await app.run('assistant.send', { text: 'Hello' })).text).toContain('refused the key');
    await app.run('provider.add', endpointOf(protocol));
    expect(await app.run('assistant.send', { text: 'Thanks' })).toMatchObject({ state: 'done', text: REPLY });
    expect((await app.run('assistant.send', { text: 'x'.repeat(CONTEXT_TOKENS) })).text).toContain(
      'too long for this model',
    );
  });
}

test('llama.cpp lists its window, and the test tells whether a model calls tools', async ({ app }) => {
  const { model, ...endpoint } = endpointOf('chat');
  expect(await app.run('provider.models', { baseUrl: llama.baseUrl, apiKey: KEY })).toEqual([model]);
  expect(await app.run('provider.preview', endpoint)).toMatchObject([{ contextTokens: CONTEXT_TOKENS }]);
  expect((await app.run('provider.try', endpointOf('chat'))).warnings).toEqual([
    expect.stringContaining('did not call'),
  ]);
  await app.evaluate(forceCall, 'ping');
  expect((await app.run('provider.try', endpointOf('chat'))).warnings).toEqual([]);
});
