import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { entityIdFrom } from '../../core/project/keys';
import type { Snippet } from '../../core/project/terminal';
import { uniqueName, visible } from '../../core/text';
import { useApp, useProject } from '../app';
import { IconButton } from '../kit/Button';
import { Choice } from '../kit/Choice';
import { CodeInput } from '../kit/CodeInput';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { BytesPreview } from './BytesPreview';
import { ENDING_NAMES, SYNTAX_NAMES, useLineEnding, useSession, useSettings } from './settings';

export function SnippetsDialog({ source, onClose }: { source: string; onClose: () => void }): ReactNode {
  const { act, run } = useApp();
  const snippets = useProject(({ project }) => project.snippets);
  const [{ mode, syntax, enter }] = useSettings(source);
  const [{ draft }] = useSession(source);
  const lineEnding = useLineEnding(source);
  const fresh: Snippet = { text: draft, syntax, ending: mode === 'line' ? lineEnding : enter };
  const [editedId, setEditedId] = useState<string>();
  const [snippet, setSnippet] = useState(fresh);
  const change = (patch: Partial<Snippet>): void => setSnippet({ ...snippet, ...patch });
  const edit = (id: string | undefined): void => {
    setEditedId(id);
    setSnippet(id === undefined ? fresh : snippets[id]!);
  };
  const save = async (): Promise<unknown> => {
    if (!snippet.text) return;
    const wanted = entityIdFrom(snippet.name ?? snippet.text, 'snippet');
    return run('snippet.set', { id: editedId ?? uniqueName(wanted, (taken) => taken in snippets), snippet });
  };

  return (
    <FormDialog title="Snippets" onClose={onClose} onSubmit={save}>
      <ul className="choices">
        {Object.entries(snippets).map(([id, { name, text }]) => (
          <li key={id}>
            <button type="button" aria-current={id === editedId} onClick={() => edit(id === editedId ? undefined : id)}>
              <code>{visible(text)}</code>
              {name && <span>{name}</span>}
            </button>
            <IconButton
              icon={Trash2}
              label={`Remove ${name ?? text}`}
              hint="Remove"
              onPress={() => {
                if (id === editedId) edit(undefined);
                act('snippet.remove', { id });
              }}
            />
          </li>
        ))}
      </ul>
      <Field label={editedId ? 'Snippet' : 'New snippet'}>
        {(control) => (
          <>
            <CodeInput {...control} value={snippet.text} onChange={({ target }) => change({ text: target.value })} />
            {snippet.text && <BytesPreview typed={snippet} />}
          </>
        )}
      </Field>
      <Field label="Written as">
        {(control) => (
          <Choice {...control} names={SYNTAX_NAMES} value={snippet.syntax} onChange={(as) => change({ syntax: as })} />
        )}
      </Field>
      {snippet.syntax !== 'hex' && (
        <Field label="Followed by">
          {(control) => (
            <Choice
              {...control}
              names={ENDING_NAMES}
              value={snippet.ending}
              onChange={(ending) => change({ ending })}
            />
          )}
        </Field>
      )}
      <Field label="Name" hint="Optional. Snippets are shared with the project, so keep passwords out of them.">
        {(control) => (
          <input
            {...control}
            autoComplete="off"
            value={snippet.name ?? ''}
            onChange={({ target }) => change({ name: target.value || undefined })}
          />
        )}
      </Field>
    </FormDialog>
  );
}
