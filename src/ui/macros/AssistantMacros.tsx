import type { ReactNode } from 'react';
import { useApp, useAssistant } from '../app';

export function AssistantMacros(): ReactNode {
  const { act } = useApp();
  const isOn = useAssistant(({ settings }) => settings.runsMacros ?? false);
  return (
    <>
      <h3>Macros</h3>
      <label className="check">
        <input
          type="checkbox"
          checked={isOn}
          onChange={({ target }) => act('assistant.macros', { on: target.checked })}
        />
        The assistant may ask to run macros
      </label>
      <p className="hint">You see the code and confirm every run.</p>
    </>
  );
}
