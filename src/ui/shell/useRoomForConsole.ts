import type { RefObject } from 'react';
import { useEffect, useRef } from 'react';
import type { PanelImperativeHandle } from 'react-resizable-panels';
import { useStatus } from '../app';

export const DOCK_PIXELS = 190;

/** Gives the terminal most of the height once a console shows its prompt, until there is something on the dashboard. */
export function useRoomForConsole(): RefObject<PanelImperativeHandle | null> {
  const dock = useRef<PanelImperativeHandle>(null);
  const isGrown = useRef(false);
  const isEmpty = useStatus(({ widgets }) => Object.keys(widgets).length === 0);
  const hasConsole = useStatus(({ sources }) => sources.some(({ isIdleConsole }) => isIdleConsole));
  useEffect(() => {
    const isWanted = isEmpty && (hasConsole || isGrown.current);
    if (!dock.current || isWanted === isGrown.current) return;
    isGrown.current = isWanted;
    dock.current.resize(isWanted ? '70%' : DOCK_PIXELS);
  }, [isEmpty, hasConsole]);
  return dock;
}
