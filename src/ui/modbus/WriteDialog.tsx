import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Point } from '../../core/modbus/registers';
import { channelSlug } from '../../core/modbus/registers';
import { messageOf } from '../../core/text';
import { useApp } from '../app';
import { Choice } from '../decoder/layout/inputs';
import { Button } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { Bytes } from '../senders/Bytes';

interface Props {
  source: string;
  point: Point;
  onClose: () => void;
}

export function WriteDialog({ source, point, onClose }: Props): ReactNode {
  const { run, act } = useApp();
  const { name, table, unit, min, max, access } = point;
  const isCoil = table === 'coil';
  const [value, setValue] = useState('');
  const [note, setNote] = useState<string>();
  const writing = { id: source, register: name, value: value.trim() };
  const { data: preview } = useQuery({
    queryKey: ['modbus write', writing],
    queryFn: () => run('modbus.previewWrite', writing).catch(messageOf),
    enabled: writing.value !== '',
    gcTime: 0,
  });
  const write = async (): Promise<unknown> => {
    if (writing.value === '') throw new Error('Give the value to write.');
    const outcome = await run('modbus.write', writing);
    setNote(outcome.note);
    return outcome.note && 'stay open';
  };
  const addControl = (): void => {
    act('widget.add', {
      ...(isCoil ? { kind: 'toggle' } : { kind: 'number', unit, min, max }),
      title: name,
      source,
      payload: { kind: 'modbus', register: name },
      ...(access !== 'w' && { stateChannel: `${source}.${channelSlug(point)}` }),
    });
    onClose();
  };
  return (
    <FormDialog title={`Write ${name}`} submitLabel="Write" onClose={onClose} onSubmit={write}>
      <Field label={unit ? `Value (${unit})` : 'Value'}>
        {(control) =>
          isCoil ? (
            <Choice<string>
              label="Value"
              value={value}
              choices={{ '1': 'On', '0': 'Off', '': 'Choose…' }}
              onChange={setValue}
            />
          ) : (
            <input {...control} autoComplete="off" value={value} onChange={({ target }) => setValue(target.value)} />
          )
        }
      </Field>
      {typeof preview === 'object' && <Bytes text={preview.meaning} hex={preview.hex} />}
      {(typeof preview === 'string' || note) && (
        <p role="status" className="notice warning">
          {typeof preview === 'string' ? preview : note}
        </p>
      )}
      <div>
        <Button icon={Plus} look="quiet" onPress={addControl}>
          Add a control for it to the dashboard
        </Button>
      </div>
    </FormDialog>
  );
}
