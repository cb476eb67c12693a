import type { ReactNode } from 'react';
import { useState } from 'react';
import { LEAST_PASSPHRASE_LENGTH } from '../../commands/admin';
import { useApp } from '../app';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { takeFocus } from '../kit/takeFocus';
import { usePermitted } from './useAdmin';
import './admin.css';

interface SecretProps {
  label: string;
  hint?: string;
  value: string;
  isFirst?: boolean;
  minLength?: number;
  onChange: (value: string) => void;
}

function Secret({ label, hint, value, isFirst, minLength, onChange }: SecretProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <input
          {...control}
          ref={isFirst ? takeFocus : undefined}
          type="password"
          autoComplete="off"
          required
          minLength={minLength}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

const ASKED = {
  'admin.unlock': { title: 'Unlock', submitLabel: 'Unlock', note: undefined },
  'operator.leave': { title: 'Leave operator mode', submitLabel: 'Leave', note: undefined },
  'admin.removePassphrase': {
    title: 'Remove the passphrase',
    submitLabel: 'Remove',
    note: "Anyone at this computer can then change everything, and the assistant's limits go. Your keys are kept.",
  },
};

interface AskProps {
  command: keyof typeof ASKED;
  onClose: () => void;
}

export function AskPassphrase({ command, onClose }: AskProps): ReactNode {
  const { run } = useApp();
  const [passphrase, setPassphrase] = useState('');
  const { note, ...words } = ASKED[command];
  const isOperating = usePermitted() !== undefined;
  const submit = (): Promise<unknown> => run(command, { passphrase }).finally(() => setPassphrase(''));
  return (
    <FormDialog {...words} onClose={onClose} onSubmit={submit}>
      {note && <p>{note}</p>}
      <Secret label="Passphrase" isFirst value={passphrase} onChange={setPassphrase} />
      <details className="forgotten">
        <summary>Forgotten it?</summary>
        <p>
          Nobody can recover it. {!isOperating && 'Save a backup under Settings, Backup, which needs no passphrase. '}
          Delete this site's data in the browser's settings, which removes the lock with everything else, and restore
          your {isOperating ? 'last ' : ''}backup. Keys have to be entered again.
        </p>
      </details>
    </FormDialog>
  );
}

export function NewPassphrase({ isChange, onClose }: { isChange: boolean; onClose: () => void }): ReactNode {
  const { run } = useApp();
  const [passphrase, setPassphrase] = useState('');
  const [newPassphrase, setNewPassphrase] = useState('');
  const [again, setAgain] = useState('');
  const submit = async (): Promise<void> => {
    if (again !== newPassphrase) throw new Error('The two are not the same. Type them again.');
    await run('admin.setPassphrase', { newPassphrase, ...(isChange && { passphrase }) });
  };
  return (
    <FormDialog title={isChange ? 'Change the passphrase' : 'Set a passphrase'} onClose={onClose} onSubmit={submit}>
      {isChange && <Secret label="Old passphrase" isFirst value={passphrase} onChange={setPassphrase} />}
      <Secret
        label="New passphrase"
        hint={`At least ${LEAST_PASSPHRASE_LENGTH} characters. A few unrelated words do well.`}
        isFirst={!isChange}
        minLength={LEAST_PASSPHRASE_LENGTH}
        value={newPassphrase}
        onChange={setNewPassphrase}
      />
      <Secret label="Once more" value={again} onChange={setAgain} />
      <p className="hint">
        It is not stored and cannot be recovered. If it is forgotten, the way out is to delete this site's data in the
        browser and restore a backup.
      </p>
    </FormDialog>
  );
}
