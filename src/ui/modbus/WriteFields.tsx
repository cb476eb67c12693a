import type { ReactNode } from 'react';
import { whyReadOnly } from '../../core/modbus/writes';
import type { ModbusPayload } from '../../core/project/modbus';
import { useProject } from '../app';
import { changed } from '../decoder/layout/edits';
import { Choice, NumberInput } from '../decoder/layout/inputs';
import { Field } from '../kit/Field';

interface Props {
  source: string | undefined;
  payload: ModbusPayload;
  /** A button or a sender has no value of its own. */
  needsValue: boolean;
  onChange: (payload: ModbusPayload) => void;
}

/** The part of a control's or a sender's form that chooses what it writes. */
export function WriteFields({ source = '', payload, needsValue, onChange }: Props): ReactNode {
  const decoder = useProject(({ project }) => project.sources[source]?.decoder);
  const writable = (decoder?.kind === 'modbus' ? (decoder.registers ?? []) : []).filter((each) => !whyReadOnly(each));
  const names = [payload.register, ...writable.map(({ name }) => name)];
  return (
    <>
      <Field label="Register" hint="A holding register or coil of the device's Modbus map.">
        {() => (
          <Choice
            label="Register"
            value={payload.register}
            choices={Object.fromEntries(names.map((name) => [name, name || 'Choose…']))}
            onChange={(register) => onChange({ ...payload, register })}
          />
        )}
      </Field>
      {(needsValue || payload.value !== undefined) && (
        <Field label="Value">
          {() => (
            <NumberInput
              label="Value"
              value={payload.value}
              onChange={(value) => onChange(changed(payload, { value }))}
            />
          )}
        </Field>
      )}
    </>
  );
}
