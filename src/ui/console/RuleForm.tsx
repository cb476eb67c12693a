import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Rule } from '../../commands/policy';
import { messageOf } from '../../core/text';
import { useApp, useProject } from '../app';
import { Button } from '../kit/Button';
import { Choice } from '../kit/Choice';
import { CodeInput } from '../kit/CodeInput';
import './console.css';

const VERDICTS = { allow: 'Allow', block: 'Never' };

/** Adds a rule with a pattern, or changes `rule`. */
export function RuleForm({ rule, onDone }: { rule: Rule | undefined; onDone: () => void }): ReactNode {
  const { run } = useApp();
  const sources = Object.entries(useProject(({ project }) => project.sources));
  const [verdict, setVerdict] = useState(rule?.verdict ?? 'allow');
  const [pattern, setPattern] = useState(rule?.pattern ?? '');
  const [source, setSource] = useState(sources.find(([, { instance }]) => instance === rule?.device)?.[0] ?? '');
  const [error, setError] = useState('');
  const save = async (): Promise<void> => {
    await run('permission.add', { verdict, pattern, source: source || undefined, replaces: rule?.key });
    setPattern('');
    onDone();
  };
  return (
    <>
      <form
        className="rule-form"
        aria-label="Rule for commands"
        onInput={() => setError('')}
        onSubmit={(event) => {
          event.preventDefault();
          save().catch((reason: unknown) => setError(messageOf(reason).replace('pattern: ', '')));
        }}
      >
        <Choice aria-label="Verdict" names={VERDICTS} value={verdict} onChange={setVerdict} />
        <CodeInput
          aria-label="Command pattern"
          placeholder="ping *"
          required
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- the user has just asked to edit it
          autoFocus={rule !== undefined}
          value={pattern}
          onChange={({ target }) => setPattern(target.value)}
        />
        <Choice
          aria-label="Device"
          names={Object.fromEntries([['', 'Any device'], ...sources.map(([id, { name }]) => [id, name] as const)])}
          value={source}
          onChange={setSource}
        />
        <Button type="submit">{rule ? 'Save rule' : 'Add rule'}</Button>
      </form>
      <p className={error ? 'error-text' : 'hint'} role={error ? 'alert' : undefined}>
        {error || '* stands for any text. Allow has to cover every part of a line. Never beats everything.'}
      </p>
    </>
  );
}
