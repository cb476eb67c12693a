import type { ComponentProps, ReactNode } from 'react';

/** The commands that search take no longer text. */
const LONGEST_QUERY = 200;

interface Props extends Omit<ComponentProps<'input'>, 'onChange'> {
  /** Also the placeholder, unless there is one. */
  label: string;
  value: string;
  onChange: (text: string) => void;
}

export function SearchInput({ label, placeholder = label, onChange, ...props }: Props): ReactNode {
  return (
    <input
      {...props}
      type="search"
      aria-label={label}
      placeholder={placeholder}
      maxLength={LONGEST_QUERY}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
