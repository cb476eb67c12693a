import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { soon } from '../app/testing/waiting';
import { providerCommands } from '../commands/provider';
import { parseOrExplain } from '../core/validation';
import { openDatabase } from '../storage/database';
import { ProfileStorage } from '../storage/profileStorage';
import { Profiles } from './profiles';
import { requestOf, startServer } from './providers/testing/scripted';

const KEY = 'sk-0123456789abcdefghijklmnop';
const CLOUD = 'https://cloud.example/v1';
const PRICES = 'https://prices.example/models';
const PRICED = {
  id: 'maker/m',
  context_length: 200_000,
  pricing: { prompt: '0.000003', completion: '0.000015', input_cache_read: '0.0000003' },
};

beforeEach(() => void (globalThis.indexedDB = new IDBFactory()));
afterEach(() => void (vi.unstubAllGlobals(), vi.useRealTimers()));

/** Each call is another tab on the same storage. */
async function openTab() {
  const profiles = new Profiles(new ProfileStorage(await openDatabase()));
  await profiles.load();
  const run = async (name, input = {}) => {
    const command = providerCommands.find((each) => each.name === `provider.${name}`);
    return command.run(parseOrExplain(command.input, input), { providers: profiles });
  };
  await run('options', { priceListUrl: PRICES, scanUrls: [] });
  const add = (baseUrl, more = {}) => run('add', { protocol: 'chat', baseUrl, model: 'm', ...more });
  const facts = () => profiles.factsOf(profiles.current);
  const send = async () => (await profiles.providerFor(profiles.current)).complete(requestOf());
  return { profiles, run, add, facts, send };
}

/** Stands in for the whole network, so that nothing is sent. */
function fakeNetwork(prices = async () => Response.json({ data: [PRICED] })) {
  const fetch = vi.fn(async (url) => (url === PRICES ? prices() : Response.json({ data: [{ id: 'm' }] })));
  vi.stubGlobal('fetch', fetch);
  return { fetch, priceCalls: () => fetch.mock.calls.filter(([url]) => url === PRICES) };
}

test('a profile of database 2 counts as consented, and its key still opens', async () => {
  const server = await startServer([{ text: 'In.' }], { apiKey: KEY });
  const stores = 'projects conversations contents devices profiles keys settings captures versions'.split(' ');
  const old = await openDB('sonde', 2, { upgrade: (fresh) => stores.forEach((name) => fresh.createObjectStore(name)) });
  const stored = { id: 'old', protocol: 'chat', baseUrl: server.baseUrl, model: 'm', isLocal: false, hasKey: true };
  const wrapping = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']);
  const iv = new Uint8Array(12);
  const cipher = { name: 'AES-GCM', iv, additionalData: Buffer.from(server.baseUrl) };
  await old.put('keys', { iv, ciphertext: await crypto.subtle.encrypt(cipher, wrapping, Buffer.from(KEY)) }, 'old');
  await old.put('keys', wrapping, 'wrapping key');
  await old.put('profiles', stored, 'old');
  await old.put('settings', 'old', 'profiles');
  old.close();

  const { profiles, send, run } = await openTab();
  expect(profiles.current).toMatchObject({
    ...stored,
    name: new URL(server.baseUrl).host,
    consentMs: expect.any(Number),
  });
  expect((await send()).text).toBe('In.');
  await run('consent', { id: 'old', given: false });
  expect((await openTab()).profiles.current.consentMs).toBeUndefined();
});

test('adding contacts nothing and records consent, and another model keeps the id', async () => {
  const { fetch } = fakeNetwork();
  const { add, run, profiles } = await openTab();
  const { id } = await add(`${CLOUD}/messages`, { protocol: 'messages', apiKey: KEY });
  await run('use', { id, model: 'other' });
  expect(profiles.current).toMatchObject({
    id,
    baseUrl: CLOUD,
    model: 'other',
    keyEnd: 'mnop',
    consentMs: expect.any(Number),
  });
  expect(JSON.stringify(await run('list'))).not.toContain(KEY);
  expect(fetch).not.toHaveBeenCalled();
});

test('turning the default off falls back to the demo, never to another provider', async () => {
  const { add, run, profiles } = await openTab();
  await add(CLOUD);
  const { id } = await add(CLOUD, { model: 'second' });
  await run('update', { id, enabled: false });
  expect(profiles.current.id).toBe('demo');
});

test("a tab with an old copy does not bring back another tab's withdrawn consent", async () => {
  const first = await openTab();
  const { id } = await first.add(CLOUD);
  await (await openTab()).run('consent', { id, given: false });
  await first.run('update', { id, name: 'Mine' });
  expect(first.profiles.current).toMatchObject({ name: 'Mine', consentMs: undefined });
});

