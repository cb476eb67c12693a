import type { ReactNode } from 'react';
import { useState } from 'react';
import type * as z from 'zod';
import { messageOf } from '../../core/text';
import { parseOrExplain } from '../../core/validation';
import CodeEditor from '../kit/CodeEditor';

interface Props<Value> {
  label: string;
  schema: z.ZodType<Value>;
  value: Value;
  onChange: (value: Value) => void;
}

/** Reports only what fits the schema, and says what is wrong with the rest. */
export function JsonEditor<Value>({ label, schema, value, onChange }: Props<Value>): ReactNode {
  const [error, setError] = useState('');
  const edit = (json: string): void => {
    try {
      onChange(parseOrExplain(schema, JSON.parse(json)));
      setError('');
    } catch (reason) {
      setError(`Not used yet. ${messageOf(reason)}`);
    }
  };
  return (
    <>
      <CodeEditor label={label} code={JSON.stringify(value, undefined, 2)} isJavaScript onChange={edit} />
      {error && <p className="error-text">{error}</p>}
    </>
  );
}
