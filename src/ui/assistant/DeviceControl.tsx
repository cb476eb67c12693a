import type { ReactNode } from 'react';
import { useApp, useAssistant } from '../app';

export function DeviceControl(): ReactNode {
  const { act } = useApp();
  const isOn = useAssistant((state) => state.deviceControl);
  return (
    <label className="check" title="Lets the assistant ask to connect, change port settings and send.">
      <input
        type="checkbox"
        checked={isOn}
        onChange={({ target }) => act('assistant.deviceControl', { on: target.checked })}
      />
      Device control
    </label>
  );
}
