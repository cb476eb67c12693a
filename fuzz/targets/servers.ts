// What a model's provider or an MCP server answers. Each answer comes from memory, through the real SDK where there is one.
import { answerOf } from '../../src/agent/mcp/answer';
import { listingOf } from '../../src/agent/mcp/listing';
import { wire as chat } from '../../src/agent/providers/chat';
import { connectionTo } from '../../src/agent/providers/connection';
import { exchange } from '../../src/agent/providers/exchange';
import { explainRefusal, Refusal } from '../../src/agent/providers/failures';
import { wire as messages } from '../../src/agent/providers/messages';
import { parseModels } from '../../src/agent/providers/modelList';
import { ProviderError } from '../../src/agent/providers/provider';
import { repair } from '../../src/agent/providers/repair';
import { ReplyBuilder } from '../../src/agent/providers/replyBuilder';
import { wire as responses } from '../../src/agent/providers/responses';
import { recorded, requestOf, USER } from '../../src/agent/providers/testing/scripted';
import {
  CITED_TEXT,
  messagesReply,
  PAGE,
  SEARCH_RESULT,
  SEARCH_USE,
} from '../../src/agent/providers/testing/searching';
import { markdownOf } from '../../src/agent/markdown';
import { jsonIn } from '../../src/core/network/messages';
import { textOf } from '../../src/core/text';
import { webLinksIn } from '../../src/core/webLinks';
import { chat as scriptedChat } from '../../tools/scripted/chat.mjs';
import { messages as scriptedMessages } from '../../tools/scripted/messages.mjs';
import { responses as scriptedResponses } from '../../tools/scripted/responses.mjs';
import { Finding, NAMES_NO_CAUSE } from '../fuzzer';

const connectionOf = (protocol) => connectionTo({ protocol, baseUrl: 'https://model.test/v1', isLocal: false });
const READER = { profile: 'p', model: 'm', hasTools: true, seesPictures: true, takesNative: true };

/** A reply that is accepted gets stored, and goes back in every later request. */
function sendBack(wire, connection, completion) {
  const turns = repair(structuredClone([USER, ...recorded(completion), USER]), READER);
  const request = { ...requestOf(), connection, model: { id: 'm' }, turns, sampling: {}, paused: [] };
  JSON.stringify(wire.body({ ...request, maySearch: true, concedes: () => false }));
}

async function replyIn(protocol, wire, reads) {
  const headers = { 'content-type': 'text/event-stream' };
  const answer = async () => new Response(ReadableStream.from(reads), { headers });
  const offline = { open: (body, root, _fetch, signal) => wire.open(body, root, answer, signal) };
  const [connection, reply] = [connectionOf(protocol), new ReplyBuilder()];
  const reader = wire.reader(reply);
  let completion;
  try {
    const body = { model: 'm', stream: true, max_tokens: 9 };
    completion = await exchange(offline, connection, body, requestOf(), { reply, reader });
  } catch (thrown) {
    const error = thrown instanceof Refusal ? explainRefusal(thrown, connection) : thrown;
    // No connection breaks here, so that would be a slip taken for one.
    if (
      !(error instanceof ProviderError) ||
      NAMES_NO_CAUSE.test(error.message) ||
      /connection broke/.test(error.message)
    )
      throw error;
    return error.message;
  }
  sendBack(wire, connection, completion);
  if (Object.values(completion.usage ?? {}).some((count) => !Number.isFinite(count)))
    throw new Finding('A count of tokens is not finite.');
  return JSON.stringify({ ...completion, calls: completion.calls.map((call) => ({ ...call, id: '' })) });
}

