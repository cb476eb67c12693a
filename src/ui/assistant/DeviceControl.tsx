import type { ReactNode } from 'react';
import { useApp, useAssistant } from '../app';
import { Check } from '../kit/Check';

export function DeviceControl(): ReactNode {
  const { act } = useApp();
  const isOn = useAssistant((state) => state.deviceControl);
  return (
    <Check
      label="Device control"
      title="Lets the assistant ask to connect, change port settings and send."
      checked={isOn}
      onChange={(isTicked) => act('assistant.deviceControl', { on: isTicked })}
    />
  );
}
