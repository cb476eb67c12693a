import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { Autocomplete, Input, Label, ListBox, TextField } from 'react-aria-components';
import type { ModelInfo } from '../../commands/services/providerService';
import { SMALLEST_CONTEXT_TOKENS } from '../../commands/services/providerService';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { takeFocus } from '../kit/takeFocus';
import type { SetupDraft } from './draft';
import { Consent } from './fields';
import { describeFacts, FACTS_LEGEND } from './format';
import { ModelRow, NoteRow, search } from './ModelRows';
import { Problem } from './Problem';
import { TestOutcome } from './TestOutcome';

interface Props {
  draft: SetupDraft;
  models: ModelInfo[];
  onBack: () => void;
  onAdded: () => void;
}

export function ModelStep({ draft, models, onBack, onAdded }: Props): ReactNode {
  const { run } = useApp();
  const [model, setModel] = useState(models.length === 1 ? models[0]!.id : '');
  // Choosing from the list fills the box, but must not narrow the list.
  const [query, setQuery] = useState('');
  const [consent, setConsent] = useState(false);
  const test = useMutation({ mutationFn: () => run('provider.try', { ...draft, model }) });
  const add = useMutation({
    mutationFn() {
      const measured = test.data?.measuredTokens;
      const contextTokens = measured && Math.max(measured, SMALLEST_CONTEXT_TOKENS);
      return run('provider.add', { ...draft, model, consent, contextTokens });
    },
    onSuccess: onAdded,
  });
  const choose = (name: string): void => {
    setModel(name);
    test.reset();
  };
  const { rows, more } = search(models, query);
  const isReady = model.trim() !== '' && (draft.local || consent);

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isReady) add.mutate();
      }}
    >
      <div className="fields">
        <Autocomplete
          inputValue={model}
          onInputChange={(text) => {
            choose(text);
            setQuery(text);
          }}
        >
          <TextField className="field">
            <Label>Model</Label>
            <Input
              ref={takeFocus}
              spellCheck={false}
              placeholder={models.length > 0 ? 'Search, or type a name' : 'Type its name'}
            />
          </TextField>
          {models.length > 0 && (
            <div>
              <ListBox
                aria-label="Models offered"
                className="model-list framed"
                renderEmptyState={() => (
                  <p className="model-note hint">None matches. The name will be used as typed.</p>
                )}
              >
                {rows.map((row) => (
                  <ModelRow
                    key={row.id}
                    id={row.id}
                    model={row}
                    isChosen={row.id === model}
                    onChoose={() => choose(row.id)}
                  />
                ))}
                {more && <NoteRow id="more models">{more}</NoteRow>}
              </ListBox>
              {models.some(describeFacts) && <p className="hint model-legend">{FACTS_LEGEND}</p>}
            </div>
          )}
        </Autocomplete>
        {!draft.local && (
          <Consent
            baseUrl={draft.baseUrl}
            isGiven={consent}
            note="You can withdraw this in the model settings."
            onChange={setConsent}
          />
        )}
        <TestOutcome test={test} />
        {test.data?.measuredTokens && (
          <p className="hint">That size is saved. After raising it, clear it in this model's advanced settings.</p>
        )}
        <Problem error={add.error} />
      </div>
      <div className="dialog-foot">
        <Button onPress={onBack}>Back</Button>
        <span className="spacer" />
        <Button isDisabled={!model.trim()} isPending={test.isPending} onPress={() => test.mutate()}>
          Test
        </Button>
        <Button type="submit" look="primary" isDisabled={!isReady} isPending={add.isPending}>
          Add
        </Button>
      </div>
    </form>
  );
}
