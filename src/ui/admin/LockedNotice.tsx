import type { ReactNode } from 'react';
import { UnlockButton } from './UnlockButton';
import { useIsLocked } from './useIsLocked';

/** Says beforehand that something will be refused, with the way out. */
export function LockedNotice({ children }: { children: string }): ReactNode {
  return (
    useIsLocked() && (
      <div className="notice locked-notice">
        <p>{children}</p>
        <UnlockButton />
      </div>
    )
  );
}
