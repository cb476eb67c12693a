import { useMutation } from '@tanstack/react-query';
import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Preset } from '../../agent/providers/presets';
import type { ModelInfo, Protocol } from '../../commands/services/providerService';
import { PROTOCOLS } from '../../commands/services/providerService';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { Field } from '../kit/Field';
import { takeFocus } from '../kit/takeFocus';
import type { SetupDraft } from './draft';
import { isLocalAt } from './draft';
import { Advanced, HeaderFields, KEY_HINT, LocalField } from './fields';
import { PROTOCOL_NAMES } from './format';
import { Problem } from './Problem';

interface Props {
  preset: Preset | undefined;
  draft: SetupDraft;
  onChange: (change: Partial<SetupDraft>) => void;
  onBack: () => void;
  onNext: (models: ModelInfo[]) => void;
}

export function KeyStep({ preset, draft, onChange, onBack, onNext }: Props): ReactNode {
  const { run } = useApp();
  const list = useMutation({ mutationFn: () => run('provider.preview', draft) });
  const isCloud = preset?.kind === 'cloud';
  const hasFixedAddress = isCloud && !preset.baseUrl.includes('{');

  const address = (
    <Field label="Address" hint={isCloud && !hasFixedAddress ? `Such as ${preset.baseUrl}` : undefined}>
      {(control) => (
        <input
          {...control}
          ref={hasFixedAddress ? undefined : takeFocus}
          type="url"
          required={!hasFixedAddress}
          placeholder="https://…/v1"
          value={draft.baseUrl}
          onChange={({ target }) => onChange({ baseUrl: target.value, local: isLocalAt(preset, target.value) })}
        />
      )}
    </Field>
  );
  const protocol = (
    <Field label="Protocol">
      {(control) => (
        <select
          {...control}
          value={draft.protocol}
          onChange={({ target }) => onChange({ protocol: target.value as Protocol })}
        >
          {(preset?.protocols ?? PROTOCOLS).map((name) => (
            <option key={name} value={name}>
              {PROTOCOL_NAMES[name]}
            </option>
          ))}
        </select>
      )}
    </Field>
  );

  return (
    <form
      onInput={list.reset}
      onSubmit={(event) => {
        event.preventDefault();
        list.mutate(undefined, { onSuccess: onNext });
      }}
    >
      <div className="fields">
        {!hasFixedAddress && address}
        {!preset && protocol}
        <Field label="API key" hint={isCloud ? KEY_HINT : `Most local servers need none. ${KEY_HINT}`}>
          {(control) => (
            <div className="row">
              <input
                {...control}
                ref={hasFixedAddress ? takeFocus : undefined}
                type="password"
                autoComplete="off"
                required={isCloud}
                value={draft.apiKey}
                onChange={({ target }) => onChange({ apiKey: target.value })}
              />
              {preset?.keyUrl && (
                <a className="button plain" href={preset.keyUrl} target="_blank" rel="noreferrer">
                  Get a key <ExternalLink size={13} aria-hidden />
                </a>
              )}
            </div>
          )}
        </Field>
        {!isCloud && <LocalField isLocal={draft.local} onChange={(local) => onChange({ local })} />}
        <Advanced>
          {hasFixedAddress && address}
          {preset && protocol}
          <HeaderFields headers={draft} hasVersion={draft.protocol === 'messages'} onChange={onChange} />
        </Advanced>
        <Problem error={list.error} />
      </div>
      <div className="dialog-foot">
        <Button onPress={onBack}>Back</Button>
        <span className="spacer" />
        {list.isError && URL.canParse(draft.baseUrl) && (
          <Button onPress={() => onNext([])}>Go on without a list</Button>
        )}
        <Button type="submit" look="primary" isPending={list.isPending}>
          {list.isPending ? 'Connecting…' : 'Next'}
        </Button>
      </div>
    </form>
  );
}
