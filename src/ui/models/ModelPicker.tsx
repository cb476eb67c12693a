import { ChevronDown, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import {
  Autocomplete,
  Dialog,
  DialogTrigger,
  Header,
  Input,
  ListBox,
  ListBoxSection,
  Popover,
  TextField,
} from 'react-aria-components';
import { useStore } from 'zustand';
import { DEMO_PROFILE } from '../../agent/profiles';
import type { Profile } from '../../commands/services/providerService';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { FACTS_LEGEND } from './format';
import { chosenFirst, ModelRow, NoteRow, search } from './ModelRows';
import ModelSettings from './ModelSettings';
import { useCatalog } from './useCatalog';
import './models.css';

/** So that one provider's long list does not bury the next provider. */
const BRIEF_ROWS = 5;

export function ModelPicker(): ReactNode {
  const { profiles, defaultId } = useStore(useApp().profiles);
  const [open, setOpen] = useState<'list' | 'settings'>();
  const current = profiles.find(({ id }) => id === defaultId) ?? DEMO_PROFILE;
  const close = (): void => setOpen(undefined);

  return (
    <>
      <DialogTrigger isOpen={open === 'list'} onOpenChange={(isOpen) => setOpen(isOpen ? 'list' : undefined)}>
        <Button look="quiet" aria-label={`Model: ${current.model}`}>
          <span className="picked-model">{current.model}</span>
          <ChevronDown size={14} aria-hidden />
        </Button>
        <Popover className="popover model-picker" placement="top end" offset={4}>
          <Dialog aria-label="Choose a model">
            <Choices profiles={profiles.filter(({ isEnabled }) => isEnabled)} current={current} onChosen={close} />
            <div className="model-picker-foot">
              <Button look="quiet" icon={Settings2} onPress={() => setOpen('settings')}>
                {profiles.length > 0 ? 'Model settings' : 'Add a model'}
              </Button>
              {profiles.length > 0 && <span className="hint">{FACTS_LEGEND}</span>}
            </div>
          </Dialog>
        </Popover>
      </DialogTrigger>
      {open === 'settings' && <ModelSettings onClose={close} />}
    </>
  );
}

interface ChoiceProps {
  current: Profile;
  onChosen: () => void;
}

function Choices({ profiles, current, onChosen }: ChoiceProps & { profiles: Profile[] }): ReactNode {
  const { act } = useApp();
  const [query, setQuery] = useState('');
  const demo = search([{ id: DEMO_PROFILE.model, contextTokens: undefined, price: undefined }], query).rows[0];
  return (
    <Autocomplete inputValue={query} onInputChange={setQuery}>
      {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- the list was opened in order to search it */}
      <TextField aria-label="Search models" autoFocus>
        <Input placeholder="Search models" spellCheck={false} />
      </TextField>
      <ListBox
        aria-label="Models"
        className="model-list"
        renderEmptyState={() => <p className="model-note hint">No model matches. Add one by name in the settings.</p>}
      >
        {profiles
          .toSorted((a, b) => Number(b === current) - Number(a === current))
          .map((profile) => (
            <Section
              key={profile.id}
              profile={profile}
              query={query}
              isBrief={!query && profiles.length > 1}
              current={current}
              onChosen={onChosen}
            />
          ))}
        {demo && (
          <ListBoxSection id="no model">
            <Header>No model</Header>
            <ModelRow
              id={DEMO_PROFILE.id}
              model={demo}
              isChosen={current === DEMO_PROFILE}
              onChoose={() => {
                act('provider.use', { id: DEMO_PROFILE.id });
                onChosen();
              }}
            />
          </ListBoxSection>
        )}
      </ListBox>
    </Autocomplete>
  );
}

interface SectionProps extends ChoiceProps {
  profile: Profile;
  query: string;
  isBrief: boolean;
}

function Section({ profile, query, isBrief, current, onChosen }: SectionProps): ReactNode {
  const { act } = useApp();
  const { models, error } = useCatalog(profile);
  const offered = models.filter(({ id }) => id === profile.model || !profile.hiddenModels.includes(id));
  const { rows, more } = search(chosenFirst(offered, profile.model), query, {
    provider: profile.name,
    ...(isBrief && { most: BRIEF_ROWS }),
  });
  if (rows.length === 0) return null;
  return (
    <ListBoxSection id={profile.id}>
      <Header>{profile.name}</Header>
      {rows.map((model) => (
        <ModelRow
          key={model.id}
          id={`${profile.id} ${model.id}`}
          model={model}
          isChosen={profile === current && model.id === profile.model}
          onChoose={() => {
            act('provider.use', { id: profile.id, model: model.id });
            onChosen();
          }}
        />
      ))}
      {(more || error) && (
        <NoteRow id={`${profile.id}-note`}>{more || 'Its list could not be fetched. The settings say why.'}</NoteRow>
      )}
    </ListBoxSection>
  );
}
