import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { NUMBERINGS } from '../../core/modbus/map/addresses';
import type { MapChoices, ReadMap } from '../../core/modbus/map/readMap';
import type { ModbusRegister } from '../../core/project/modbus';
import { countOf, messageOf, visible } from '../../core/text';
import { useApp } from '../app';
import { changed } from '../decoder/layout/edits';
import { Choice } from '../decoder/layout/inputs';
import { Button } from '../kit/Button';
import { TABLE_LABELS } from './choices';

const CHOICES: Record<keyof MapChoices, [caption: string, labels: Record<string, string>]> = {
  numbering: ['Its addresses count', NUMBERINGS],
  table: ['Table, where it names none', TABLE_LABELS],
  scaling: ['Its scales', { multiply: 'Multiply', divide: 'Divide' }],
};

interface Props {
  registers: ModbusRegister[];
  onChange: (registers: ModbusRegister[]) => void;
  /** Shown beside its button. */
  children: ReactNode;
}

export function MapImport({ registers, onChange, children }: Props): ReactNode {
  const { run } = useApp();
  const [tried, setTried] = useState<{ file: File; choices: MapChoices; read: ReadMap | string }>();
  const attempt = (file: File, choices: MapChoices): void =>
    void run('modbus.readMap', { file, ...choices })
      .catch(messageOf)
      .then((read) => {
        setTried({ file, choices, read });
        if (typeof read !== 'string' && read.questions.length === 0) onChange(read.registers);
      });
  const read = tried?.read;
  return (
    <>
      <div className="row">
        {children}
        <FileTrigger onSelect={(files) => files?.[0] && attempt(files[0], {})}>
          <Button icon={FileUp}>{registers.length > 0 ? 'Replace from CSV or JSON…' : 'Import CSV or JSON…'}</Button>
        </FileTrigger>
      </div>
      {typeof read === 'string' && (
        <p role="alert" className="notice error">
          {visible(`${tried!.file.name}: ${read}`)}
        </p>
      )}
      {typeof read === 'object' && (
        <div role="status" className={read.questions.length > 0 ? 'notice warning map-report' : 'notice map-report'}>
          <p>
            <strong>{tried!.file.name}.</strong>{' '}
            {visible(
              read.questions.length > 0
                ? `${read.questions.map(({ why }) => why).join(' ')} Choose below.`
                : `${countOf(read.registers.length, 'register')}. ${read.notes.join(' ')}`,
            )}
          </p>
          <div className="modbus-grid">
            {(Object.keys(CHOICES) as (keyof MapChoices)[]).map((key) => (
              <Choice<string>
                key={key}
                caption={CHOICES[key][0]}
                value={tried!.choices[key] ?? ''}
                choices={{
                  '': read.questions.some(({ choice }) => choice === key) ? 'Choose…' : 'As the list shows',
                  ...CHOICES[key][1],
                }}
                onChange={(value) => attempt(tried!.file, changed(tried!.choices, { [key]: value || undefined }))}
              />
            ))}
          </div>
          {read.skipped.length > 0 && (
            <details>
              <summary>{countOf(read.skipped.length, 'row')} left out</summary>
              <pre tabIndex={0}>{read.skipped.map(visible).join('\n')}</pre>
            </details>
          )}
        </div>
      )}
    </>
  );
}
