import { Eye, EyeOff, Plus, RefreshCw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Profile } from '../../commands/services/providerService';
import { Button, IconButton } from '../kit/Button';
import { describeFacts } from './format';
import { chosenFirst, search } from './ModelRows';
import { Problem } from './Problem';
import { useCatalog } from './useCatalog';

interface Props {
  profile: Profile;
  onChange: (change: Partial<Pick<Profile, 'model' | 'addedModels' | 'hiddenModels'>>) => void;
}

/** Chooses a profile's model, adds others by name, and hides those that are only in the way. */
export function ProfileModels({ profile, onChange }: Props): ReactNode {
  const { model: chosen, addedModels, hiddenModels } = profile;
  const { models, error, isRefreshing, refresh } = useCatalog(profile);
  const [query, setQuery] = useState('');
  // Rows must not move as the arrow keys go through them.
  const [first] = useState(chosen);
  const { rows, more } = search(chosenFirst(models, first), query);
  const typed = query.trim();
  const without = (names: string[], name: string): string[] => names.filter((other) => other !== name);

  return (
    <>
      <div className="row">
        <input
          className="spacer"
          aria-label="Search models, or add one by name"
          placeholder="Search, or type a name"
          spellCheck={false}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <Button
          icon={Plus}
          isDisabled={!typed || models.some(({ id }) => id === typed)}
          onPress={() => onChange({ addedModels: [...addedModels, typed] })}
        >
          Add
        </Button>
        <IconButton icon={RefreshCw} label="List the models again" isPending={isRefreshing} onPress={refresh} />
      </div>
      <div role="radiogroup" aria-label="Model" className="model-list framed">
        {rows.map((model) => {
          const { id } = model;
          const isHidden = hiddenModels.includes(id);
          return (
            <div key={id} className={isHidden ? 'profile-model is-hidden' : 'profile-model'}>
              <label className="model-row">
                <input type="radio" name="model" checked={id === chosen} onChange={() => onChange({ model: id })} />
                <span className="model-id">{id}</span>
                <span className="model-facts">{isHidden ? 'hidden' : describeFacts(model)}</span>
              </label>
              {addedModels.includes(id) ? (
                <IconButton
                  icon={Trash2}
                  label={`Forget ${id}`}
                  isDisabled={id === chosen}
                  onPress={() => onChange({ addedModels: without(addedModels, id) })}
                />
              ) : (
                <IconButton
                  icon={isHidden ? EyeOff : Eye}
                  label={`${isHidden ? 'Show' : 'Hide'} ${id}`}
                  isDisabled={id === chosen && !isHidden}
                  onPress={() =>
                    onChange({ hiddenModels: isHidden ? without(hiddenModels, id) : [...hiddenModels, id] })
                  }
                />
              )}
            </div>
          );
        })}
        {(more || (typed && rows.length === 0)) && (
          <p className="model-note hint">{more || 'None matches. Press Add to use that name.'}</p>
        )}
      </div>
      <Problem error={error} />
    </>
  );
}
