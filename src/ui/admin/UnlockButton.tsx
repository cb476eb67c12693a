import { LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { Button } from '../kit/Button';
import { AskPassphrase } from './PassphraseDialogs';

export function UnlockButton(): ReactNode {
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <Button icon={LockOpen} onPress={() => setIsAsking(true)}>
        Unlock…
      </Button>
      {isAsking && <AskPassphrase command="admin.unlock" onClose={() => setIsAsking(false)} />}
    </>
  );
}
