import type { ReactNode } from 'react';
import { lazy } from 'react';
import { useStore } from 'zustand';
import { isAtWork } from '../../commands/macroService';
import { useApp } from '../app';
import { Boundary } from '../kit/Boundary';

const EmergencyStop = lazy(() => import('./EmergencyStop'));

export function RunningMacro(): ReactNode {
  const name = useStore(useApp().macros, ({ run }) => isAtWork(run) && run!.name);
  return <Boundary>{name && <EmergencyStop name={name} />}</Boundary>;
}
