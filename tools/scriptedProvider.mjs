// A Chat Completions endpoint that follows a script, and refuses the requests that real providers refuse.
import { json } from 'node:stream/consumers';
import { listen } from './staticServer.mjs';

function problemWith({ messages, tools = [], stream }) {
  if (!stream) return 'stream must be true';
  if (tools.some((tool) => !/^[A-Za-z_][\w-]{0,63}$/.test(tool.function.name))) return 'bad tool name';
  if (/"(\$schema|\$ref|additionalProperties)"/.test(JSON.stringify(tools))) return 'unsupported schema keyword';
  const seen = new Set();
  let open = [];
  for (const [i, message] of messages.entries()) {
    if (message.role === 'tool') {
      if (!open.includes(message.tool_call_id)) return 'a result with no call';
      open = open.filter((id) => id !== message.tool_call_id);
      continue;
    }
    if (open.length > 0) return 'a call with no result';
    if (message.role === messages[i - 1]?.role || (message.role === 'user' && messages[i - 1].role === 'tool'))
      return 'roles must alternate';
    if (message.role === 'assistant' && !message.content && !message.tool_calls) return 'an empty assistant message';
    for (const call of message.tool_calls ?? []) {
      JSON.parse(call.function.arguments);
      if (!call.id || seen.has(call.id)) return 'an empty or repeated call id';
      seen.add(call.id);
      open.push(call.id);
    }
  }
  return open.length > 0 || messages.at(-1).role === 'assistant' ? 'the last message needs no answer' : undefined;
}

const chunkOf = (delta, finishReason = null) => ({ choices: [{ index: 0, delta, finish_reason: finishReason }] });
const piecesOf = (text) => text.match(/[^]{1,7}/g) ?? [];

function chunksOf({ text = '', calls = [], end = 'finish' }, number) {
  const callChunks = calls.flatMap(([name, args], index) => [
    chunkOf({
      tool_calls: [{ index, id: `call_${number}_${index}`, type: 'function', function: { name, arguments: '' } }],
    }),
    ...piecesOf(typeof args === 'string' ? args : JSON.stringify(args)).map((piece) =>
      chunkOf({ tool_calls: [{ index, function: { arguments: piece } }] }),
    ),
  ]);
  const last = end === 'finish' ? [chunkOf({}, calls.length > 0 ? 'tool_calls' : 'stop')] : [];
  return [...piecesOf(text).map((content) => chunkOf({ content })), ...callChunks, ...last];
}

/**
 * Each request takes the next of `replies`, and the last one repeats. A reply is `{ text, calls: [[name, args]] }`,
 * with `end: 'hang' | 'cut'` to leave it unfinished; `{ chunks }`, sent as they are; or `{ status, headers, body }`.
 */
export async function startScriptedProvider(replies = []) {
  const requests = [];
  const { origin, close } = await listen(async (request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    // A fixed list, as Gemini and Mistral have.
    response.setHeader('access-control-allow-headers', 'authorization, content-type');
    if (request.method === 'OPTIONS') return response.end();
    response.setHeader('content-type', 'application/json');
    if (request.url === '/v1/models') return response.end(JSON.stringify({ data: [{ id: 'scripted' }] }));
    const body = await json(request);
    requests.push({ headers: request.headers, body });
    const problem = problemWith(body);
    const reply = problem
      ? { status: 400, body: { error: { message: problem } } }
      : replies.length > 1
        ? replies.shift()
        : replies[0];
    if (reply.status) return response.writeHead(reply.status, reply.headers).end(JSON.stringify(reply.body ?? {}));
    response.setHeader('content-type', 'text/event-stream');
    for (const chunk of reply.chunks ?? chunksOf(reply, requests.length))
      response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    return reply.end === 'hang' ? undefined : response.end(reply.end === 'cut' ? '' : 'data: [DONE]\n\n');
  });
  return { baseUrl: `${origin}/v1`, requests, replies, close };
}
