import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { SERVER_PRESETS } from '../../commands/network/presets';
import { LockedNotice } from '../admin/LockedNotice';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { REFRESH_MS } from '../library/refresh';
import { ServerCard } from './ServerCard';
import { AddServer } from './ServerDialogs';
import { useServerChange } from './useServerChange';
import './mcp.css';

export default function ToolsSection(): ReactNode {
  const { run } = useApp();
  const [isAdding, setIsAdding] = useState(false);
  const { data: servers } = useQuery({
    queryKey: ['tool servers'],
    queryFn: () => run('mcp.list', {}),
    refetchInterval: REFRESH_MS,
  });
  const presets = SERVER_PRESETS.filter(({ url }) => servers?.every((server) => server.url !== url));
  return (
    <>
      <div className="library-head">
        <h2>Web and MCP</h2>
        <span className="spacer" />
        <Button icon={Plus} look="primary" onPress={() => setIsAdding(true)}>
          Add a server…
        </Button>
      </div>
      <p className="hint">
        The assistant can use the tools of MCP servers that you turn on here. A card shows what would leave before it
        does, unless Full mode or a rule of yours lets it pass.
      </p>
      <LockedNotice>Changing servers and tools is locked.</LockedNotice>
      <ul className="cards tool-servers">
        {servers?.map((server) => (
          <ServerCard key={server.id} server={server} />
        ))}
      </ul>
      {presets.length > 0 && (
        <>
          <h3>Ready to turn on</h3>
          <p className="hint">Public services that need no key. Nothing goes to one until you turn it on.</p>
          <ul className="cards">
            {presets.map((preset) => (
              <PresetCard key={preset.url} preset={preset} />
            ))}
          </ul>
        </>
      )}
      {isAdding && <AddServer onClose={() => setIsAdding(false)} />}
    </>
  );
}

function PresetCard({ preset: { purpose, ...draft } }: { preset: (typeof SERVER_PRESETS)[number] }): ReactNode {
  const { run } = useApp();
  const change = useServerChange();
  return (
    <li aria-label={purpose}>
      <div>
        <h3>{purpose}</h3>
        <p className="hint">
          From {draft.name}. Queries go to {new URL(draft.url).host}.
        </p>
        {change.error && (
          <p role="alert" className="error-text">
            {change.error.message}
          </p>
        )}
      </div>
      <Button isPending={change.isPending} onPress={() => change.mutate(() => run('mcp.add', draft))}>
        {change.isPending ? 'Connecting…' : 'Turn on'}
      </Button>
    </li>
  );
}
