import type { ReactNode } from 'react';
import { useMemo, useState } from 'react';
import { useApp } from '../app';
import ArmDialog from './ArmDialog';
import SenderDialog, { startingSender } from './SenderDialog';

/** Takes a source from silence to an armed poll. If it has a poll already, only the arming is left. */
export default function PollDialog({ id: source, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { project } = useApp();
  const [ids, setIds] = useState(() =>
    Object.entries(project.getState().project.senders)
      .filter(([, sender]) => sender.kind === 'poll' && sender.source === source)
      .map(([id]) => id),
  );
  const sender = useMemo(() => startingSender('poll', source), [source]);
  if (ids.length > 0) return <ArmDialog ids={ids} onClose={onClose} />;
  return <SenderDialog id={undefined} sender={sender} onSaved={(id) => setIds([id])} onClose={onClose} />;
}
