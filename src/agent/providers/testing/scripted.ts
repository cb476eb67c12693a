import { onTestFinished } from 'vitest';
import { startScriptedProvider } from '../../../../tools/scriptedProvider.mjs';
import { connectionTo } from '../connection';
import { noExperience, wireProvider } from '../wireProvider';

export const USER = { kind: 'user', text: 'hi', context: '' };
export const PICTURE = { mediaType: 'image/png', base64: 'aGk=' };
export const TOOLS = [{ name: 'a', description: 'Does a.', parameters: { type: 'object', properties: {} } }];

export const providerAt = (endpoint, model = { id: 'm' }) =>
  wireProvider({
    profile: 'p',
    connection: connectionTo({ isLocal: false, ...endpoint }),
    model,
    experience: noExperience(),
  });

export const requestOf = (more = {}) => ({
  system: 's',
  entries: [USER],
  tools: TOOLS,
  signal: new AbortController().signal,
  onProgress: () => {},
  ...more,
});

export async function startServer(replies = [], settings = {}) {
  const server = await startScriptedProvider(replies, settings);
  onTestFinished(server.close);
  return server;
}

/** A scripted server with a vendor's rules, and a provider that has the vendor's preset. */
export async function startWire(protocol, vendor?, { model = { id: 'm' }, ...endpoint } = {}) {
  const server = await startServer([], { vendor });
  const provider = providerAt({ protocol, baseUrl: server.baseUrl, preset: vendor, ...endpoint }, model);
  const ask = (replies, request = {}) => {
    server.replies.splice(0, Infinity, ...[replies].flat());
    return provider.complete(requestOf(request));
  };
  return { server, ask, sent: () => server.requests.at(-1).body };
}

/** A reply and the results of its calls, as the loop would record them. */
export const recorded = (reply, result = {}, author = { profile: 'p', model: 'm' }) => [
  { kind: 'assistant', ...author, ...reply },
  ...reply.calls.map(({ id }) => ({ kind: 'result', call: id, status: 'ok', text: `result of ${id}`, ...result })),
];
