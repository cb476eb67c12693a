import { useMutation, useQuery } from '@tanstack/react-query';
import { Download, Trash2, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRef, useState } from 'react';
import { messageOf, sizeOf } from '../../core/text';
import { LockedNotice } from '../admin/LockedNotice';
import { useIsLocked } from '../admin/useIsLocked';
import { useApp, useScratch } from '../app';
import { destinationFor } from '../files/destination';
import { Button } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { Restoring } from './Restoring';
import '../admin/admin.css';

export default function BackupSection(): ReactNode {
  const { run, scratch } = useApp();
  const isLocked = useIsLocked();
  const offered = useScratch(({ offeredBackup }) => offeredBackup);
  const chooser = useRef<HTMLInputElement>(null);
  const [isErasing, setIsErasing] = useState(false);
  const usedBytes = useQuery({ queryKey: ['usage', offered?.id], queryFn: () => run('capture.usage', {}) }).data
    ?.usedBytes;
  const saving = useMutation({
    mutationFn: () => run('backup.create', { into: destinationFor(usedBytes ?? 0) }),
  });

  return (
    <>
      <div className="library-head">
        <h2>Backup</h2>
      </div>
      <p className="hint">
        Everything is stored in this browser alone{usedBytes !== undefined && `, where it takes ${sizeOf(usedBytes)}`}.
      </p>
      <LockedNotice>Restoring and erasing are locked.</LockedNotice>
      {offered && !isLocked && <Restoring key={offered.id} {...offered} />}
      <ul className="cards admin-cards">
        <li>
          <div>
            <h3>Back up</h3>
            <p className="hint">
              Projects, captures, conversations, extensions, settings and the audit log, as one file. It holds no keys,
              and is not encrypted.
            </p>
            {saving.isSuccess && (
              <p role="status">
                Saved {saving.data.name}, {sizeOf(saving.data.bytes)}.
              </p>
            )}
            {saving.isError && (
              <p role="alert" className="error-text">
                {messageOf(saving.error)}
              </p>
            )}
          </div>
          <Button icon={Download} look="primary" isPending={saving.isPending} onPress={() => saving.mutate()}>
            Save a backup
          </Button>
        </li>
        <li>
          <div>
            <h3>Restore</h3>
            <p className="hint">Adds what a backup holds, and replaces nothing. You see what that is first.</p>
          </div>
          <input
            ref={chooser}
            type="file"
            hidden
            onChange={({ target }) => {
              const [file] = target.files!;
              if (file) scratch.setState({ offeredBackup: { id: crypto.randomUUID(), file } });
              target.value = '';
            }}
          />
          <Button icon={Upload} isDisabled={isLocked} onPress={() => chooser.current!.click()}>
            Choose a backup…
          </Button>
        </li>
        <li>
          <div>
            <h3>Erase everything</h3>
            <p className="hint">Leaves this browser as if Sonde had never been used in it.</p>
          </div>
          <Button icon={Trash2} isDisabled={isLocked} onPress={() => setIsErasing(true)}>
            Erase everything…
          </Button>
        </li>
      </ul>
      {isErasing && <EraseDialog onClose={() => setIsErasing(false)} />}
    </>
  );
}

function EraseDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { run } = useApp();
  const [typed, setTyped] = useState('');
  const erase = async (): Promise<void> => {
    if (typed.trim().toLowerCase() !== 'erase') throw new Error('Type the word erase to go on.');
    await run('storage.erase', { confirm: 'erase' });
  };
  return (
    <FormDialog title="Erase everything?" submitLabel="Erase" isDestructive onClose={onClose} onSubmit={erase}>
      <p>
        This deletes every project, capture, conversation, key and setting, the audit log and the admin passphrase, and
        gives up access to your devices. <strong>It cannot be undone.</strong>
      </p>
      <p>Every tab of Sonde disconnects its devices and reloads. Files that you have saved stay where they are.</p>
      <Field label="Type “erase”">
        {(control) => (
          <input {...control} autoComplete="off" value={typed} onChange={({ target }) => setTyped(target.value)} />
        )}
      </Field>
    </FormDialog>
  );
}
