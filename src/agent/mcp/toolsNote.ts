import type { Services } from '../../commands/services';
import type { Budget } from '../budget';

const MOST_NAMED_SERVERS = 6;

/** Tells the model that there are tools to search for. It is as long for one tool as for hundreds. */
export async function toolsNote({ toolServers }: Services, { isSmall }: Budget): Promise<string> {
  if (isSmall) return '';
  const servers = new Set((await (await toolServers()).offered()).map(({ server }) => server.id));
  if (servers.size === 0) return '';
  const named = [...servers].slice(0, MOST_NAMED_SERVERS).join(', ');
  return `\n<web>Web or MCP tools are on (${named}). Find them with help_commands, by what they do or as "mcp".</web>`;
}
