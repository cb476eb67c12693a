import { useState } from 'react';
import type { JsonSchema } from '../../../commands/signature';
import type { ControlProps } from '../Field';

export interface ValueProps {
  label: string;
  field: JsonSchema;
  value: unknown;
  isRequired: boolean;
  /** What an empty field stands for. */
  placeholder?: string | undefined;
  /** Offered for a field that names a column. */
  suggestions?: string[] | undefined;
  /** Null empties the field. */
  set: (value: unknown) => void;
}

export interface InputProps extends ValueProps {
  control: ControlProps & { 'aria-label'?: string };
}

interface Typing {
  value: string;
  onChange: (event: { target: { value: string } }) => void;
  onBlur: () => void;
}

/** Shows what was typed for as long as the field has the focus, and otherwise follows the value, as after an undo. */
export function useTyping(shown: unknown, onText: (text: string) => void): Typing {
  const [typed, setTyped] = useState<string>();
  return {
    value: typed ?? String((shown as string | number | null) ?? ''),
    onChange({ target }) {
      setTyped(target.value);
      onText(target.value);
    },
    onBlur: () => setTyped(undefined),
  };
}
