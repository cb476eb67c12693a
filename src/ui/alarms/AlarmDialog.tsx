import type { ReactNode } from 'react';
import { useState } from 'react';
import type { InputOf } from '../../commands/all';
import { spellChannel } from '../../core/computed/expression';
import type { AlarmKind } from '../../core/project/alarm';
import { ALARM_SETTINGS } from '../../core/project/alarm';
import { useApp, useStatus } from '../app';
import { ExpressionField } from '../computed/ExpressionField';
import { Choice } from '../kit/Choice';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { withoutEmpty } from '../kit/schema/shape';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import { Readout } from '../live/Readout';
import '../computed/computed.css';
import './alarms.css';

/** `suffix` follows the channel's name in a default name. */
const KINDS: Record<AlarmKind, { label: string; suffix: string }> = {
  high: { label: 'A value is too high', suffix: 'high' },
  low: { label: 'A value is too low', suffix: 'low' },
  rate: { label: 'A value changes too fast', suffix: 'changing fast' },
  stale: { label: 'A channel goes silent', suffix: 'silent' },
  expression: { label: 'An expression is true', suffix: 'condition' },
};
const FORMS = {
  high: ALARM_SETTINGS.high.partial({ name: true }),
  low: ALARM_SETTINGS.low.partial({ name: true }),
  rate: ALARM_SETTINGS.rate.partial({ name: true }),
  stale: ALARM_SETTINGS.stale.partial({ name: true }),
  expression: ALARM_SETTINGS.expression.partial({ name: true }),
};
const USUAL = { deadband: '0', onDelayS: '0', offDelayS: '0', overS: '1', direction: 'either', priority: 'medium' };

interface Props {
  /** Without one, the dialog adds an alarm. */
  id?: string;
  channel?: string;
  onClose: () => void;
}

export default function AlarmDialog({ id, channel: wanted, onClose }: Props): ReactNode {
  const { run, project } = useApp();
  const labels = useStatus((status) => status.labels);
  const [values, setValues] = useState<Values>(() => {
    const channel = wanted ?? Object.keys(labels)[0];
    const fresh = { kind: 'high', channel, expression: channel && `${spellChannel(channel)} > ` };
    return { ...fresh, ...(id !== undefined && project.getState().project.alarms[id]) };
  });
  const kind = values.kind as AlarmKind;
  const label = labels[values.channel as string];
  const defaultName = `${label?.name.slice(0, 60) ?? 'Value'} ${KINDS[kind].suffix}`;
  const save = (): Promise<unknown> => {
    const own = Object.fromEntries(Object.keys(FORMS[kind].shape).map((key) => [key, values[key] ?? null]));
    const settings = { ...own, kind, name: (values.name as string | null) ?? defaultName };
    return id === undefined
      ? run('alarm.add', withoutEmpty(settings) as InputOf<'alarm.add'>)
      : run('alarm.update', { id, ...settings });
  };

  return (
    <FormDialog
      title={id === undefined ? 'Add an alarm' : 'Change the alarm'}
      submitLabel={id === undefined ? 'Add' : 'Save'}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Raise it when">
        {(control) => (
          <Choice {...control} names={KINDS} value={kind} onChange={(next) => setValues({ ...values, kind: next })} />
        )}
      </Field>
      {kind === 'expression' && (
        <ExpressionField
          text={(values.expression as string | undefined) ?? ''}
          onChange={(expression) => setValues({ ...values, expression })}
        />
      )}
      <SchemaFields
        schema={FORMS[kind]}
        values={values}
        placeholders={{ ...USUAL, name: defaultName }}
        onChange={setValues}
      />
      {kind !== 'expression' && label && (
        <p className="hint">
          {label.title} is now <Readout channel={label.id} /> {label.unit}
        </p>
      )}
    </FormDialog>
  );
}
