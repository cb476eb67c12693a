import type { InputHTMLAttributes, ReactNode } from 'react';
import { Field } from './Field';

interface BoxProps extends Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange'> {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

/** Bare, for a label of the caller's own making. */
export function Checkbox({ onChange, ...props }: BoxProps): ReactNode {
  return <input {...props} type="checkbox" onChange={({ target }) => onChange(target.checked)} />;
}

/** With its label after it, for a toolbar or a list. */
export function Check({ label, title, ...box }: BoxProps & { label: ReactNode }): ReactNode {
  return (
    <label className="check" title={title}>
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
