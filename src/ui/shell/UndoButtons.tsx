import { Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useEffectEvent, useState } from 'react';
import { useApp, useProject } from '../app';
import { IconButton } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';

export function UndoButtons(): ReactNode {
  const { act, run, status } = useApp();
  const last = useProject(({ past }) => past.at(-1));
  const redoLabel = useProject(({ future }) => future.at(-1)?.label);
  const [isAsking, setIsAsking] = useState(false);

  const undo = (): void => {
    const closesPort = status
      .getState()
      .sources.some(({ id, state }) => state === 'connected' && last && !(id in last.before.sources));
    if (closesPort) setIsAsking(true);
    else act('project.undo', {});
  };
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    const isTyping = (event.target as Element).closest('input, textarea, [contenteditable], [role=dialog]');
    if (isTyping || event.defaultPrevented || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) act('project.redo', {});
    else undo();
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  return (
    <>
      <IconButton icon={Undo2} label="Undo" hint={`Undo: ${last?.label}`} isDisabled={!last} onPress={undo} />
      <IconButton
        icon={Redo2}
        label="Redo"
        hint={`Redo: ${redoLabel}`}
        isDisabled={!redoLabel}
        onPress={() => act('project.redo', {})}
      />
      {isAsking && (
        <FormDialog
          title="Undo adding this source?"
          submitLabel="Disconnect and undo"
          onClose={() => setIsAsking(false)}
          onSubmit={() => run('project.undo', {})}
        >
          <p>It is connected now. Redo brings back its samples, but not the connection.</p>
        </FormDialog>
      )}
    </>
  );
}
