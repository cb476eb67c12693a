import type { ReactNode } from 'react';
import { useId } from 'react';

export interface ControlProps {
  id: string;
  'aria-describedby': string | undefined;
}

interface Props {
  label: string;
  hint?: string | undefined;
  children: (control: ControlProps) => ReactNode;
}

export function Field({ label, hint, children }: Props): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div>
        {children({ id, 'aria-describedby': hint && `${id}-hint` })}
        {hint && (
          <p id={`${id}-hint`} className="hint">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}
