import type { ReactNode } from 'react';
import { useState } from 'react';
import type { WidgetSpec } from '../../core/project/widget';
import { WIDGET_KINDS } from '../../core/project/widget';
import { useApp } from '../app';
import { FormDialog } from '../kit/Dialog';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';

interface Props {
  /** Without one, the dialog adds a widget. */
  id?: string;
  spec: WidgetSpec;
  onClose: () => void;
}

export function WidgetSettings({ id, spec, onClose }: Props): ReactNode {
  const { run } = useApp();
  const { label, options } = WIDGET_KINDS[spec.kind];
  const [values, setValues] = useState<Values>(() =>
    Object.fromEntries(Object.entries(spec).filter(([key]) => key in options.shape)),
  );
  const save = async (): Promise<unknown> => {
    if (Array.isArray(values.channels) && values.channels.length === 0) throw new Error('Choose at least one channel.');
    if (id) return run('widget.update', { id, ...values });
    return run('widget.add', {
      ...Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null)),
      kind: spec.kind,
    } as WidgetSpec);
  };
  return (
    <FormDialog
      title={id ? `${label} settings` : `Add ${label.toLowerCase()}`}
      submitLabel={id ? 'Save' : 'Add'}
      onClose={onClose}
      onSubmit={save}
    >
      <SchemaFields
        schema={options}
        values={values}
        placeholders={{ title: 'auto', min: 'auto', max: 'auto', decimals: 'auto' }}
        onChange={setValues}
      />
    </FormDialog>
  );
}
