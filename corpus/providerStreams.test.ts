import { afterEach, expect, test, vi } from 'vitest';
import { providerAt, recorded, requestOf, USER } from '../src/agent/providers/testing/scripted';
import { eventsOf, readCorpus } from './files';

afterEach(vi.unstubAllGlobals);

const read = (name) => readCorpus('provider-streams', name).toString();

function framed(protocol, events, lineEnd = '\n') {
  const frames = events.map(
    (event) => `${protocol === 'chat' ? '' : `event: ${event.type}\n`}data: ${JSON.stringify(event)}\n\n`,
  );
  return Buffer.from((frames.join('') + (protocol === 'chat' ? 'data: [DONE]\n\n' : '')).replaceAll('\n', lineEnd));
}

/** A socket joins small writes, so the reads are made here, and nothing is sent. */
function answerWith(...responses) {
  const bodies = [];
  vi.stubGlobal('fetch', async (_url, { body }) => responses[bodies.push(JSON.parse(body)) - 1]);
  return bodies;
}

function inReads(bytes, size) {
  let at = 0;
  const pull = (controller) =>
    at < bytes.length ? controller.enqueue(bytes.subarray(at, (at += size))) : controller.close();
  return new Response(new ReadableStream({ pull }));
}

const complete = (protocol, request) =>
  providerAt({ protocol, baseUrl: 'http://recording.test/v1' }).complete(requestOf(request));

/** Reads of one byte split the stream at every byte. The other sizes and line ends must give the same. */
async function replay(protocol, events) {
  const outcomes = [];
  for (const [size, lineEnd] of [
    [1, '\n'],
    [7, '\r\n'],
    [997, '\n'],
    [Infinity, '\n'],
  ]) {
    answerWith(inReads(framed(protocol, events, lineEnd), size));
    outcomes.push(
      await complete(protocol).then(
        (reply) => ({
          ...reply,
          calls: reply.calls.map(({ name, arguments: args }) => [name, JSON.parse(args || '{}')]),
        }),
        ({ kind, message }) => ({ kind, message }),
      ),
    );
  }
  for (const outcome of outcomes) expect(outcome).toEqual(outcomes[0]);
  return outcomes[0];
}

const WEATHER = [['weather', { location: 'San Francisco' }]];
const LONG = 120_000;

test.each([
  ['alibaba/alibaba-tool-call', WEATHER],
  ['deepseek/deepseek-tool-call', WEATHER],
  ['groq/groq-tool-call', [['weather', {}]]],
  ['mistral/mistral-tool-call', WEATHER],
  ['mistral/mistral-incremental-tool-call', [['webSearchTool', { query: 'current Berlin weather' }]]],
  ['xai/xai-tool-call', WEATHER],
  ['openai-chat/openai-text', []],
  ['openai-chat/azure-model-router.1', []],
  ['deepseek/deepseek-reasoning', []],
  ['groq/groq-reasoning', []],
  ['mistral/mistral-text', []],
  ['perplexity/perplexity-citations', []],
  ['xai/xai-text', []],
])(
  'Chat Completions: %s',
  async (file, calls) => {
    const chunks = eventsOf(file);
    const joined = (key) => chunks.map((chunk) => chunk.choices?.[0]?.delta?.[key] ?? '').join('');
    const { usage } = chunks.findLast((chunk) => chunk.usage);
    const reply = await replay('chat', chunks);
    expect(reply).toMatchObject({
      text: joined('content'),
      reasoning: joined('reasoning') + joined('reasoning_content'),
      calls,
    });
    expect([reply.usage.input, reply.usage.input + reply.usage.output]).toEqual([
      usage.prompt_tokens,
      usage.total_tokens,
    ]);
  },
  LONG,
);

test("Mistral's content arrays give text and reasoning apart", async () => {
  expect(await replay('chat', eventsOf('mistral/mistral-reasoning'))).toMatchObject({
    text: '2 + 2 = 4',
    reasoning: expect.stringContaining('basic arithmetic'),
  });
});

/** One recording holds four responses in a row. */
function responsesIn(file) {
  const responses = [];
  for (const event of eventsOf(file)) {
    if (event.type === 'response.created') responses.push([]);
    responses.at(-1).push(event);
  }
  return responses;
}

test.each([
  'openai-responses/openai-reasoning-encrypted-content.1',
  'openai-responses/openai-phase.1',
  'openai-responses/github-copilot-id-rotation.1',
  'openai-responses/openai-web-search-tool.1',
  'azure-responses/azure-text.1',
  'azure-responses/azure-tool-call.1',
  'lmstudio-responses/lmstudio-tool-call.1',
  'xai/xai-text-with-reasoning-streaming-store-false.1',
])(
  "Responses: %s adds up to the provider's own final response",
  async (file) => {
    for (const events of responsesIn(file)) {
      const { output, usage } = events.at(-1).response;
      const items = (type) => output.filter((item) => item.type === type);
      const texts = (type) =>
        items(type).flatMap((item) => [...(item.summary ?? []), ...(item.content ?? [])].map(({ text }) => text));
      expect(await replay('responses', events)).toMatchObject({
        text: texts('message').join('\n\n'),
        reasoning: texts('reasoning').join('\n\n'),
        calls: items('function_call').map((call) => [call.name, JSON.parse(call.arguments)]),
        usage: {
          input: usage.input_tokens,
          output: usage.output_tokens,
          cacheRead: usage.input_tokens_details.cached_tokens,
        },
      });
    }
  },
  LONG,
);

