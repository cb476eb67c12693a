import type { ToolServer } from '../commands/services/mcpService';
import type { Database } from './database';
import { KeyStore } from './keyStore';

type Place = Pick<ToolServer, 'id' | 'url'>;

const keyId = (id: string): string => `mcp ${id}`;

/** MCP servers and their tokens. A token opens only for the address that it was given for. */
export class ToolServerStorage {
  private readonly keys: KeyStore;

  constructor(private readonly database: Database) {
    this.keys = new KeyStore(database);
  }

  async list(): Promise<ToolServer[]> {
    return (await this.database.getAll('toolServers')) as ToolServer[];
  }

  async add(server: ToolServer): Promise<void> {
    await this.database.add('toolServers', server, server.id);
  }

  /** In one transaction, so that a slow listing cannot bring back what the user has since turned off or removed. */
  async update(id: string, change: (server: ToolServer) => ToolServer): Promise<ToolServer> {
    const { store, done } = this.database.transaction('toolServers', 'readwrite');
    const stored = (await store.get(id)) as ToolServer | undefined;
    if (!stored) throw new Error(`The server ${id} has been removed.`);
    const changed = change(stored);
    await Promise.all([store.put(changed, id), done]);
    return changed;
  }

  async remove(id: string): Promise<void> {
    await Promise.all([this.keys.remove(keyId(id)), this.database.delete('toolServers', id)]);
  }

  setToken({ id, url }: Place, token: string): Promise<void> {
    return token ? this.keys.save(keyId(id), url, token) : this.keys.remove(keyId(id));
  }

  tokenOf({ id, url }: Place): Promise<string> {
    return this.keys.load(keyId(id), url);
  }
}
