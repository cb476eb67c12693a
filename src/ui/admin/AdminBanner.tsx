import { Lock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import { UNLOCK_ADVICE } from '../../commands/admin/lockWords';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import { UnlockButton } from './UnlockButton';
import { useAdmin } from './useAdmin';

/** Keeps an admin from walking away from an unlocked tab, and puts the way out beside what the lock has refused. */
export default function AdminBanner(): ReactNode {
  const { act, alerts } = useApp();
  const isUnlocked = useAdmin((state) => state.isUnlocked);
  const [refusal, setRefusal] = useState<string>();
  useEffect(
    () =>
      alerts.store.subscribe((messages) => {
        const message = messages.find((each) => each.endsWith(UNLOCK_ADVICE));
        if (!message) return;
        setRefusal(message.replace(UNLOCK_ADVICE, ''));
        alerts.dismiss(message);
      }),
    [alerts],
  );
  if (isUnlocked && refusal) setRefusal(undefined);

  if (isUnlocked)
    return (
      <div role="status" className="notice">
        <p>Unlocked as admin.</p>
        <Button icon={Lock} onPress={() => act('admin.lock', {})}>
          Lock now
        </Button>
      </div>
    );
  return (
    refusal && (
      <div role="alert" className="notice warning">
        <p>{refusal}</p>
        <UnlockButton />
        <IconButton icon={X} label="Dismiss" onPress={() => setRefusal(undefined)} />
      </div>
    )
  );
}
