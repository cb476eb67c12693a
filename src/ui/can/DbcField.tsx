import { FolderOpen, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import type { PackedDbc } from '../../core/project/can';
import { messageOf, sizeOf } from '../../core/text';
import { Button, IconButton } from '../kit/Button';
import { Field } from '../kit/Field';
import type { Values } from '../kit/SchemaFields';
import './can.css';

/** `values` are a CAN decoder's. */
export function DbcField({ values, onChange }: { values: Values; onChange: (values: Values) => void }): ReactNode {
  const dbc = values.dbc as PackedDbc | null | undefined;
  const [error, setError] = useState('');
  const choose = async (file: File): Promise<void> => {
    try {
      const { readDbcFile } = await import('../../commands/can/dbcFile');
      onChange({ ...values, dbc: await readDbcFile(file, file.name) });
      setError('');
    } catch (reason) {
      setError(`${file.name}: ${messageOf(reason)}`);
    }
  };
  return (
    <>
      <Field label="DBC file" hint={dbc ? undefined : 'Without one, each id shows its rate and its bytes.'}>
        {(control) => (
          <div className="row can-dbc">
            {dbc && (
              <span title={dbc.name}>
                {dbc.name} <span className="hint">{sizeOf(dbc.bytes)}</span>
              </span>
            )}
            <FileTrigger onSelect={(files) => files?.[0] && void choose(files[0])}>
              <Button {...control} icon={FolderOpen}>
                {dbc ? 'Replace…' : 'Choose…'}
              </Button>
            </FileTrigger>
            {dbc && <IconButton icon={X} label="Remove the DBC" onPress={() => onChange({ ...values, dbc: null })} />}
          </div>
        )}
      </Field>
      {error && (
        <p role="alert" className="error-text">
          {error}
        </p>
      )}
    </>
  );
}
