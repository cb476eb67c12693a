import { useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useId, useState } from 'react';
import { useStore } from 'zustand';
import { DEMO_PROFILE } from '../../agent/profiles';
import { countOf } from '../../core/text';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import { Dialog, FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';

export function ModelSettings({ onClose }: { onClose: () => void }): ReactNode {
  const { act, profiles: store } = useApp();
  const { profiles, defaultId } = useStore(store);
  const [isAdding, setIsAdding] = useState(profiles.length === 0);
  if (isAdding) return <AddModel onClose={onClose} />;

  return (
    <Dialog title="Models" onClose={onClose}>
      <ul className="choices">
        {[...profiles, DEMO_PROFILE].map(({ id, model, baseUrl, hasKey, isLocal }) => (
          <li key={id}>
            <button type="button" aria-current={id === defaultId} onClick={() => act('provider.use', { id })}>
              <strong>{model}</strong>
              <span>
                {[
                  id === defaultId && 'In use',
                  baseUrl || 'Follows a script; not a model',
                  hasKey && 'key saved',
                  baseUrl && isLocal && 'on this computer',
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </button>
            {id !== DEMO_PROFILE.id && (
              <IconButton
                icon={Trash2}
                label={`Forget ${model} and its key`}
                onPress={() => act('provider.remove', { id })}
              />
            )}
          </li>
        ))}
      </ul>
      <div className="dialog-foot">
        <Button onPress={() => setIsAdding(true)}>Add a model</Button>
      </div>
    </Dialog>
  );
}

function AddModel({ onClose }: { onClose: () => void }): ReactNode {
  const { run } = useApp();
  const listId = useId();
  const [baseUrl, setBaseUrl] = useState('');
  const [apiKey, setApiKey] = useState('');
  const [model, setModel] = useState('');
  const [local, setLocal] = useState(false);
  const test = useMutation({
    mutationFn: () => run('provider.models', { baseUrl, apiKey }),
    onSuccess: (models) => setModel((typed) => typed || (models.length === 1 ? models[0]! : '')),
    networkMode: 'always',
  });

  return (
    <FormDialog
      title="Add a model"
      submitLabel="Add"
      onClose={onClose}
      onSubmit={() => run('provider.add', { protocol: 'chat', baseUrl, model, apiKey, local })}
    >
      <p className="hint">
        Any OpenAI-compatible Chat Completions endpoint. It gets your messages and the names of your sources, channels
        and widgets. You are asked before it gets values or printed lines.
      </p>
      <Field label="Address" hint="Ollama's is http://localhost:11434/v1.">
        {(control) => (
          <input
            {...control}
            type="url"
            required
            placeholder="https://…/v1"
            value={baseUrl}
            onChange={({ target }) => setBaseUrl(target.value)}
          />
        )}
      </Field>
      <Field
        label="API key"
        hint="Stored encrypted in this browser, and sent only to that address. Local servers need none."
      >
        {(control) => (
          <input
            {...control}
            type="password"
            autoComplete="off"
            value={apiKey}
            onChange={({ target }) => setApiKey(target.value)}
          />
        )}
      </Field>
      <Field
        label="Model"
        hint={test.isSuccess ? `Connected. It offers ${countOf(test.data.length, 'model')}.` : undefined}
      >
        {(control) => (
          <div className="row">
            <input
              {...control}
              required
              list={listId}
              value={model}
              onChange={({ target }) => setModel(target.value)}
            />
            <datalist id={listId}>
              {test.data?.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </datalist>
            <Button isDisabled={!baseUrl || test.isPending} onPress={() => test.mutate()}>
              List models
            </Button>
          </div>
        )}
      </Field>
      <Field
        label="On this computer"
        hint="Device data then goes to it without asking. Leave this off for a proxy such as LiteLLM."
      >
        {(control) => (
          <input {...control} type="checkbox" checked={local} onChange={({ target }) => setLocal(target.checked)} />
        )}
      </Field>
      {test.error && (
        <p role="alert" className="error-text">
          {test.error.message}
        </p>
      )}
    </FormDialog>
  );
}
