import { expect, test } from 'vitest';
import { startHarness } from '../../app/testing/harness';
import { APPROVE, DONE, GO, run as viaRun } from '../testing/replies';
import { hasHostedSearch } from './hostedSearch';
import { recorded, startServer, startWire, USER } from './testing/scripted';
import { CITED_TEXT, messagesReply, PAGE, SEARCH_RESULT, SEARCH_USE } from './testing/searching';

const SEARCHING = { maySearch: true };
const OPENING = { type: 'text', text: 'I will look.' };
const PAUSED = messagesReply([OPENING, SEARCH_USE], 'pause_turn');

test('Messages: a paused search is taken up again, and its blocks go back only beside its tools', async () => {
  const { ask, sent, server } = await startWire('messages', 'anthropic');
  const reply = await ask([PAUSED, messagesReply([SEARCH_RESULT, CITED_TEXT])], SEARCHING);
  expect(sent().tools.map(({ type }) => type)).toEqual([undefined, 'web_search_20260318', 'web_fetch_20260318']);
  expect(sent().messages.at(-1)).toEqual({ role: 'assistant', content: [OPENING, SEARCH_USE] });
  expect(reply).toMatchObject({
    text: 'I will look.\n\nIt takes 3.3 V.',
    searches: ['bme280'],
    webLinks: [PAGE],
    usage: { input: 200, output: 20 },
    hitLimit: false,
  });
  const entries = [USER, ...recorded(reply), USER];
  await ask(DONE, { entries, ...SEARCHING });
  expect(sent().messages[1].content).toEqual([OPENING, SEARCH_USE, SEARCH_RESULT, CITED_TEXT]);
  await ask(DONE, { entries });
  expect([sent().messages[1].content, server.refusals]).toEqual([[{ type: 'text', text: reply.text }], []]);
});

test('Messages: a provider that only ever pauses is given up, and no search goes back without its result', async () => {
  const { ask, server } = await startWire('messages', 'anthropic');
  expect(await ask(PAUSED, SEARCHING)).toMatchObject({ hitLimit: true, native: undefined });
  expect(server.requests).toHaveLength(5);
});

test('Messages: a model that refuses the newest tools gets the older, and one that refuses both says what to do', async () => {
  const { ask, sent } = await startWire('messages', 'anthropic');
  const refusal = (message) => ({ status: 400, body: { error: { message } } });
  await ask([refusal("Input tag 'web_search_20260318' does not match"), DONE], SEARCHING);
  expect(sent().tools[1]).toEqual({ type: 'web_search_20250305', name: 'web_search', max_uses: 8 });
  await expect(ask(refusal('Web search is not enabled.'), SEARCHING)).rejects.toThrow("Turn off the provider's search");
});

test('Responses: a search and its citations are read, and go back only beside its tool', async () => {
  const { ask, sent } = await startWire('responses', 'openai');
  const annotations = [
    { type: 'url_citation', ...PAGE },
    { type: 'url_citation', url: 'javascript:1' },
  ];
  const output = [
    { type: 'web_search_call', id: 'ws_1', status: 'completed', action: { type: 'open_page', url: PAGE.url } },
    { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: '3.3 V.', annotations }] },
  ];
  const reply = await ask({ chunks: [{ type: 'response.completed', response: { output } }] }, SEARCHING);
  expect([sent().tools.at(-1), reply.searches, reply.webLinks]).toEqual([{ type: 'web_search' }, [PAGE.url], [PAGE]]);
  const entries = [USER, ...recorded(reply), USER];
  await ask(DONE, { entries, ...SEARCHING });
  expect(sent().input.slice(1, -1)).toEqual(output);
  await ask(DONE, { entries });
  expect(JSON.stringify(sent())).not.toContain('web_search');
});

test.each([
  ['openrouter', 'openrouter:web_search'],
  ['groq', 'browser_search'],
])('Chat Completions: %s is offered %s', async (preset, type) => {
  const { ask, sent } = await startWire('chat', preset);
  const delta = { content: '3.3 V.', annotations: [{ type: 'url_citation', url_citation: PAGE }] };
  const reply = await ask({ chunks: [{ choices: [{ delta, finish_reason: 'stop' }] }] }, SEARCHING);
  expect([sent().tools.at(-1), reply.webLinks]).toEqual([{ type }, [PAGE]]);
  expect([preset, 'mistral'].map((each) => hasHostedSearch({ protocol: 'chat', preset: each }))).toEqual([true, false]);
});

test('the switch holds for one conversation and provider, and ends with device data', async () => {
  const server = await startServer([DONE]);
  const { run } = await startHarness(undefined, { hasRealProviders: true });
  const add = (protocol) => run('provider.add', { protocol, baseUrl: server.baseUrl, model: 'm' });
  const turnOn = () => run('assistant.providerSearch', { on: true });
  const offers = async () => {
    if ((await run(...GO)).state === 'waiting') await run(...APPROVE);
    return server.requests.splice(0).map(({ body }) => body.tools.some(({ type }) => type?.startsWith('web_search')));
  };
  await add('chat');
  await expect(turnOn()).rejects.toThrow('no search of its own');
  await add('responses');
  expect(await offers()).toEqual([false]);
  await turnOn();
  expect(await offers()).toEqual([true]);
  await add('messages');
  expect(await offers()).toEqual([false]);
  await turnOn();
  server.replies.unshift(viaRun('channel.measure', { id: 'dev.temp' }));
  expect(await offers()).toEqual([true, false]);
  await expect(turnOn()).rejects.toThrow('holds device data');
  await run('conversation.new');
  expect(await offers()).toEqual([false]);
});
