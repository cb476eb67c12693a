import type { ToolServerService } from '../commands/services/mcpService';
import type { Database } from '../storage/database';

export function lazyToolServers(database: Database): () => Promise<ToolServerService> {
  let service: ToolServerService | undefined;
  return async () => {
    const [{ ToolServers }, { ToolServerStorage }] = await Promise.all([
      import('../agent/mcp/toolServers'),
      import('../storage/toolServerStorage'),
    ]);
    return (service ??= new ToolServers(new ToolServerStorage(database)));
  };
}
