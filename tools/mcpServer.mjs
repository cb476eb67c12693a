// An MCP server on the official SDK, with the CORS headers that a page needs.
import { createMcpHandler, Server, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { Readable } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import { listen } from './staticServer.mjs';

export const REVISIONS = ['2026-07-28', '2025-11-25'];

export const textResult = (text) => ({ content: [{ type: 'text', text }] });

export const toolTaking = (argument, name, description, run) => ({
  name,
  description,
  inputSchema: { type: 'object', properties: { [argument]: { type: 'string' } }, required: [argument] },
  run,
});

export const webTools = () => [
  toolTaking('query', 'search', 'Search the web for pages.', ({ query }) =>
    textResult(`Title: About ${query}\nURL: https://parts.example/sheet\nText: It runs at 3.3 V.`),
  ),
  toolTaking('url', 'open_page', 'Read one page as text.', ({ url }) => textResult(`The text of ${url}`)),
];

/**
 * `tools` and `settings` can be changed while it runs:
 * - `revision` 2026-07-28 refuses older clients. 2025-11-25 keeps sessions, and its CORS rules know no newer header.
 * - `token` is the one that it wants. `allowsOrigin: false` turns CORS off, and `showsSession: false` hides that id.
 * - `answer(message, response)` may answer in its place, and then returns true.
 *
 * `requests` are all that came, `calls` those of tools, and `cancelled` the names of the calls that were given up.
 */
export async function startMcpServer(tools = webTools(), settings = {}) {
  const [requests, calls, cancelled] = [[], [], []];
  const sessions = new Map();
  const build = () => {
    const server = new Server({ name: 'test', version: '1.0.0' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', ({ params }) => {
      const [from, to] = [Number(params?.cursor ?? 0), Number(params?.cursor ?? 0) + 80];
      const page = tools.slice(from, to).map(({ run: _run, ...tool }) => tool);
      return { tools: page, ...(to < tools.length && { nextCursor: String(to) }) };
    });
    server.setRequestHandler('tools/call', async ({ params: { name, arguments: args } }, { mcpReq: { signal } }) => {
      calls.push([name, args]);
      const cancel = () => cancelled.push(name);
      signal.addEventListener('abort', cancel);
      const result = await tools.find((tool) => tool.name === name).run(args);
      signal.removeEventListener('abort', cancel);
      return result;
    });
    return server;
  };
  const modern = createMcpHandler(build, { legacy: 'reject' });
  const withSession = async (request) => {
    const id = request.headers.get('mcp-session-id');
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response('No such session.', { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (opened) => void sessions.set(opened, transport),
      onsessionclosed: (closed) => void sessions.delete(closed),
    });
    await build().connect(transport);
    return transport.handleRequest(request);
  };

  const { origin, close } = await listen(async (incoming, response) => {
    const { revision = REVISIONS[0], token, allowsOrigin = true, showsSession = true, answer } = settings;
    const { method, headers } = incoming;
    const isModern = revision === REVISIONS[0];
    const body = await readText(incoming);
    const message = body ? JSON.parse(body) : {};
    requests.push({ method, headers, message });
    const own = isModern ? 'mcp-method, mcp-name' : 'mcp-session-id';
    if (allowsOrigin) response.setHeader('access-control-allow-origin', '*');
    if (showsSession) response.setHeader('access-control-expose-headers', 'mcp-session-id');
    response.setHeader('access-control-allow-methods', 'GET, POST, DELETE');
    response.setHeader('access-control-allow-headers', `content-type, authorization, mcp-protocol-version, ${own}`);
    if (method === 'OPTIONS') return response.end();
    if (token && headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end();
    if (answer?.(message, response)) return;

    const gone = new AbortController();
    response.on('close', () => gone.abort());
    const request = new Request(origin + incoming.url, { method, headers, signal: gone.signal, ...(body && { body }) });
    const answered = await (isModern ? modern.fetch(request) : withSession(request));
    response.writeHead(answered.status, Object.fromEntries(answered.headers)).flushHeaders();
    if (answered.body) Readable.fromWeb(answered.body).pipe(response);
    else response.end();
  });
  return { url: `${origin}/mcp`, tools, settings, requests, calls, cancelled, sessions, close };
}
