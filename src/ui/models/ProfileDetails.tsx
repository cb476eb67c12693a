import { useMutation } from '@tanstack/react-query';
import type { ComponentProps, ReactNode } from 'react';
import { useState } from 'react';
import type { InputOf } from '../../commands/all';
import type { Profile, Protocol } from '../../commands/services/providerService';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { CheckField } from '../kit/Check';
import { Dialog, FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { Advanced, Consent, HeaderFields, KEY_HINT, LocalField } from './fields';
import { PROTOCOL_NAMES } from './format';
import { Problem } from './Problem';
import { ProfileModels } from './ProfileModels';
import { TestOutcome } from './TestOutcome';

interface Props {
  profile: Profile;
  onBack: () => void;
  onClose: () => void;
}

/** Each change is saved as it is made. */
export function ProfileDetails({ profile, onBack, onClose }: Props): ReactNode {
  const { run, act } = useApp();
  const { id, name, baseUrl, protocol, hasKey, keyEnd = '', consentMs } = profile;
  const [question, setQuestion] = useState<'key' | 'remove'>();
  const test = useMutation({ mutationFn: () => run('provider.test', { id }) });
  const update = useMutation({
    mutationFn: (change: Omit<InputOf<'provider.update'>, 'id'>) => run('provider.update', { id, ...change }),
    onSuccess: test.reset,
  });
  const dismiss = (): void => {
    setQuestion(undefined);
    test.reset();
  };

  return (
    <Dialog title={name} onClose={onClose}>
      <div className="fields">
        <p className="hint profile-address">
          {baseUrl} · {PROTOCOL_NAMES[protocol as Protocol]}
        </p>
        <CheckField
          label="Enabled"
          hint="Its models are offered under the message box."
          checked={profile.isEnabled}
          onChange={(isTicked) => update.mutate({ enabled: isTicked })}
        />
        <Field label="API key">
          {(control) => (
            <div className="row saved-key">
              <output {...control} className="spacer">
                {hasKey ? `••••${keyEnd}` : 'None'}
              </output>
              <Button onPress={() => setQuestion('key')}>{hasKey ? 'Replace' : 'Enter a key'}</Button>
              {hasKey && <Button onPress={() => act('provider.key', { id })}>Revoke</Button>}
            </div>
          )}
        </Field>
        {!profile.isLocal && (
          <Consent
            baseUrl={baseUrl}
            isGiven={consentMs !== undefined}
            note={consentMs ? `Allowed on ${new Date(consentMs).toLocaleDateString()}.` : ''}
            onChange={(given) => act('provider.consent', { id, given })}
          />
        )}
        <ProfileModels profile={profile} onChange={update.mutate} />
        <Advanced>
          <Field label="Name">
            {(control) => (
              <SavedInput {...control} defaultValue={name} onSave={(text) => update.mutate({ name: text })} />
            )}
          </Field>
          <Field
            label="Context size"
            hint="In tokens, for all of its models. Leave it empty to use the server's figure."
          >
            {(control) => (
              <SavedInput
                {...control}
                type="number"
                defaultValue={profile.contextTokens ?? ''}
                onSave={(text) => update.mutate({ contextTokens: text ? Number(text) : null })}
              />
            )}
          </Field>
          <LocalField isLocal={profile.isLocal} onChange={(local) => update.mutate({ local })} />
          <HeaderFields
            headers={profile}
            hasVersion={protocol === 'messages'}
            onChange={({ keyHeader = null, apiVersion = null }) => update.mutate({ keyHeader, apiVersion })}
          />
        </Advanced>
        <Problem error={update.error} />
        <TestOutcome test={test} />
      </div>
      <div className="dialog-foot">
        <Button onPress={onBack}>Back</Button>
        <span className="spacer" />
        <Button onPress={() => setQuestion('remove')}>Remove</Button>
        <Button isPending={test.isPending} onPress={() => test.mutate()}>
          Test
        </Button>
      </div>
      {question === 'key' && <KeyDialog profile={profile} onClose={dismiss} />}
      {question === 'remove' && (
        <FormDialog
          title={`Remove ${name}?`}
          submitLabel="Remove"
          isDestructive
          onClose={dismiss}
          onSubmit={() => run('provider.remove', { id })}
        >
          <p>Its key and settings are forgotten. Conversations are kept.</p>
        </FormDialog>
      )}
    </Dialog>
  );
}

function SavedInput({ onSave, ...input }: ComponentProps<'input'> & { onSave: (text: string) => void }): ReactNode {
  const save = ({ value, defaultValue }: HTMLInputElement): void => {
    if (value !== defaultValue) onSave(value);
  };
  return (
    <input
      {...input}
      onBlur={({ currentTarget }) => save(currentTarget)}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && save(currentTarget)}
    />
  );
}

function KeyDialog({ profile, onClose }: { profile: Profile; onClose: () => void }): ReactNode {
  const { run } = useApp();
  const [apiKey, setApiKey] = useState('');
  return (
    <FormDialog
      title={`Key for ${profile.name}`}
      onClose={onClose}
      onSubmit={() => run('provider.key', { id: profile.id, apiKey })}
    >
      <Field label="New key" hint={KEY_HINT}>
        {(control) => (
          <input
            {...control}
            type="password"
            autoComplete="off"
            required
            value={apiKey}
            onChange={({ target }) => setApiKey(target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}
