import type { ReactNode } from 'react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type * as z from 'zod';
import type { Values } from '../../../kit/SchemaFields';
import { SchemaFields } from '../../../kit/SchemaFields';

interface Props {
  schema: z.ZodType;
  values: Values;
  placeholders: Record<string, string>;
  onCommit: (patch: Values) => Promise<unknown>;
}

/** A part's options. A choice applies at once, and typing when it is finished, so that a word is one step of undo. */
export function PartForm({ schema, values, placeholders, onCommit }: Props): ReactNode {
  const [shown, setShown] = useState<Values>({});
  const unsent = useRef<Values>({});
  const edited = { ...values, ...shown };
  const change = (next: Values): void => {
    const patch = Object.fromEntries(Object.entries(next).filter(([key, value]) => value !== edited[key]));
    Object.assign(unsent.current, patch);
    setShown({ ...shown, ...patch });
  };
  const commit = (): void => {
    const patch = unsent.current;
    unsent.current = {};
    if (Object.keys(patch).length > 0) void onCommit(patch).then(() => setShown({ ...unsent.current }));
  };
  // Choosing another part removes the form before its field can lose the focus.
  const onRemoval = useEffectEvent(commit);
  useEffect(() => () => onRemoval(), []);

  return (
    <div
      role="none"
      className="fields"
      onBlur={commit}
      onChange={({ target }) => (target as Element).matches('select, [type=checkbox]') && commit()}
      onKeyDown={({ key }) => key === 'Enter' && commit()}
    >
      <SchemaFields schema={schema} values={edited} placeholders={placeholders} onChange={change} />
    </div>
  );
}