test("one of Ollama's hosted models is not taken for a local one", async () => {
  const { add, run, profiles } = await openTab();
  const { id } = await add('http://bench.local/v1', { local: true, consent: false });
  await run('use', { id, model: 'big:120b-cloud' });
  expect(profiles.current).toMatchObject({ isLocal: false, consentMs: undefined });
});

test('a revoked key is no longer sent, and a new one is', async () => {
  const server = await startServer([{ text: 'In.' }], { apiKey: 'new' });
  const { add, run, send } = await openTab();
  const { id } = await add(server.baseUrl, { apiKey: KEY });
  await run('key', { id });
  await expect(send()).rejects.toThrow('needs a key');
  await run('key', { id, apiKey: 'new' });
  await send();
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, 'Bearer new']);
});

test("the window is the user's figure, else the server's, else the preset's", async () => {
  const server = await startServer([], { models: [{ id: 'm' }, { id: 'roomy', max_model_len: 32_768 }] });
  const { add, run, facts } = await openTab();
  const { id } = await add(server.baseUrl, { preset: 'ollama', local: true });
  expect(await facts()).toEqual({ contextTokens: 4096, price: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } });
  await run('use', { id, model: 'roomy' });
  await soon(facts).toMatchObject({ contextTokens: 32_768 });
  await run('update', { id, contextTokens: 9000 });
  expect((await facts()).contextTokens).toBe(9000);
  await run('update', { id, contextTokens: null });
  await soon(facts).toMatchObject({ contextTokens: 32_768 });
});

test('prices are fetched only once a cloud profile exists, anonymously, and once a day', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { priceCalls } = fakeNetwork();
  const { add, run, facts } = await openTab();
  await run('preview', { baseUrl: CLOUD });
  await add('http://bench.local/v1');
  expect([(await facts()).price, priceCalls()]).toEqual([undefined, []]);

  await add(CLOUD, { apiKey: KEY });
  const price = { input: 3e-6, output: 15e-6, cacheRead: 3e-7, cacheWrite: 3e-6 };
  await soon(facts).toEqual({ contextTokens: 200_000, price });
  vi.setSystemTime(Date.now() + 23 * 3_600_000);
  await (await openTab()).facts();
  expect(priceCalls()).toMatchObject([[PRICES, { credentials: 'omit', referrerPolicy: 'no-referrer' }]]);
  expect(priceCalls()[0][1].headers).toBeUndefined();
  vi.setSystemTime(Date.now() + 2 * 3_600_000);
  await facts();
  expect(priceCalls()).toHaveLength(2);
});

test.each([
  ['fails', () => Promise.reject(new TypeError('Failed to fetch'))],
  ['never answers', () => new Promise(() => {})],
])('a price list that %s is asked once, and leaves the price unknown', async (_, prices) => {
  const { priceCalls } = fakeNetwork(prices);
  const { add, facts } = await openTab();
  await add(CLOUD);
  expect([(await facts()).price, (await facts()).price, priceCalls().length]).toEqual([undefined, undefined, 1]);
});

test.each([
  [{ vendor: 'ollama', contextTokens: 4096 }, true, [expect.stringMatching(/4,096 tokens, and silently/)], 2],
  [{ contextTokens: 2048 }, true, [expect.stringMatching(/2,048 tokens, so/)], 2],
  [{ models: [{ id: 'm', max_model_len: 4096 }] }, true, [expect.stringMatching(/4,096 tokens, so/)], 1],
  [{ contextTokens: 16_384 }, true, [], 2],
  [{}, false, [], 1],
])('the test of a server with %j (local: %s) warns %j', async (settings, local, warnings, requestCount) => {
  const { baseUrl, requests } = await startServer([{ calls: [['ping', {}]] }], settings);
  const report = await (await openTab()).run('try', { baseUrl, model: 'm', local });
  expect([report.warnings, requests.length]).toEqual([warnings, requestCount]);
});

test('a scan names the servers that answer', async () => {
  const signed = await startServer([], { models: [{ id: 'tiny', owned_by: 'llamacpp' }] });
  const [locked, gone] = [await startServer([], { apiKey: KEY }), await startServer()];
  await gone.close();
  const { run } = await openTab();
  await run('options', { priceListUrl: null, scanUrls: [signed, locked, gone].map(({ baseUrl }) => baseUrl) });
  expect(await run('scan')).toMatchObject([
    { name: 'llama.cpp', preset: 'llamacpp', models: ['tiny'] },
    { baseUrl: locked.baseUrl, problem: 'It needs a key.' },
  ]);
});
