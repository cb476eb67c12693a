import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import type * as z from 'zod';
import { messageOf } from '../../core/text';
import { Button } from '../kit/Button';
import { withoutEmpty } from '../kit/schema/shape';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';

interface Props {
  label: string;
  summary: string;
  schema: z.ZodType;
  initial: Values;
  placeholders?: Record<string, string>;
  /** Why it could not simply be run. */
  problem?: string | undefined;
  submitLabel: string;
  onSubmit: (values: Values) => Promise<unknown>;
  onCancel?: () => void;
  children?: ReactNode;
}

export function RunForm({
  label,
  summary,
  schema,
  initial,
  placeholders = {},
  submitLabel,
  onSubmit,
  onCancel,
  children,
  ...props
}: Props): ReactNode {
  const [values, setValues] = useState(initial);
  const [problem, setProblem] = useState(props.problem);
  const [isBusy, setIsBusy] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  // One that can be cancelled was just asked for, from a list that may be a long way off.
  const isNew = onCancel !== undefined;
  useEffect(() => {
    if (isNew) form.current!.querySelector<HTMLElement>('input, select')?.focus();
  }, [isNew]);
  const submit = async (): Promise<void> => {
    setIsBusy(true);
    setProblem(await onSubmit(withoutEmpty(values)).then(() => undefined, messageOf));
    setIsBusy(false);
  };
  return (
    <form
      ref={form}
      className="run-form"
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) void submit();
      }}
    >
      <h2>{label}</h2>
      <p className="hint">{summary}</p>
      <div className="fields">
        {children}
        <SchemaFields schema={schema} values={values} placeholders={placeholders} onChange={setValues} />
      </div>
      <div className="run-foot">
        {problem && (
          <p role="alert" className="error-text">
            {problem}
          </p>
        )}
        <Button type="submit" look="primary" isPending={isBusy}>
          {submitLabel}
        </Button>
        {onCancel && <Button onPress={onCancel}>Cancel</Button>}
      </div>
    </form>
  );
}
