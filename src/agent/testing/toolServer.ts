import { onTestFinished } from 'vitest';
import { startMcpServer, webTools } from '../../../tools/mcpServer.mjs';
import { run } from './replies';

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
