import type { ReactNode } from 'react';
import { idOf } from '../../../core/results/lineage';
import { useProject } from '../../app';
import { Field } from '../../kit/Field';
import type { SettingsProps } from '../view';

export default function ResultSettings({ values, onChange }: SettingsProps): ReactNode {
  const results = useProject(({ project }) => project.results);
  return (
    <Field label="Result" hint="One that was kept on the Analysis page.">
      {(control) => (
        <select
          {...control}
          value={idOf((values.result as string | null) ?? '')}
          onChange={({ target }) => onChange({ ...values, result: target.value || null })}
        >
          <option value="">none</option>
          {Object.entries(results).map(([id, { name }]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
