import { Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { useStore } from 'zustand';
import { isArmed } from '../../core/send/api';
import { grouped } from '../../core/text';
import { useApp } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import './sendIndicator.css';

const ArmDialog = lazy(() => import('./ArmDialog'));

/** In the header of every page, for as long as anything can send by itself. */
export function SendIndicator(): ReactNode {
  const { act, senders } = useApp();
  const statuses = useStore(senders, (state) => state.senders);
  const [arming, setArming] = useState<string[]>();
  const armed = Object.values(statuses).filter(isArmed);
  const paused = Object.keys(statuses).filter((id) => statuses[id]!.state === 'paused');
  const missed = armed.reduce((sum, status) => sum + status.missed, 0);
  return (
    <>
      {armed.length > 0 ? (
        // The attribute keeps it within reach while a dialog is open.
        <div className="send-indicator" data-react-aria-top-layer>
          <output>{armed.length} armed</output>
          {missed > 0 && <span>{grouped(missed)} missed</span>}
          <Button icon={Square} look="danger" onPress={() => act('sender.stop', {})}>
            Stop all
          </Button>
        </div>
      ) : (
        paused.length > 0 && (
          <div className="send-indicator paused">
            <span>{paused.length} paused</span>
            <Button icon={Play} onPress={() => setArming(paused)}>
              Resume senders
            </Button>
          </div>
        )
      )}
      <Boundary>{arming && <ArmDialog ids={arming} onClose={() => setArming(undefined)} />}</Boundary>
    </>
  );
}
