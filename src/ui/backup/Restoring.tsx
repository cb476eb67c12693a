import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { BackupReport } from '../../commands/services/backupService';
import { grouped, messageOf, sizeOf } from '../../core/text';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { formatDate } from '../live/format';
import './backup.css';

/** It is no dialog, so that the progress and its Cancel stay within reach. */
export function Restoring({ id, file }: { id: string; file: File }): ReactNode {
  const { run, act, scratch } = useApp();
  const given = { name: file.name, file };
  const checking = useQuery({
    queryKey: ['backup', id],
    queryFn: () => run('backup.inspect', given),
    staleTime: Infinity,
    refetchOnWindowFocus: false,
  });
  const restoring = useMutation({ mutationFn: () => run('backup.restore', given) });
  const close = (): void => scratch.setState({ offeredBackup: undefined });
  const report = restoring.data ?? checking.data;
  const error = restoring.error ?? checking.error;
  const hasNews = report?.items.some(({ added, copied }) => added + copied > 0);

  return (
    <section className="restoring" aria-label="Backup to restore">
      <h3 role="status">
        {restoring.isSuccess ? 'Restored' : checking.isPending ? 'Checking' : error ? 'Not restored:' : 'Restore'}{' '}
        {file.name}
      </h3>
      {report && <Report report={report} />}
      {report && !hasNews && <p>There is nothing in it that this browser lacks.</p>}
      {error && (
        <p role="alert" className="error-text">
          {messageOf(error).replace(`${file.name}: `, '')}
        </p>
      )}
      <div className="row">
        <span className="spacer" />
        <Button isDisabled={restoring.isPending} onPress={close}>
          {hasNews && !restoring.isSuccess ? 'Cancel' : 'Close'}
        </Button>
        {hasNews && (
          <Button
            look="primary"
            isPending={restoring.isPending}
            onPress={() => {
              if (!restoring.isSuccess) return restoring.mutate();
              close();
              act('view.show', { page: 'projects' });
            }}
          >
            {restoring.isSuccess ? 'Show projects' : 'Restore'}
          </Button>
        )}
      </div>
    </section>
  );
}

function Report({ report }: { report: BackupReport }): ReactNode {
  const { createdMs, captureBytes, items, notes } = report;
  const shown = (count: number): string => (count > 0 ? grouped(count) : '–');
  return (
    <>
      <p className="hint">
        Saved {formatDate(createdMs)}
        {captureBytes > 0 && `, with ${sizeOf(captureBytes)} of captures`}. The file is undamaged.
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">What</th>
            <th scope="col">New</th>
            <th scope="col">Different</th>
            <th scope="col">Already here</th>
          </tr>
        </thead>
        <tbody>
          {items.map(({ label, added, copied, kept }) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{shown(added)}</td>
              <td>{shown(copied)}</td>
              <td>{shown(kept)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <ul className="hint">
        {items.some(({ copied }) => copied > 0) && (
          <li>What is different is added beside yours, with “(restored)” after its name.</li>
        )}
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </>
  );
}
