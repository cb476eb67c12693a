import type { InputHTMLAttributes, ReactNode } from 'react';
import { Field } from './Field';

interface BoxProps extends Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange'> {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

function Checkbox({ onChange, ...props }: BoxProps): ReactNode {
  return <input {...props} type="checkbox" onChange={({ target }) => onChange(target.checked)} />;
}

/** With its label after it, for a toolbar or a list. */
export function Check({ label, ...box }: BoxProps & { label: string }): ReactNode {
  return (
    <label className="check">
      <Checkbox {...box} />
      {label}
    </label>
  );
}

/** As a row of a form. */
export function CheckField({ label, hint, ...box }: BoxProps & { label: string; hint?: string }): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <Checkbox {...control} {...box} />}
    </Field>
  );
}
