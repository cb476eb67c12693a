import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { FIELD_TYPES } from '../../core/project/binaryLayout';
import type { Payload, PayloadField } from '../../core/project/payload';
import { changed, isNumeric } from '../decoder/layout/edits';
import { BytesInput, Choice, IntegerInput, NumberInput, Section } from '../decoder/layout/inputs';
import { Button, IconButton } from '../kit/Button';
import { CodeInput } from '../kit/CodeInput';

type Binary = Extract<Payload, { kind: 'binary' }>;

const TYPES = Object.fromEntries(FIELD_TYPES.map((type) => [type, type])) as Record<PayloadField['type'], string>;

export function BinaryFields({
  payload,
  onChange,
}: {
  payload: Binary;
  onChange: (payload: Binary) => void;
}): ReactNode {
  const { fields } = payload;
  const set = (changes: Partial<Binary>): void => onChange(changed(payload, changes));
  /** Its inputs keep their own text, so the rows start afresh when one goes. */
  const [removals, setRemovals] = useState(0);
  const remove = (index: number): void => {
    setRemovals(removals + 1);
    set({ fields: fields.toSpliced(index, 1) });
  };
  return (
    <>
      <Section title="Frame">
        <BytesInput caption="Starts with" placeholder="a5 5a" value={payload.sync} onChange={(sync) => set({ sync })} />
        <BytesInput caption="Ends with" value={payload.end} onChange={(end) => set({ end })} />
        <Choice
          caption="Byte order"
          value={payload.byteOrder ?? 'little'}
          choices={{ little: 'Little-endian', big: 'Big-endian' }}
          onChange={(byteOrder) => set({ byteOrder })}
        />
        <Choice
          caption="Stuffing"
          value={payload.stuffing ?? 'none'}
          choices={{ none: 'None', cobs: 'COBS', slip: 'SLIP' }}
          onChange={(stuffing) => set({ stuffing: stuffing === 'none' ? undefined : stuffing })}
        />
      </Section>
      <fieldset key={removals} className="send-rows">
        <legend>Fields</legend>
        {fields.map((field, i) => (
          // oxlint-disable-next-line react/no-array-index-key -- a row has nothing else that lasts while it is typed in
          <div key={i} className="row">
            <FieldInputs
              field={field}
              name={`field ${i + 1}`}
              onChange={(next) => set({ fields: fields.with(i, next) })}
            />
            <IconButton icon={X} label={`Remove field ${i + 1}`} onPress={() => remove(i)} />
          </div>
        ))}
        <Button icon={Plus} look="quiet" onPress={() => set({ fields: [...fields, { type: 'u8' }] })}>
          Add field
        </Button>
      </fieldset>
    </>
  );
}

function FieldInputs({
  field,
  name,
  onChange,
}: {
  field: PayloadField;
  name: string;
  onChange: (field: PayloadField) => void;
}): ReactNode {
  const set = (changes: Partial<PayloadField>): void => onChange(changed(field, changes));
  return (
    <>
      <Choice label={`Type of ${name}`} value={field.type} choices={TYPES} onChange={(type) => set({ type })} />
      <CodeInput
        aria-label={`Value of ${name}`}
        placeholder="0"
        disabled={field.type === 'pad'}
        value={field.value ?? ''}
        onChange={({ target }) => set({ value: target.value || undefined })}
      />
      {isNumeric(field) ? (
        <NumberInput
          label={`Scale of ${name}`}
          placeholder="Scale"
          value={field.scale}
          onChange={(scale) => set({ scale })}
        />
      ) : (
        <IntegerInput
          label={`Bytes of ${name}`}
          placeholder="Bytes"
          min={1}
          value={field.count}
          onChange={(count) => set({ count })}
        />
      )}
    </>
  );
}
