import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Skill } from '../../core/extensions/skill';
import { keyOf } from '../../core/extensions/skill';
import { isSame } from '../../core/isSame';
import { LIMITS } from '../../core/limits';
import { useApp } from '../app';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';

export interface Draft extends Pick<Skill, 'name' | 'description' | 'body' | 'files'> {
  /** The skill that it edits. */
  replaces?: string;
}

export function SkillEditor({ draft, onClose }: { draft: Draft; onClose: () => void }): ReactNode {
  const { run } = useApp();
  const { replaces, files } = draft;
  const before = { name: draft.name, description: draft.description, body: draft.body };
  const [fields, setFields] = useState(before);
  const isChanged = !isSame(fields, before);
  const name = keyOf(fields.name);
  const bound = (key: keyof typeof fields): object => ({
    required: true,
    value: fields[key],
    onChange: ({ target }: { target: { value: string } }) => setFields({ ...fields, [key]: target.value }),
  });
  // Looking at a built-in skill must not freeze it as it is today.
  const save = async (): Promise<unknown> =>
    (isChanged || !replaces) && run('skill.save', { ...fields, name, replaces });

  return (
    <FormDialog
      isWide
      title={replaces ? `Edit ${replaces}` : 'New skill'}
      hasUnsavedWork={isChanged}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Name" hint={name && name !== fields.name ? `Saved as ${name}` : undefined}>
        {(control) => <input {...control} {...bound('name')} maxLength={64} placeholder="bench-supply" />}
      </Field>
      <Field label="Description" hint="The assistant decides from this alone whether to read the skill.">
        {(control) => (
          <input
            {...control}
            {...bound('description')}
            maxLength={LIMITS.skillDescriptionLength}
            placeholder="What it covers, and when to use it"
          />
        )}
      </Field>
      <Field
        label="Instructions"
        hint={
          files
            ? `Its other files are kept: ${files.map(({ path }) => path).join(', ')}`
            : 'In Markdown. Give the order of steps, exact commands, and what tends to go wrong.'
        }
      >
        {(control) => <textarea {...control} {...bound('body')} className="skill-body" spellCheck={false} />}
      </Field>
    </FormDialog>
  );
}
