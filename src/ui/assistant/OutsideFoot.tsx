import type { ReactNode } from 'react';
import { useApp, useAssistant } from '../app';
import { Button } from '../kit/Button';
import { DeviceControl } from './DeviceControl';
import { ModeMenu } from './ModeMenu';

/** Stands in for the composer in the conversation of an outside agent. */
export function OutsideFoot(): ReactNode {
  const { act } = useApp();
  const isServed = useAssistant(({ settings }) => settings.servesOutsideAgents);
  return (
    <div className="composer">
      <div className="notice">
        <p>These calls come from an agent in your browser.</p>
        {isServed && <Button onPress={() => act('assistant.outsideAgents', { on: false })}>Turn off</Button>}
      </div>
      <div className="row">
        <ModeMenu />
        <DeviceControl />
      </div>
    </div>
  );
}