async function sentBack(protocol, events) {
  const bodies = answerWith(...[0, 1].map(() => inReads(framed(protocol, events), Infinity)));
  await complete(protocol, { entries: [USER, ...recorded(await complete(protocol)), USER] });
  return bodies[1];
}

test('encrypted reasoning goes back as its finished item had it, and a message keeps its phase', async () => {
  const [events] = responsesIn('openai-responses/openai-reasoning-encrypted-content.1');
  const [reasoning, call] = events.filter(({ type }) => type === 'response.output_item.done').map(({ item }) => item);
  expect((await sentBack('responses', events)).input.slice(1, 4)).toMatchObject([
    reasoning,
    { type: 'function_call', id: call.id, call_id: call.call_id },
    { type: 'function_call_output', call_id: call.call_id },
  ]);
  const { input } = await sentBack('responses', eventsOf('openai-responses/openai-phase.1'));
  expect(input.map(({ phase }) => phase)).toEqual([undefined, 'commentary', 'final_answer', undefined]);
});

const ELEMENTS = [['json', { elements: [{ location: 'San Francisco', temperature: 58, condition: 'sunny' }] }]];

test.each([
  ['anthropic-text', []],
  ['anthropic-json-tool.1', ELEMENTS],
  ['anthropic-json-tool.2', ELEMENTS],
  ['anthropic-tool-no-args', [['updateIssueList', {}]]],
  ['anthropic-clear-thinking.1', []],
  ['anthropic-message-delta-input-tokens', [], { input: 61, output: 2 }],
  ['anthropic-web-search-tool.1', []],
  ['anthropic-web-fetch-tool.1', []],
  [
    'anthropic-code-execution-20260120-prompt-cache.1',
    [],
    { input: 9632, output: 198, cacheRead: 6289, cacheWrite: 3337 },
  ],
  ['duplicate-message-start', [], { input: 17, output: 227 }],
])(
  'Messages: %s',
  async (file, calls, usage = {}) => {
    const events = eventsOf(`anthropic/${file}`);
    const joined = (key) => events.map(({ delta }) => delta?.[key] ?? '').join('');
    expect(await replay('messages', events)).toMatchObject({
      // A paragraph ends where a page was fetched.
      text: joined('text').replace(/(?<=what it's about\.)/, '\n\n'),
      reasoning: joined('thinking'),
      calls,
      usage,
    });
  },
  LONG,
);

test('signed thinking goes back whole', async () => {
  const events = eventsOf('anthropic/anthropic-clear-thinking.1');
  const joined = (key) => events.map(({ delta }) => delta?.[key] ?? '').join('');
  expect((await sentBack('messages', events)).messages[1].content).toEqual([
    { type: 'thinking', thinking: joined('thinking'), signature: joined('signature') },
    { type: 'text', text: joined('text') },
  ]);
});

test.each([
  ['messages', 'anthropic/anthropic-refusal', 'declined to answer'],
  ['responses', 'openai-responses/openai-error.1', 'quota or credit'],
])('%s: %s is a lasting failure', async (protocol, file, cause) => {
  expect(await replay(protocol, eventsOf(file))).toEqual({ kind: 'lasting', message: expect.stringContaining(cause) });
});

test('a quota that is used up is not worth retrying', async () => {
  answerWith(new Response(read('openai-responses/openai-error.1.json'), { status: 429 }));
  await expect(complete('responses')).rejects.toMatchObject({ kind: 'lasting' });
});

test.each([
  [
    'chat',
    'openai-chat/reasoning-model-legacy-parameter-error',
    'mistral/mistral-text',
    { max_completion_tokens: 99, temperature: 0 },
  ],
  [
    'responses',
    'openai-responses/reasoning-model-temperature-error',
    'azure-responses/azure-text.1',
    { max_output_tokens: 99 },
  ],
])('%s: %s is answered by a request that avoids it', async (protocol, error, stream, expected) => {
  const refusal = new Response(read(`${error}.json`), { status: 400 });
  const bodies = answerWith(refusal, inReads(framed(protocol, eventsOf(stream)), Infinity));
  await complete(protocol, { sampling: { outputTokens: 99, temperature: 0 } });
  expect(Object.fromEntries(Object.entries(bodies[1]).filter(([key]) => /^max_|^temp/.test(key)))).toEqual(expected);
});
