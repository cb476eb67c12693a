import type { ComponentProps, ReactNode } from 'react';

/** One line that a device will read, so the browser does not complete, correct or capitalise it. */
export function CodeInput(props: ComponentProps<'input'>): ReactNode {
  return (
    <input className="code" autoComplete="off" autoCapitalize="off" autoCorrect="off" spellCheck={false} {...props} />
  );
}
