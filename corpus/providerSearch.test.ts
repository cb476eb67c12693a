import { expect, test } from 'vitest';
import { recorded, startWire, USER } from '../src/agent/providers/testing/scripted';
import { eventsOf } from './files';

function distinct(pages) {
  expect(pages).not.toEqual([]);
  return [...new Set(pages.map(({ url }) => url))];
}

/** The reply to a recording, and the request that follows it. */
async function replay(protocol, chunks) {
  const { ask, sent } = await startWire(protocol);
  const reply = await ask({ chunks }, { maySearch: protocol !== 'chat' });
  await ask({ text: 'Done.' }, { entries: [USER, ...recorded(reply), USER], maySearch: protocol !== 'chat' });
  return { reply, next: sent() };
}

test("Anthropic's search goes back with its results and citations unchanged", async () => {
  const events = eventsOf('anthropic/anthropic-web-search-tool.1');
  const citations = events.flatMap(({ delta }) => delta?.citation ?? []);
  const [use, result] = events.flatMap(({ content_block: block }) => block ?? []);
  const { reply, next } = await replay('messages', events);
  expect(reply.searches).toEqual(['tech news today September 26 2025']);
  expect(reply.webLinks.map(({ url }) => url)).toEqual(distinct(citations));
  const { content } = next.messages[1];
  expect(content.slice(0, 2)).toEqual([{ ...use, input: { query: reply.searches[0] } }, result]);
  expect(content.flatMap((block) => block.citations ?? [])).toEqual(citations);
});

test("Anthropic's fetch is a source", async () => {
  const url = 'https://en.wikipedia.org/wiki/Maglemosian_culture';
  const { reply, next } = await replay('messages', eventsOf('anthropic/anthropic-web-fetch-tool.1'));
  expect(reply).toMatchObject({ searches: [url], webLinks: [{ url }] });
  expect(next.messages[1].content.map(({ type }) => type)).toEqual([
    'text',
    'server_tool_use',
    'web_fetch_tool_result',
    'text',
  ]);
});

test("OpenAI's searches and citations are those of its final response", async () => {
  const events = eventsOf('openai-responses/openai-web-search-tool.1');
  const { output } = events.at(-1).response;
  const actions = output.flatMap(({ action }) => action ?? []);
  const { reply, next } = await replay('responses', events);
  expect(reply.searches).toEqual(actions.map(({ query, url }) => query ?? url));
  expect(reply.webLinks.map(({ url }) => url)).toEqual(distinct(output.at(-1).content[0].annotations));
  expect(next.input.flatMap(({ action }) => action ?? [])).toEqual(actions);
});

test("Perplexity's citations keep their order, which its numbers refer to", async () => {
  const chunks = eventsOf('perplexity/perplexity-citations');
  expect((await replay('chat', chunks)).reply.webLinks.map(({ url }) => url)).toEqual(chunks.at(-1).citations);
});
