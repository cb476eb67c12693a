import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useApp, useProject } from '../app';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';

export default function SaveTemplateDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { run } = useApp();
  const [name, setName] = useState(useProject(({ project }) => project.sources[id]?.name ?? ''));
  const [description, setDescription] = useState('');
  const { data: preview } = useQuery({
    queryKey: ['template preview', id],
    queryFn: () => run('template.preview', { source: id }),
    gcTime: 0,
  });
  return (
    <FormDialog
      title="Save as template"
      onClose={onClose}
      onSubmit={() => run('template.save', { source: id, name, description })}
    >
      <Field label="Name">
        {(control) => (
          <input
            {...control}
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- it is all that has to be filled in
            autoFocus
            required
            maxLength={80}
            value={name}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setName(target.value)}
          />
        )}
      </Field>
      <Field label="Description">
        {(control) => (
          <input
            {...control}
            maxLength={500}
            value={description}
            onChange={({ target }) => setDescription(target.value)}
          />
        )}
      </Field>
      <p>{preview?.holds}</p>
      <p className="hint">
        To add more like it to any project, choose + Source, then From a template. Its data and its link's password are
        left out.
      </p>
      {preview && preview.leftOut.length > 0 && (
        <p className="notice warning">These need another source, so they are left out: {preview.leftOut.join(', ')}.</p>
      )}
    </FormDialog>
  );
}
