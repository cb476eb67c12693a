// An endpoint for all three protocols that follows a script, and refuses the requests that real providers refuse.
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { chat } from './scripted/chat.mjs';
import { firstProblem } from './scripted/common.mjs';
import { messages } from './scripted/messages.mjs';
import { responses } from './scripted/responses.mjs';
import { listen } from './staticServer.mjs';

const PROTOCOLS = { '/v1/chat/completions': chat, '/v1/responses': responses, '/v1/messages': messages };
const ANTHROPIC_HEADERS = 'x-api-key, anthropic-version, anthropic-beta, anthropic-dangerous-direct-browser-access';

/** Fixed lists, as Gemini, Mistral and Ollama have. */
function allowedHeaders(vendor) {
  const more = vendor === 'azure' ? 'api-key' : !vendor || vendor === 'anthropic' ? ANTHROPIC_HEADERS : 'accept';
  return `authorization, content-type, ${more}`;
}

const keyIn = (headers, vendor) =>
  vendor === 'azure' ? headers['api-key'] : (headers['x-api-key'] ?? headers.authorization?.replace('Bearer ', ''));

const tokensIn = (value) => Math.ceil(JSON.stringify(value).replace(/[\w+/]{2000,}/g, '').length / 4);

function refusal(status, message, vendor) {
  const body = { error: { message } };
  return { status, body: vendor === 'gemini' ? [body] : body };
}

function refusalOf(protocol, raw, body, headers, { vendor, contextTokens }) {
  const problem =
    (!body.stream && 'stream must be true') ||
    (/(?<!\\)\\ud[89a-f]/.test(raw) && 'the body holds half of a surrogate pair') ||
    firstProblem(protocol.checks(body, { vendor, headers })) ||
    (vendor !== 'ollama' &&
      tokensIn(body) > contextTokens &&
      `This model's maximum context length is ${contextTokens} tokens. However, you sent ${tokensIn(body)} tokens.`);
  return problem ? refusal(vendor === 'mistral' ? 422 : 400, problem, vendor) : undefined;
}

async function stream(response, protocol, events, { end, delayMs }) {
  response.setHeader('content-type', 'text/event-stream');
  response.flushHeaders();
  for (const event of events) {
    if (response.destroyed) return;
    response.write(`${protocol === chat ? '' : `event: ${event.type}\n`}data: ${JSON.stringify(event)}\n\n`);
    if (delayMs) await sleep(delayMs);
  }
  if (end !== 'hang') response.end(end === 'cut' || protocol !== chat ? '' : 'data: [DONE]\n\n');
}

/**
 * Each request takes the next of `replies`, and the last one repeats. A reply is one of:
 * - `{ text, reasoning, calls: [[name, args]], usage: { input, output, cacheRead, cacheWrite }, delayMs }`, all
 *   optional. `end: 'hang' | 'cut'` leaves it unfinished, and `end: 'limit'` ends it at the output limit.
 * - `{ chunks }`, sent as they are.
 * - `{ status, headers, body }`.
 *
 * `settings` can be changed while it runs:
 * - `vendor` adds the rules and habits of openai, azure, anthropic, gemini, mistral, deepseek, openrouter or ollama.
 * - `models` is its list, `apiKey` the key that it wants, and `allowsOrigin: false` turns CORS off.
 * - `contextTokens` is its window. Past it a request is refused, or as ollama is silently cut.
 *
 * `requests` are those for the model, `refusals` say why some broke the rules, and `lookups` are all the others.
 */
export async function startScriptedProvider(replies = [], settings = {}) {
  const requests = [];
  const refusals = [];
  const lookups = [];
  const { origin, close } = await listen(async (request, response) => {
    const { vendor, apiKey, models = [{ id: 'scripted' }], allowsOrigin = true, contextTokens = Infinity } = settings;
    const { headers, method } = request;
    const { pathname: path } = new URL(request.url, origin);
    const answer = ({ status, headers: extra, body = {} }) =>
      response.writeHead(status, { 'content-type': 'application/json', ...extra }).end(JSON.stringify(body));
    if (allowsOrigin) response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', allowedHeaders(vendor));
    if (method === 'OPTIONS') return response.end();
    const wrongKey = apiKey && keyIn(headers, vendor) !== apiKey && refusal(401, 'Incorrect API key provided.', vendor);

    const protocol = PROTOCOLS[path];
    if (!protocol) {
      lookups.push({ path, headers });
      const list = { status: 200, body: { data: models } };
      return answer(wrongKey || (path === '/v1/models' ? list : refusal(404, 'Not found.', vendor)));
    }
    const raw = await readText(request);
    const body = JSON.parse(raw);
    requests.push({ path, headers, body });
    const refused = wrongKey || refusalOf(protocol, raw, body, headers, settings);
    if (refused) refusals.push([refused.body].flat()[0].error.message);
    const reply = refused ?? (replies.length > 1 ? replies.shift() : replies[0]);
    if (reply.status) return answer(reply);
    const whole = { text: '', reasoning: '', calls: [], ...reply };
    const counted = { input: Math.min(tokensIn(body), contextTokens), output: tokensIn([whole.text, whole.calls]) };
    whole.usage = { ...counted, cacheRead: 0, cacheWrite: 0, ...reply.usage };
    const events = reply.chunks ?? protocol.events(whole, body, { vendor, number: requests.length });
    return stream(response, protocol, events, reply);
  });
  return { baseUrl: `${origin}/v1`, requests, refusals, lookups, replies, settings, close };
}
