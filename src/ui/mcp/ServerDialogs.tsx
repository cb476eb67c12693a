import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ToolServer } from '../../commands/services/mcpService';
import { useApp } from '../app';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { useServerChange } from './useServerChange';

interface Props {
  server: ToolServer;
  onClose: () => void;
}

function TokenField({ hint, onChange }: { hint: string; onChange: (token: string) => void }): ReactNode {
  return (
    <Field label="Bearer token" hint={`${hint} It is kept encrypted, and goes only to this address.`}>
      {(control) => (
        <input {...control} type="password" autoComplete="off" onChange={({ target }) => onChange(target.value)} />
      )}
    </Field>
  );
}

export function AddServer({ onClose }: Pick<Props, 'onClose'>): ReactNode {
  const { run } = useApp();
  const { mutateAsync } = useServerChange();
  const [draft, setDraft] = useState({ name: '', url: '', token: '' });
  return (
    <FormDialog
      title="Add an MCP server"
      submitLabel="Connect"
      onClose={onClose}
      onSubmit={() => mutateAsync(() => run('mcp.add', draft))}
    >
      <Field label="Name">
        {(control) => (
          <input {...control} required onChange={({ target }) => setDraft({ ...draft, name: target.value })} />
        )}
      </Field>
      <Field label="Address" hint="Streamable HTTP. A web page cannot start a command-line server.">
        {(control) => (
          <input
            {...control}
            required
            inputMode="url"
            placeholder="https://example.com/mcp"
            onChange={({ target }) => setDraft({ ...draft, url: target.value })}
          />
        )}
      </Field>
      <TokenField hint="Optional." onChange={(token) => setDraft({ ...draft, token })} />
    </FormDialog>
  );
}

export function ChangeToken({ server: { id, name }, onClose }: Props): ReactNode {
  const { run } = useApp();
  const { mutateAsync } = useServerChange();
  const [token, setToken] = useState('');
  return (
    <FormDialog
      title={`Token for ${name}`}
      onClose={onClose}
      onSubmit={() => mutateAsync(() => run('mcp.update', { id, token }))}
    >
      <TokenField hint="Leave it empty for none." onChange={setToken} />
    </FormDialog>
  );
}

export function RemoveServer({ server: { id, name }, onClose }: Props): ReactNode {
  const { run } = useApp();
  const { mutateAsync } = useServerChange();
  return (
    <FormDialog
      title={`Remove ${name}?`}
      submitLabel="Remove"
      isDestructive
      onClose={onClose}
      onSubmit={() => mutateAsync(() => run('mcp.remove', { id }))}
    >
      <p>Its token and your choices for its tools are forgotten. To keep them, turn it off instead.</p>
    </FormDialog>
  );
}
