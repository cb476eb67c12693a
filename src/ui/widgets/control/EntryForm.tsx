import type { InputHTMLAttributes, ReactNode } from 'react';
import type { Setting } from '../../../commands/services/senderService';
import { Button } from '../../kit/Button';
import { CodeInput } from '../../kit/CodeInput';
import type { Operating } from './useControl';

interface Props extends InputHTMLAttributes<HTMLInputElement> {
  operating: Operating;
  typed: Setting;
  unit?: string | undefined;
}

/** A field that sends on Enter or its button, and never while it is being typed in. */
export function EntryForm({ operating: { name, isConnected, set }, typed, unit, ...input }: Props): ReactNode {
  return (
    <form
      className="control-entry"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        if (typed !== undefined) void set(typed);
      }}
    >
      <CodeInput {...input} aria-label={name} />
      {unit && <span className="unit">{unit}</span>}
      <Button type="submit" isDisabled={!isConnected || typed === undefined}>
        Send
      </Button>
    </form>
  );
}
