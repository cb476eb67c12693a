import type { ReactNode, SelectHTMLAttributes } from 'react';

interface Props<Value extends string> extends Omit<SelectHTMLAttributes<HTMLSelectElement>, 'value' | 'onChange'> {
  names: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

export function Choice<Value extends string>({ names, onChange, ...props }: Props<Value>): ReactNode {
  return (
    <select {...props} onChange={({ target }) => onChange(target.value as Value)}>
      {Object.entries<string>(names).map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}
