import type { ReactNode, SelectHTMLAttributes } from 'react';

interface Props<Value extends string> extends Omit<SelectHTMLAttributes<HTMLSelectElement>, 'value' | 'onChange'> {
  /** Each value's name, or a table of kinds whose rows have one. */
  names: Record<Value, string | { label: string }>;
  value: Value;
  onChange: (value: Value) => void;
}

export function Choice<Value extends string>({ names, onChange, ...props }: Props<Value>): ReactNode {
  return (
    <select {...props} onChange={({ target }) => onChange(target.value as Value)}>
      {Object.entries<Props<Value>['names'][Value]>(names).map(([value, name]) => (
        <option key={value} value={value}>
          {typeof name === 'string' ? name : name.label}
        </option>
      ))}
    </select>
  );
}
