import type {
  OfferedTool,
  ServerTool,
  ToolAnswer,
  ToolServer,
  ToolServerService,
  ToolUse,
} from '../../commands/services/mcpService';
import { LIMITS } from '../../core/limits';
import { slugOf, uniqueName, unknownName } from '../../core/text';
import { answerOf } from './answer';
import type { Listing, Session } from './session';

const KEPT_ANSWERS = 8;

interface Storage {
  list(): Promise<ToolServer[]>;
  add(server: ToolServer): Promise<void>;
  update(id: string, change: (server: ToolServer) => ToolServer): Promise<ToolServer>;
  remove(id: string): Promise<void>;
  setToken(server: ToolServer, token: string): Promise<void>;
  tokenOf(server: ToolServer): Promise<string>;
}

/** A tool stays on only while its definition is the one that the user turned on. */
function relisted(server: ToolServer, { tools: listed, ...rest }: Listing): ToolServer {
  const known = new Map(server.tools.map((tool) => [tool.name, tool]));
  const tools = listed.map((tool): ServerTool => {
    const old = known.get(tool.name);
    return old?.digest === tool.digest ? old : { ...tool, use: 'off', news: old ? 'changed' : 'new' };
  });
  const hasNews = tools.some((tool) => tool !== known.get(tool.name));
  return { ...server, ...rest, tools, listedMs: Date.now(), revision: server.revision + Number(hasNews) };
}

/** Every question is answered from storage, so what another tab turns off is off here too. */
export class ToolServers implements ToolServerService {
  /** By server. Some servers keep state from call to call. One that is in use is not here. */
  private readonly idle = new Map<string, Session>();
  private answers: ToolAnswer[] = [];

  constructor(private readonly storage: Storage) {}

  list(): Promise<ToolServer[]> {
    return this.storage.list();
  }

  async offered(): Promise<OfferedTool[]> {
    return (await this.list()).flatMap((server) =>
      server.tools
        .filter(({ use }) => server.isOn && use !== 'off')
        .map((tool) => ({ ...tool, server, path: `${server.id}/${tool.name}` })),
    );
  }

  async add({ name, url, token = '', enable }: Parameters<ToolServerService['add']>[0]): Promise<ToolServer> {
    const others = await this.list();
    const twin = others.find((other) => other.url === url);
    if (twin) throw new Error(`That server is already here, as ${twin.name}.`);
    if (others.length >= LIMITS.toolServers)
      throw new Error(`There can be at most ${LIMITS.toolServers} servers. Remove one.`);
    const id = uniqueName(slugOf(name).toLowerCase() || 'server', (taken) =>
      others.some((other) => other.id === taken),
    );
    const { session, listing } = await this.connect(id, url, token);
    const tools = listing.tools.map((tool): ServerTool => ({
      ...tool,
      use: enable.includes(tool.name) ? 'mode' : 'off',
    }));
    const server = { id, name, url, hasToken: false, isOn: true, ...listing, tools, listedMs: Date.now(), revision: 0 };
    await this.storage.add(server);
    if (token) await this.update(id, { token });
    this.release(id, session);
    return this.named(id);
  }

  async test(id: string): Promise<ToolServer> {
    const { session, server } = await this.relist(await this.named(id));
    this.release(id, session);
    return server;
  }

  async update(id: string, { isOn, token }: Parameters<ToolServerService['update']>[1]): Promise<void> {
    const server = await this.named(id);
    if (token !== undefined) await this.storage.setToken(server, token);
    await this.storage.update(id, (old) => ({
      ...old,
      isOn: isOn ?? old.isOn,
      hasToken: token === undefined ? old.hasToken : token !== '',
    }));
    void this.take(id)?.close();
  }

  async setUse(id: string, names: string[], use: ToolUse, revision: number | undefined): Promise<void> {
    await this.named(id);
    await this.storage.update(id, (server) => {
      const known = server.tools.map(({ name }) => name);
      const stranger = names.find((name) => !known.includes(name));
      if (stranger !== undefined) throw unknownName('tool', stranger, known);
      if (use !== 'off' && revision !== undefined && revision !== server.revision)
        throw new Error(`The tools of ${server.name} have just changed. Read them again, then choose.`);
      const tools = server.tools.map((tool) => (names.includes(tool.name) ? { ...tool, use, news: undefined } : tool));
      return { ...server, tools };
    });
  }

  async remove(id: string): Promise<void> {
    await this.storage.remove((await this.named(id)).id);
    void this.take(id)?.close();
  }

  async call(tool: OfferedTool, args: Record<string, unknown>, stop: AbortSignal): Promise<ToolAnswer> {
    const { session, server } = await this.relist(tool.server, stop);
    const now = server.tools.find(({ name }) => name === tool.name);
    if (!server.isOn || now?.digest !== tool.digest || now.use !== tool.use) {
      this.release(server.id, session);
      throw new Error(
        `${tool.path} has changed or is off now, so nothing was sent to it. The user can read it and turn it on under Settings, Web and MCP.`,
      );
    }
    const result = await session.call(tool.name, args, stop);
    this.release(server.id, session);
    const answer = answerOf(result);
    this.answers = [...this.answers, answer].slice(-KEPT_ANSWERS);
    return answer;
  }

  recall(id: string): ToolAnswer | undefined {
    return this.answers.find((answer) => answer.id === id);
  }

  private async named(id: string): Promise<ToolServer> {
    const servers = await this.list();
    const ids = servers.map((server) => server.id);
    if (!ids.includes(id)) throw unknownName('server', id, ids);
    return servers[ids.indexOf(id)]!;
  }

  private async relist(known: ToolServer, stop?: AbortSignal): Promise<{ session: Session; server: ToolServer }> {
    const { id, name, url, hasToken } = known;
    const token = !hasToken
      ? ''
      : await this.storage.tokenOf(known).catch((cause: unknown) => {
          const advice = 'Unlock the keys, or enter it again under Settings, Web and MCP.';
          throw new Error(`The token of ${name} could not be read. ${advice}`, { cause });
        });
    const { session, listing } = await this.connect(id, url, token, stop);
    const server = await this.storage.update(id, (stored) => {
      if (stored.url !== url) throw new Error(`The server ${id} has been replaced.`);
      return relisted(stored, listing);
    });
    return { session, server };
  }

  private async connect(
    id: string,
    url: string,
    token: string,
    stop?: AbortSignal,
  ): Promise<{ session: Session; listing: Listing }> {
    const kept = this.take(id);
    if (kept?.url === url && kept.token === token) {
      try {
        return { session: kept, listing: await kept.list(stop) };
      } catch (error) {
        // The server may only have forgotten the session, and listing again does no harm.
        if (kept.wasCutShort) throw error;
      }
    } else void kept?.close();
    const session = new (await import('./session')).Session(url, token);
    return { session, listing: await session.list(stop) };
  }

  private take(id: string): Session | undefined {
    const session = this.idle.get(id);
    this.idle.delete(id);
    return session;
  }

  private release(id: string, session: Session): void {
    void this.take(id)?.close();
    this.idle.set(id, session);
  }
}
