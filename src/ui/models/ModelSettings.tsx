import { Plus, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useStore } from 'zustand';
import { DEMO_PROFILE } from '../../agent/profiles';
import type { Profile } from '../../commands/services/providerService';
import { LockedNotice } from '../admin/LockedNotice';
import { useIsLocked } from '../admin/useIsLocked';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { ProfileDetails } from './ProfileDetails';
import { Setup } from './Setup';
import './models.css';

function statusOf({ isLocal, isEnabled, hasKey, consentMs }: Profile): (string | false)[] {
  return [
    !isEnabled && 'turned off',
    isLocal && 'on this computer',
    hasKey && 'key saved',
    !isLocal && !consentMs && 'no consent',
  ];
}

export default function ModelSettings({ onClose }: { onClose: () => void }): ReactNode {
  const { act, profiles: store } = useApp();
  const { profiles, defaultId } = useStore(store);
  const [isAdding, setIsAdding] = useState(profiles.length === 0);
  const [editedId, setEditedId] = useState<string>();
  const edited = profiles.find(({ id }) => id === editedId);
  const isLocked = useIsLocked();
  if (isAdding && !isLocked) return <Setup onClose={onClose} />;
  if (edited) return <ProfileDetails profile={edited} onBack={() => setEditedId(undefined)} onClose={onClose} />;

  return (
    <Dialog title="Models" onClose={onClose}>
      <LockedNotice>Models are locked.</LockedNotice>
      <ul className="choices profiles">
        {[...profiles, DEMO_PROFILE].map((profile) => {
          const { id, name, model } = profile;
          const isDemo = profile === DEMO_PROFILE;
          return (
            <li key={id}>
              <button type="button" aria-current={id === defaultId} onClick={() => act('provider.use', { id })}>
                <strong>
                  {name} {id === defaultId && <span className="badge">In use</span>}
                </strong>
                <span>
                  {isDemo ? 'Follows a script; not a model' : [model, ...statusOf(profile)].filter(Boolean).join(' · ')}
                </span>
              </button>
              {!isDemo && <IconButton icon={Settings2} label={`Settings of ${name}`} onPress={() => setEditedId(id)} />}
            </li>
          );
        })}
      </ul>
      <div className="dialog-foot">
        <Button icon={Plus} isDisabled={isLocked} onPress={() => setIsAdding(true)}>
          Add a model
        </Button>
      </div>
    </Dialog>
  );
}
