import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { defineCommand } from './command';
import { nothing } from './inputs';
import { checkedTool, describeCall, partOf } from './network/calling';
import { roomFor } from './reading';
import { TOOL_USES } from './services/mcpService';

const id = z.string().max(200);
const toolNames = z.array(z.string().max(200)).max(LIMITS.toolsPerServer);

const url = z
  .string()
  .trim()
  .max(2000)
  .pipe(z.url({ protocol: /^https?$/, error: 'Give the full address, such as https://example.com/mcp.', abort: true }))
  .transform((written) => new URL(written))
  .refine(
    ({ username, password, searchParams }) =>
      !username && !password && ![...searchParams.keys()].some((name) => /key|token|secret|auth|pass/i.test(name)),
    'Leave any key or user name out of the address. The token has a field of its own.',
  )
  .transform(({ origin, pathname, search }) => origin + pathname + search);

const token = z
  .string()
  .trim()
  .max(8000)
  .overwrite((written) => written.replace(/^Bearer +/i, ''))
  .regex(/^[!-~]*$/, 'A token has no spaces, line breaks or accented letters. Copy it again.')
  .optional();

export const mcpCommands = [
  defineCommand({
    name: 'mcp.call',
    summary:
      'Search the web, fetch a page, read library docs online or use another MCP tool that the user has turned on. help.commands "mcp" lists the tools.',
    input: z.strictObject({
      tool: z.string().max(400).meta({ description: 'server/name' }),
      args: z.record(z.string(), z.unknown()).default({}),
    }),
    effects: ['network'],
    describe: describeCall,
    async run(call, context) {
      const tool = await checkedTool(call, context);
      const stop = context.caller?.signal ?? new AbortController().signal;
      return partOf(await (await context.toolServers()).call(tool, call.args, stop), 0, roomFor(context));
    },
  }),
  defineCommand({
    name: 'mcp.more',
    summary: 'Go on in a long result of mcp.call. Nothing is sent.',
    input: z.strictObject({ id, offset: z.int().min(0) }),
    effects: ['read'],
    async run({ id: wanted, offset }, context) {
      const answer = (await context.toolServers()).recall(wanted);
      if (!answer) throw new Error('That result is no longer kept. Call the tool again.');
      return partOf(answer, offset, roomFor(context));
    },
  }),
  defineCommand({
    name: 'mcp.list',
    summary: 'The MCP servers, with their tools as they were last listed. None is contacted.',
    input: nothing,
    effects: ['private', 'read'],
    role: 'user',
    run: async (_input, { toolServers }) => (await toolServers()).list(),
  }),
  defineCommand({
    name: 'mcp.add',
    summary: 'Connect to an MCP server, and keep it if it answers. Its tools are off, but for those in enable.',
    input: z.strictObject({
      name: z.string().trim().min(1, 'Give it a name.').max(60),
      url,
      token,
      enable: toolNames.default([]),
    }),
    effects: ['private'],
    run: async (draft, { toolServers }) => (await toolServers()).add(draft),
  }),
  defineCommand({
    name: 'mcp.test',
    summary: 'Connect to an MCP server and list its tools again. New and changed ones are off.',
    input: z.strictObject({ id }),
    effects: ['private'],
    run: async (server, { toolServers }) => (await toolServers()).test(server.id),
  }),
  defineCommand({
    name: 'mcp.update',
    summary: 'Turn an MCP server on or off, or replace its token. An empty token removes it.',
    input: z.strictObject({ id, on: z.boolean().optional(), token }),
    effects: ['private'],
    run: async (change, { toolServers }) =>
      (await toolServers()).update(change.id, { isOn: change.on, token: change.token }),
  }),
  defineCommand({
    name: 'mcp.enable',
    summary: "Choose for some of a server's tools: off, follow the mode, or ask every time.",
    input: z.strictObject({
      id,
      tools: toolNames,
      use: z.enum(TOOL_USES).default('mode'),
      revision: z.int().optional().meta({ description: 'From mcp.list. It is refused if the tools changed since.' }),
    }),
    effects: ['private'],
    run: async ({ id: server, tools, use, revision }, { toolServers }) =>
      (await toolServers()).setUse(server, tools, use, revision),
  }),
  defineCommand({
    name: 'mcp.remove',
    summary: 'Forget an MCP server and its token.',
    input: z.strictObject({ id }),
    effects: ['private'],
    run: async (server, { toolServers }) => (await toolServers()).remove(server.id),
  }),
] as const;
