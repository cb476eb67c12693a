import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Preset } from '../../agent/providers/presets';
import type { ModelInfo } from '../../commands/services/providerService';
import { Dialog } from '../kit/Dialog';
import type { SetupDraft } from './draft';
import { draftFor } from './draft';
import { KeyStep } from './KeyStep';
import { ModelStep } from './ModelStep';
import { ProviderStep } from './ProviderStep';

const STEP_NAMES = { provider: 'Provider', key: 'Key', model: 'Model' };

type Step = { name: 'provider' } | { name: 'key' } | { name: 'model'; models: ModelInfo[] };

export function Setup({ onClose }: { onClose: () => void }): ReactNode {
  const [step, setStep] = useState<Step>({ name: 'provider' });
  const [preset, setPreset] = useState<Preset>();
  const [draft, setDraft] = useState<SetupDraft>(draftFor(undefined));

  return (
    <Dialog title="Add a model" hasUnsavedWork={step.name !== 'provider' && draft.apiKey !== ''} onClose={onClose}>
      <ol className="setup-steps">
        {Object.entries(STEP_NAMES).map(([name, label]) => (
          <li key={name} aria-current={name === step.name ? 'step' : undefined}>
            {name === 'provider' && step.name !== name ? (preset?.name ?? 'Custom') : label}
          </li>
        ))}
      </ol>
      {step.name === 'provider' && (
        <ProviderStep
          onChoose={(chosen, baseUrl) => {
            setPreset(chosen);
            // A key typed for one provider must not go to the next.
            setDraft(draftFor(chosen, baseUrl));
            setStep({ name: 'key' });
          }}
        />
      )}
      {step.name === 'key' && (
        <KeyStep
          preset={preset}
          draft={draft}
          onChange={(change) => setDraft({ ...draft, ...change })}
          onBack={() => setStep({ name: 'provider' })}
          onNext={(models) => setStep({ name: 'model', models })}
        />
      )}
      {step.name === 'model' && (
        <ModelStep draft={draft} models={step.models} onBack={() => setStep({ name: 'key' })} onAdded={onClose} />
      )}
    </Dialog>
  );
}
