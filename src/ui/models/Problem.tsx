import type { ReactNode } from 'react';

/** A command names the faulty argument, which the form calls something else. */
const ARGUMENT = /^[a-z]\w*(?:\.\d+)?: /;

export function Problem({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <div role="alert" className="notice error">
        <p>{error.message.replace(ARGUMENT, '')}</p>
      </div>
    )
  );
}
