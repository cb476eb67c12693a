import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useMemo } from 'react';
import * as z from 'zod';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { Field } from '../kit/Field';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import './network.css';

const FIRST = ['url', 'mode', 'topics', 'publishTopic', 'everyMs', 'username'];

interface Props {
  schema: z.ZodObject;
  link: Values;
  /** What was typed, or null if the saved one is to go. */
  password: string | null;
  onChange: (link: Values) => void;
  onPassword: (password: string | null) => void;
}

/** What a newcomer needs comes first, and the rest is folded away. */
export function NetworkFields({ schema, link, password, onChange, onPassword }: Props): ReactNode {
  const { run } = useApp();
  const [first, rest] = useMemo(
    () =>
      [true, false].map((isFirst) =>
        z.object(Object.fromEntries(Object.entries(schema.shape).filter(([key]) => FIRST.includes(key) === isFirst))),
      ),
    [schema],
  );
  const { data: known } = useQuery({ queryKey: ['addresses'], queryFn: () => run('link.addresses', {}), gcTime: 0 });
  const isSaved =
    password !== null &&
    known?.some(({ url, users }) => url === link.url && users.includes((link.username as string | null) ?? ''));
  const hasUser = 'username' in schema.shape;
  const passwordField = (
    <Field
      label={hasUser ? 'Password' : 'Token'}
      hint={`${hasUser ? 'Or a token.' : 'It needs a token parameter.'} Kept in this browser for this address alone, and never in the project.`}
    >
      {(control) => (
        <div className="row input-row">
          <input
            {...control}
            type="password"
            autoComplete="off"
            placeholder={isSaved ? 'Saved' : undefined}
            value={password ?? ''}
            onChange={({ target }) => onPassword(target.value)}
          />
          {isSaved && <Button onPress={() => onPassword(null)}>Remove</Button>}
        </div>
      )}
    </Field>
  );
  return (
    <>
      <SchemaFields schema={first!} values={link} onChange={onChange} />
      {hasUser && passwordField}
      <details className="link-details">
        <summary>More settings</summary>
        <div className="fields">
          <SchemaFields schema={rest!} values={link} onChange={onChange} />
          {!hasUser && passwordField}
        </div>
      </details>
    </>
  );
}
