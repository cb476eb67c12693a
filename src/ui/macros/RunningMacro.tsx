import type { ReactNode } from 'react';
import { lazy, useEffect } from 'react';
import { useStore } from 'zustand';
import { isAtWork } from '../../commands/services/macroService';
import { useApp, useScratch } from '../app';
import { Boundary } from '../kit/Boundary';

const EmergencyStop = lazy(() => import('./EmergencyStop'));

/** The shortcut is here, so that it does not wait for the bar to load. */
export function RunningMacro(): ReactNode {
  const { act, macros } = useApp();
  const name = useStore(macros, ({ run }) => isAtWork(run) && run!.name);
  const chatWindow = useScratch((scratch) => scratch.chatWindow);
  useEffect(() => {
    if (!name) return undefined;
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
  }, [act, chatWindow, name]);

  return <Boundary>{name && <EmergencyStop name={name} />}</Boundary>;
}
