import type { ReactNode } from 'react';
import { useState } from 'react';
import { messageOf } from '../../core/text';
import { useApp } from '../app';
import { FormDialog } from '../kit/Dialog';

type Export = (secrets?: 'keep') => Promise<unknown>;

/** Starts an export. The dialog asks, if that is refused for what looks like a secret. */
export function useExport(): [start: (save: Export) => void, dialog: ReactNode] {
  const { alerts } = useApp();
  const [refused, setRefused] = useState<{ save: Export; message: string }>();
  const start = (save: Export): void =>
    void save().catch((error: unknown) => {
      const message = messageOf(error);
      if (message.includes('keep secrets')) setRefused({ save, message });
      else alerts.show(message, 'until the next action');
    });
  const dialog = refused && (
    <FormDialog
      title="Export with a secret?"
      submitLabel="Keep secrets and export"
      isDestructive
      onClose={() => setRefused(undefined)}
      onSubmit={() => refused.save('keep')}
    >
      <p>{refused.message}</p>
      <p className="hint">Whoever gets the file can read a secret that is kept in it.</p>
    </FormDialog>
  );
  return [start, dialog];
}
