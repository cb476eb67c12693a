import type { Picture } from '../command';

export const TOOL_USES = ['off', 'mode', 'ask'] as const;
/** `mode` follows the assistant's mode and rules. `ask` asks every time. */
export type ToolUse = (typeof TOOL_USES)[number];

/** What a server says of a tool, cut to size. The user reads the same words as the model. */
export interface ListedTool {
  name: string;
  description: string;
  /** Its arguments, spelled as a command's are. */
  usage: string;
  required: string[];
  /** Whether its name or its arguments say that it goes to an address. */
  takesAddress: boolean;
  /** Of its whole definition. */
  digest: string;
}

export interface ServerTool extends ListedTool {
  use: ToolUse;
  /** Why it is off, until the user chooses. */
  news?: 'new' | 'changed' | undefined;
}

export interface ToolServer {
  id: string;
  name: string;
  url: string;
  hasToken: boolean;
  isOn: boolean;
  tools: ServerTool[];
  /** How many of its tools have a name that cannot be used. */
  skipped: number;
  protocolVersion: string;
  listedMs: number;
  /** Counts the changes to its tools' definitions. */
  revision: number;
}

export interface OfferedTool extends ServerTool {
  /** `server/tool`. No command has a slash in its name, so a tool cannot pass for one. */
  path: string;
  server: ToolServer;
}

export interface ToolAnswer {
  /** For `recall`. */
  id: string;
  text: string;
  picture?: Picture | undefined;
  isError: boolean;
}

/** MCP servers. Only `add`, `test` and `call` contact one. */
export interface ToolServerService {
  list(): Promise<ToolServer[]>;
  /** The tools that are on, of the servers that are on. */
  offered(): Promise<OfferedTool[]>;
  /** Nothing is kept unless it answers. */
  add(draft: { name: string; url: string; token?: string | undefined; enable: string[] }): Promise<ToolServer>;
  test(id: string): Promise<ToolServer>;
  update(id: string, change: { isOn?: boolean | undefined; token?: string | undefined }): Promise<void>;
  setUse(id: string, tools: string[], use: ToolUse, revision: number | undefined): Promise<void>;
  remove(id: string): Promise<void>;
  /** It lists the server's tools first, and sends nothing if this one has changed. */
  call(tool: OfferedTool, args: Record<string, unknown>, stop: AbortSignal): Promise<ToolAnswer>;
  recall(answer: string): ToolAnswer | undefined;
}
