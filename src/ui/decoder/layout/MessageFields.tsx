import type { ReactNode } from 'react';
import type { LayoutMessage } from '../../../core/project/binaryLayout';
import { Check } from '../../kit/Check';
import { changed } from './edits';
import { FieldTable } from './FieldTable';
import { IntegerInput } from './inputs';

interface Props {
  message: LayoutMessage;
  firstOffset: number;
  onChange: (message: LayoutMessage) => void;
}

export function MessageFields({ message, firstOffset, onChange }: Props): ReactNode {
  const { fields, batch } = message;
  const setBatch = (next: LayoutMessage['batch']): void => onChange(changed(message, { batch: next }));
  return (
    <>
      <FieldTable
        noun="field"
        fields={fields}
        firstOffset={firstOffset}
        onChange={(next) => onChange({ ...message, fields: next })}
      />
      <Check
        label="A batch of samples follows"
        checked={batch !== undefined}
        onChange={(isTicked) => setBatch(isTicked ? { fields: [{ name: 'sample', type: 'i16' }] } : undefined)}
      />
      {batch && (
        <>
          <div className="layout-controls">
            <IntegerInput
              caption="Samples in a frame"
              placeholder="as many as fit"
              min={1}
              value={batch.count}
              onChange={(count) => setBatch(changed(batch, { count }))}
            />
            <IntegerInput
              caption="First sample at byte"
              placeholder="after the fields"
              value={batch.offset}
              onChange={(offset) => setBatch(changed(batch, { offset }))}
            />
          </div>
          <FieldTable
            noun="sample field"
            fields={batch.fields}
            firstOffset={0}
            onChange={(next) => setBatch(next.length > 0 ? { ...batch, fields: next } : undefined)}
          />
        </>
      )}
    </>
  );
}
