import { startScriptedProvider } from '../tools/scriptedProvider.mjs';
import { expectAccessibleAsShown } from './support/accessiblePart';
import { expect, startDemo, test } from './support/fixtures';

const KEY = 'sk-0123456789abcdefghijklmnop';
const MODELS = [
  { id: 'maker/large', context_length: 200_000, pricing: { prompt: '0.000003', completion: '0.000015' } },
  { id: 'maker/small', context_length: 131_072 },
];
const LOOK_UP = { reasoning: 'I should look.', calls: [['help_search', { query: 'flash firmware while connected' }]] };

async function openSetup(app, options = {}) {
  await app.run('provider.options', { priceListUrl: null, scanUrls: [], ...options });
  await app.button('Assistant').click();
  await app.button(/^Model: /).click();
  await app.getByRole('dialog').getByRole('button', { name: 'Add a model' }).click();
}

test("one conversation makes a tool round trip on each protocol, past each vendor's CORS rules", async ({
  app,
  provider,
}) => {
  await startDemo(app);
  const { baseUrl, replies, requests, refusals, settings } = provider;
  for (const [protocol, vendor, path] of [
    ['messages', 'anthropic', '/v1/messages'],
    ['responses', 'azure', '/v1/responses'],
    ['chat', 'gemini', '/v1/chat/completions'],
    ['messages', 'ollama', '/v1/messages'],
    ['chat', 'mistral', '/v1/chat/completions'],
  ]) {
    Object.assign(settings, { vendor, apiKey: KEY });
    replies.splice(0, 2, LOOK_UP, { text: `Done by ${vendor}.` });
    await app.run('provider.add', {
      protocol,
      baseUrl,
      model: vendor,
      preset: vendor,
      apiKey: KEY,
      contextTokens: 100_000,
    });
    expect(await app.run('assistant.send', { text: 'How do I flash?' })).toMatchObject({ text: `Done by ${vendor}.` });
    const { messages, input } = requests.at(-1).body;
    expect(JSON.stringify((messages ?? input).at(-1))).toContain('Release port');
    expect(requests.at(-1).path).toBe(path);
  }
  expect([refusals, requests.length]).toEqual([[], 10]);
  // The second request to each of the first two holds its signed reasoning.
  expect(JSON.stringify(requests[1].body)).toContain('"signature"');
  expect(JSON.stringify(requests[3].body)).toContain('"encrypted_content"');
});

test('a hosted provider is set up in three steps, and only with consent', async ({ app, provider }) => {
  Object.assign(provider.settings, { vendor: 'openrouter', apiKey: KEY, models: MODELS });
  provider.replies.push({ calls: [['ping', {}]] });
  await openSetup(app);
  await app.button('OpenRouter').click();
  await expect(app.getByRole('link', { name: 'Get a key' })).toHaveAttribute('href', /^https:\/\/openrouter\.ai\//);
  await app.getByText('Advanced').click();
  await app.getByLabel('Address').fill(provider.baseUrl);
  await app.getByLabel('API key').fill('wrong');
  await app.button('Next').click();
  await expect(app.getByRole('alert')).toContainText('refused the key');
  await app.getByLabel('API key').fill(KEY);
  await app.keyboard.press('Enter');

  await expect(app.getByRole('option')).toHaveText(['maker/large200k · $3 / $15', 'maker/small128k']);
  await app.keyboard.type('sma');
  await app.getByRole('option', { name: 'maker/small' }).click();
  await app.button('Test').click();
  await expect(app.getByText('The model works.')).toBeVisible();
  await expect(app.button('Add')).toBeDisabled();
  await expectAccessibleAsShown(app, '[role=dialog]');
  await app.getByLabel('Allow sending to').check();
  await app.button('Add').click();
  await expect(app.button('Model: maker/small')).toBeVisible();
  expect((await app.run('provider.list')).profiles).toMatchObject([
    { name: 'OpenRouter', consentMs: expect.any(Number) },
  ]);
});

test('a scan finds servers, names CORS, and the test warns of silent truncation', async ({ app, provider }) => {
  const closed = await startScriptedProvider([], { allowsOrigin: false });
  Object.assign(provider.settings, {
    vendor: 'ollama',
    contextTokens: 4096,
    models: [{ id: 'small', owned_by: 'library' }],
  });
  provider.replies.push({ calls: [['ping', {}]] });
  await openSetup(app, { scanUrls: [provider.baseUrl, closed.baseUrl] });
  expect(provider.lookups).toEqual([]);
  await app.button('Scan local servers').click();
  await expect(app.button(/CORS/)).toContainText(`allow ${new URL(app.url()).origin}`);
  await app.button(/^Ollama.*1 model/).click();
  await app.button('Next').click();
  await app.button('Test').click();
  await expect(app.getByRole('dialog')).toContainText(/4,096 tokens, and silently drops.*OLLAMA_CONTEXT_LENGTH/);
  await app.button('Add').click();
  await expect(app.button('Model: small')).toBeVisible();
  await closed.close();
  await expect(app.run('provider.models', { baseUrl: closed.baseUrl })).rejects.toThrow('Nothing answers there');
});

test('models are picked by keyboard, added and hidden, and a key and consent are withdrawn', async ({
  app,
  provider,
}) => {
  provider.settings.models = MODELS;
  const endpoint = { protocol: 'chat', baseUrl: provider.baseUrl };
  const { id } = await app.run('provider.add', { ...endpoint, model: 'maker/large', name: 'Lab', apiKey: KEY });
  await app.run('provider.use', { id: 'demo' });
  await app.button('Assistant').click();
  await app.button('Model: Scripted demo').click();
  await expect(app.getByRole('option')).toHaveCount(3);
  await expectAccessibleAsShown(app, '[role=dialog]');
  await app.keyboard.type('lab small');
  await expect(app.getByRole('option')).toHaveAttribute('data-focused');
  await app.keyboard.press('Enter');

  await app.button('Model: maker/small').click();
  await app.button('Model settings').click();
  await app.button('Settings of Lab').click();
  await expect(app.getByLabel('API key')).toHaveText('••••mnop');
  await app.button('Hide maker/large').click();
  await app.getByLabel('Search models, or add one by name').fill('my-own');
  await app.button('Add').click();
  await expect(app.getByRole('radio', { name: 'my-own' })).toBeVisible();
  await expectAccessibleAsShown(app, '[role=dialog]');
  await app.button('Revoke').click();
  await app.getByLabel('Allow sending to').click();
  await expect(app.getByLabel('Allow sending to')).not.toBeChecked();
  await app.button('Close').click();
  await app.button('Model: maker/small').click();
  await expect(app.getByRole('option')).toHaveText([/^maker\/small/, 'my-own', 'Scripted demo']);
  const [profile] = (await app.run('provider.list')).profiles;
  expect([profile.id, profile.hasKey, profile.consentMs]).toEqual([id, false, undefined]);
});
