import { useQuery } from '@tanstack/react-query';
import { Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useStore } from 'zustand';
import type { ResultOf } from '../../commands/all';
import { isAtWork } from '../../commands/services/macroService';
import { messageOf, visible } from '../../core/text';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { MacroOutput } from '../macros/MacroOutput';
import MacroText from '../macros/MacroText';

interface Props {
  macro: ResultOf<'macro.list'>['macros'][number];
  onClose: () => void;
}

/** Runs a saved macro and shows its output. Code that has not been read in this browser is shown first. */
export default function MacroDialog({ macro: { id, name, pack, isTrusted }, onClose }: Props): ReactNode {
  const { run, act, macros } = useApp();
  const { data: saved } = useQuery({ queryKey: ['macro', id], queryFn: () => run('macro.get', { id }), gcTime: 0 });
  const [earlier] = useState(() => macros.getState().run?.id);
  const own = useStore(macros, (state) => (state.run?.id === earlier ? undefined : state.run));
  const [error, setError] = useState('');
  const start = (ready?: Promise<void>): void =>
    void Promise.resolve(ready)
      .then(() => run('macro.run', { id }))
      .then(
        () => setError(''),
        (reason: unknown) => setError(messageOf(reason)),
      );
  // React runs an effect twice in development, and a macro must run once.
  const isDue = useRef(isTrusted);
  const startIfDue = useEffectEvent(() => {
    if (isDue.current) start();
    isDue.current = false;
  });
  useEffect(() => startIfDue(), []);
  const isWorking = isAtWork(own);

  return (
    <Dialog isWide title={visible(name)} onClose={onClose}>
      <div className="fields macro-action">
        {own && <MacroOutput />}
        {!own && !isTrusted && saved && (
          <>
            <p>This macro came {pack ? `with the pack ${visible(pack)}` : 'from elsewhere'}. Read it first.</p>
            <MacroText language={saved.language} code={saved.code} />
          </>
        )}
      </div>
      {error && !own?.problem && (
        <p role="alert" className="error-text">
          {error}
        </p>
      )}
      <div className="dialog-foot">
        <Button
          look="primary"
          icon={isWorking ? Square : Play}
          isDisabled={!saved}
          onPress={() => (isWorking ? act('macro.stop', {}) : start(own ? undefined : run('macro.trust', { id })))}
        >
          {isWorking ? 'Stop' : own ? 'Run again' : 'Run'}
        </Button>
      </div>
    </Dialog>
  );
}