const REPLY = {
  reasoning: 'Let me see.',
  text: '<think>a</think> It is 3 µA.',
  calls: [
    ['run', { command: 'a.b' }],
    ['a', {}],
  ],
  usage: { input: 90, output: 4, cacheRead: 60, cacheWrite: 10 },
};
const ASKED = {
  model: 'm',
  messages: [],
  stream_options: { include_usage: true },
  include: ['reasoning.encrypted_content'],
  thinking: { type: 'adaptive' },
};
const eventsOf = (scripted, vendor?, end?) => [...scripted.events({ ...REPLY, end }, ASKED, { vendor, number: 1 })];
const OVERLOADED = { type: 'error', error: { type: 'overloaded_error', message: 'Try again in 2s.' } };
const OUTPUT = [
  { type: 'web_search_call', id: 'ws_1', action: { queries: ['bme280'], url: PAGE.url } },
  { type: 'message', phase: 'final_answer', content: [{ text: 'It is 3 V.', annotations: [PAGE] }] },
];
const EVENTS = {
  chat: [
    ...[undefined, 'openrouter', 'gemini', 'mistral'].map((vendor) => eventsOf(scriptedChat, vendor)),
    [{ citations: [PAGE.url], choices: [{ delta: { annotations: [{ url_citation: PAGE }] } }] }, OVERLOADED],
  ],
  responses: [
    eventsOf(scriptedResponses),
    eventsOf(scriptedResponses, undefined, 'limit'),
    [{ type: 'response.completed', response: { output: OUTPUT } }],
    [{ type: 'response.failed', response: OVERLOADED }],
  ],
  messages: [
    eventsOf(scriptedMessages),
    messagesReply([SEARCH_USE, SEARCH_RESULT, CITED_TEXT]).chunks,
    messagesReply(
      [
        { type: 'redacted_thinking', data: 'a' },
        { ...SEARCH_USE, type: 'tool_use' },
      ],
      'pause_turn',
    ).chunks,
    [OVERLOADED],
  ],
};

/** The text of a list of events as a stream of them. It is not parsed, since it may be nested too deeply to write again. */
function streamOf(list) {
  const events = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of list.matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === '{' && depth++ === 0) start = index;
    if (token === '}' && --depth === 0) events.push(list.slice(start, index + 1));
  }
  return events
    .map((event) => `event: ${/"type":"([\w.]*)"/.exec(event)?.[1] ?? 'message'}\ndata: ${event}\n\n`)
    .join('');
}

const ofJson = (samples, read) => ({
  samples: samples.map((sample) => JSON.stringify(sample)),
  read: (bytes) => read(jsonIn(textOf(bytes))),
});
const SCHEMA = {
  type: 'object',
  required: ['url'],
  $defs: { node: { properties: { next: { $ref: '#/$defs/node' }, kind: { const: 'a' } } } },
  properties: {
    url: { type: ['string', 'null'], format: 'uri', description: 'A page.' },
    nodes: { type: 'array', items: { allOf: [{ $ref: '#/$defs/node' }] } },
    depth: { anyOf: [{ enum: [1, 'all'] }, { type: 'null' }] },
  },
};
const MODEL = { id: 'a', context_length: 8192, meta: { n_ctx: 9 }, pricing: { prompt: '0.01', completion: 2 } };
const REFUSALS = [
  '{"error":{"message":"maximum context length is 4,096 tokens","code":400,"metadata":{"raw":"{\\"detail\\":\\"a\\"}"}}}',
  '[{"error":{"message":"Rate limit. Please try again in 1m2.5s."}},{"loc":["body",1],"msg":"a"}]',
  '<html><title>Bad gateway</title></html>',
];
const ANSWER =
  'Title: A\nURL: https://a.test/b_(c).\n[d](http://e.test:81) ![f](g) <img alt="h" src="i">\n```c\nj\n```';

export const SERVERS = {
  ...Object.fromEntries(
    Object.entries({ chat, responses, messages }).flatMap(([protocol, wire]) => {
      const lists = EVENTS[protocol].map((events) => JSON.stringify(events));
      const stream = (reads) => replyIn(protocol, wire, reads);
      return [
        [`${protocol}-stream`, { samples: lists.map(streamOf), stream }],
        [`${protocol}-events`, { samples: lists, seal: (bytes) => Buffer.from(streamOf(textOf(bytes))), stream }],
      ];
    }),
  ),
  refusal: {
    samples: REFUSALS,
    read: (bytes) =>
      [400, 429].map((status) => explainRefusal(new Refusal(status, textOf(bytes)), connectionOf('chat'))),
  },
  'model-list': ofJson([{ data: [MODEL, { id: 'models/gemma' }] }, [MODEL]], parseModels),
  'mcp-schema': ofJson([SCHEMA], (inputSchema) => listingOf([{ name: 'open', description: 'Opens.', inputSchema }])),
  'mcp-answer': {
    samples: [ANSWER],
    read: (bytes) => webLinksIn(answerOf({ content: [{ type: 'text', text: textOf(bytes) }] }).text),
  },
  'answer-export': {
    samples: [ANSWER],
    read: (bytes) => markdownOf({ title: '', entries: recorded({ text: textOf(bytes), calls: [] }) }),
  },
};
