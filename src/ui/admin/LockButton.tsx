import { Lock, LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useApp } from '../app';
import { IconButton } from '../kit/Button';
import { AskPassphrase } from './PassphraseDialogs';
import { useIsLocked } from './useAdmin';

/** For the header, while there is a passphrase. */
export default function LockButton(): ReactNode {
  const { act } = useApp();
  const isLocked = useIsLocked();
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <IconButton
        icon={isLocked ? Lock : LockOpen}
        label={isLocked ? 'Locked. Unlock as admin' : 'Unlocked as admin. Lock'}
        aria-pressed={!isLocked}
        onPress={() => (isLocked ? setIsAsking(true) : act('admin.lock', {}))}
      />
      {isAsking && <AskPassphrase command="admin.unlock" onClose={() => setIsAsking(false)} />}
    </>
  );
}
