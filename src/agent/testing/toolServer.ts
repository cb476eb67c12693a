import { onTestFinished } from 'vitest';
import { startMcpServer, webTools } from '../../../tools/mcpServer.mjs';
import { startHarness } from '../../app/testing/harness';
import { DONE, GO, resultsOf, run } from './replies';

export const callTool = (name, args) => run('mcp.call', { tool: `web/${name}`, args });
export const SEARCH = callTool('search', { query: 'bme280 supply' });
export const FETCH = callTool('open_page', { url: 'https://parts.example/?t=24' });

export async function startToolServer(tools = webTools(), settings = {}) {
  const server = await startMcpServer(tools, settings);
  onTestFinished(server.close);
  return server;
}

/** Adds it as `web`, with all its tools on. */
export const addServer = (harness, { url, tools, settings: { token } }) =>
  harness.run('mcp.add', { name: 'Web', url, token, enable: tools.map(({ name }) => name) });

/** The harness, with a local model and the server `web`. */
export async function startWithTools(tools?, settings?) {
  const [harness, server] = await Promise.all([startHarness(), startToolServer(tools, settings)]);
  await addServer(harness, server);
  harness.profile.isLocal = true;
  const { replies, assistant } = harness;
  /** Starts a turn of these replies. */
  const turn = async (...steps) => {
    replies.splice(0, Infinity, ...steps, DONE);
    return (await harness.run(...GO)).state;
  };
  const search = () => harness.run('mcp.call', { tool: 'web/search', args: { query: 'q' } });
  return { ...harness, server, turn, search, lastResult: () => resultsOf(assistant).at(-1) };
}
