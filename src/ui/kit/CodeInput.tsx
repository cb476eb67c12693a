import type { ComponentProps, ReactNode } from 'react';

/** One line that a device will read, so the browser neither corrects nor completes it. */
export function CodeInput(props: ComponentProps<'input'>): ReactNode {
  return <input className="code" autoComplete="off" spellCheck={false} {...props} />;
}
