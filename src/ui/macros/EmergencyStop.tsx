import { OctagonX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect } from 'react';
import { createPortal } from 'react-dom';
import { visible } from '../../core/text';
import { useApp, useScratch } from '../app';
import { Button } from '../kit/Button';
import './macros.css';

/** Above every page and dialog, for as long as a macro runs. */
export default function EmergencyStop({ name }: { name: string }): ReactNode {
  const { act } = useApp();
  const chatWindow = useScratch((scratch) => scratch.chatWindow);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.code !== 'Period' || !event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      act('macro.emergencyStop', {});
    };
    const listening = new AbortController();
    // It captures, because the terminal keeps its keys to itself.
    for (const each of [window, chatWindow])
      each?.addEventListener('keydown', onKeyDown, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [act, chatWindow]);

  return createPortal(
    // The attribute keeps it alive beside a modal dialog.
    <section className="macro-running" aria-label="Running macro" data-react-aria-top-layer>
      <p role="status">Running {visible(name)}</p>
      <Button onPress={() => act('macro.stop', {})}>Stop</Button>
      <Button look="danger" icon={OctagonX} onPress={() => act('macro.emergencyStop', {})}>
        Emergency stop
      </Button>
      <kbd>Ctrl+Shift+.</kbd>
    </section>,
    document.body,
  );
}
