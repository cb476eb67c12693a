import type { ReactNode } from 'react';
import { useApp, useAssistant } from '../app';
import { Check } from '../kit/Check';

export function AssistantMacros(): ReactNode {
  const { act } = useApp();
  const isOn = useAssistant(({ settings }) => settings.runsMacros ?? false);
  return (
    <>
      <h3>Macros</h3>
      <Check
        label="The assistant may ask to run macros"
        checked={isOn}
        onChange={(isTicked) => act('assistant.macros', { on: isTicked })}
      />
      <p className="hint">You see the code and confirm every run.</p>
    </>
  );
}
