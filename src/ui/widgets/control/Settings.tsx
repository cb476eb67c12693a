// The options of controls that have no field of their own.
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Payload } from '../../../core/project/payload';
import type { WidgetOptions } from '../../../core/project/widget';
import type { ControlValue } from '../../../core/send/api';
import { changed } from '../../decoder/layout/edits';
import { Button, IconButton } from '../../kit/Button';
import { CodeInput } from '../../kit/CodeInput';
import { Field } from '../../kit/Field';
import { PayloadFields } from '../../senders/PayloadFields';
import type { SettingsProps } from '../view';

/** A number stays one, for payload scripts. `007` stays text. */
const valueOf = (text: string): ControlValue =>
  String(Number(text)) === text && Number.isFinite(Number(text)) ? Number(text) : text;

function Sends({ values, onChange, samples }: SettingsProps & { samples: (ControlValue | undefined)[] }): ReactNode {
  return (
    <PayloadFields
      source={values.source as string | undefined}
      payload={values.payload as Payload | undefined}
      samples={samples}
      onChange={(payload) => onChange({ ...values, payload })}
    />
  );
}

export const ButtonSettings = (props: SettingsProps): ReactNode => <Sends {...props} samples={[undefined]} />;

export const TextSettings = (props: SettingsProps): ReactNode => <Sends {...props} samples={['hello']} />;

/** Both ends are tried, so that a range that does not fit its field shows before it is used. */
export function NumberSettings(props: SettingsProps): ReactNode {
  const ends = [props.values.min, props.values.max].filter((end) => typeof end === 'number');
  return <Sends {...props} samples={ends.length > 0 ? ends : [1]} />;
}

export function ToggleSettings({ values, onChange }: SettingsProps): ReactNode {
  const { on, off } = values as Partial<WidgetOptions<'toggle'>>;
  return (
    <>
      {(['on', 'off'] as const).map((key) => (
        <Field key={key} label={`Value for ${key}`}>
          {(control) => (
            <CodeInput
              {...control}
              placeholder={key === 'on' ? '1' : '0'}
              value={{ on, off }[key] ?? ''}
              onChange={({ target }) =>
                onChange({ ...values, [key]: target.value === '' ? null : valueOf(target.value) })
              }
            />
          )}
        </Field>
      ))}
      <Sends values={values} onChange={onChange} samples={[on ?? 1, off ?? 0]} />
    </>
  );
}

export function SelectSettings({ values, onChange }: SettingsProps): ReactNode {
  const { choices = [] } = values as Partial<WidgetOptions<'select'>>;
  const set = (next: typeof choices): void => onChange({ ...values, choices: next });
  return (
    <>
      <fieldset className="send-rows">
        <legend>Choices</legend>
        {choices.map((choice, i) => (
          // oxlint-disable-next-line react/no-array-index-key -- a row has nothing else that lasts while it is typed in
          <div key={i} className="row">
            <input
              aria-label={`Label of choice ${i + 1}`}
              placeholder="Label"
              value={choice.label ?? ''}
              onChange={({ target }) => set(choices.with(i, changed(choice, { label: target.value || undefined })))}
            />
            <CodeInput
              aria-label={`Value of choice ${i + 1}`}
              placeholder="Value"
              value={choice.value}
              onChange={({ target }) => set(choices.with(i, { ...choice, value: valueOf(target.value) }))}
            />
            <IconButton icon={X} label={`Remove choice ${i + 1}`} onPress={() => set(choices.toSpliced(i, 1))} />
          </div>
        ))}
        <Button icon={Plus} look="quiet" onPress={() => set([...choices, { value: '' }])}>
          Add choice
        </Button>
      </fieldset>
      <Sends values={values} onChange={onChange} samples={choices.slice(0, 4).map(({ value }) => value)} />
    </>
  );
}
