import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../app';
import { Button } from '../kit/Button';

/** So that an admin does not walk away from an unlocked tab. */
export default function UnlockedBanner(): ReactNode {
  const { act } = useApp();
  return (
    <div role="status" className="notice">
      <p>Unlocked as admin.</p>
      <Button icon={Lock} onPress={() => act('admin.lock', {})}>
        Lock now
      </Button>
    </div>
  );
}
