import { Ellipsis, KeyRound, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ToolServer, ToolUse } from '../../commands/services/mcpService';
import { countOf } from '../../core/text';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import { Check } from '../kit/Check';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { formatDate } from '../live/format';
import { ChangeToken, RemoveServer } from './ServerDialogs';
import { ToolList } from './ToolList';
import { useServerChange } from './useServerChange';

const DIALOGS = { token: ChangeToken, remove: RemoveServer };

export function ServerCard({ server }: { server: ToolServer }): ReactNode {
  const { run } = useApp();
  const { id, name, url, isOn, hasToken, tools, skipped, protocolVersion, listedMs, revision } = server;
  const [change, test] = [useServerChange(), useServerChange()];
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const Dialog = dialog && DIALOGS[dialog];
  const error = change.error ?? test.error;
  const choose = (names: string[], use: ToolUse): void =>
    change.mutate(() => run('mcp.enable', { id, tools: names, use, revision }));
  const off = tools.filter(({ use }) => use === 'off').map((tool) => tool.name);
  const news = tools.filter((tool) => tool.news).map((tool) => tool.name);

  return (
    <li aria-label={name}>
      <div className="row">
        <h3 className="spacer">{name}</h3>
        <Check
          label="On"
          checked={isOn}
          onChange={(checked) => change.mutate(() => run('mcp.update', { id, on: checked }))}
        />
        <Button isPending={test.isPending} onPress={() => test.mutate(() => run('mcp.test', { id }))}>
          {test.isPending ? 'Testing…' : 'Test'}
        </Button>
        <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} hint="More" />}>
          <Item label="Turn all tools on" isDisabled={off.length === 0} onAction={() => choose(off, 'mode')} />
          <Item
            label="Turn all tools off"
            onAction={() =>
              choose(
                tools.map((tool) => tool.name),
                'off',
              )
            }
          />
          <MenuSeparator />
          <Item icon={KeyRound} label="Token…" onAction={() => setDialog('token')} />
          <Item icon={Trash2} label="Remove…" onAction={() => setDialog('remove')} />
        </Menu>
      </div>
      <p className="hint">
        {url} · {hasToken && 'with a token · '}MCP {protocolVersion} · listed {formatDate(listedMs)}
      </p>
      {error && (
        <p role="alert" className="error-text">
          {error.message}
        </p>
      )}
      <p role="status" className="hint">
        {test.isSuccess && 'It answers. '}
        {tools.length === 0
          ? 'It offers no tools.'
          : `${tools.length - off.length} of ${countOf(tools.length, 'tool')} on.`}
        {tools.length > 0 && off.length === tools.length && ' Read them, and choose which the assistant may use.'}
        {!isOn && ' None is used while the server is off.'}
        {skipped > 0 && ` ${countOf(skipped, 'tool')} left out, for a repeated name or an unusable name or schema.`}
      </p>
      {news.length > 0 && (
        <div className="notice warning">
          <p>
            The server has changed or added {countOf(news.length, 'tool')}. Each is off until you read it and turn it
            on.
          </p>
          <Button onPress={() => choose(news, 'off')}>Leave off</Button>
        </div>
      )}
      <ToolList tools={tools} onChoose={choose} />
      {Dialog && <Dialog server={server} onClose={() => setDialog(undefined)} />}
    </li>
  );
}
