import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { StoredItem } from '../../commands/services';
import type { StarterName } from '../../core/devices/starterNames';
import { useApp, useProject } from '../app';
import BundleDialog from '../files/BundleDialog';
import { Button } from '../kit/Button';
import { Dialog, FormDialog } from '../kit/Dialog';
import { Diff } from '../kit/Diff';
import { NameDialog } from '../kit/NameDialog';
import { formatDate } from '../live/format';
import './library.css';

/** Without an item, it is about the open project, or about leaving it for a new one. */
export interface ProjectAction {
  kind: 'rename' | 'versions' | 'bundle' | 'leave' | 'delete';
  item?: StoredItem;
  starter?: StarterName;
}

export default function ProjectDialogs({
  action: { kind, item, starter },
  onClose,
}: {
  action: ProjectAction;
  onClose: () => void;
}): ReactNode {
  const { run } = useApp();
  const openName = useProject(({ project }) => project.name);
  switch (kind) {
    case 'rename':
      return (
        <NameDialog
          title="Rename project"
          initial={item?.title ?? openName}
          onClose={onClose}
          onSubmit={(name) =>
            item?.isOpen === false ? run('project.renameSaved', { id: item.id, name }) : run('project.rename', { name })
          }
        />
      );
    case 'versions':
      return <Versions onClose={onClose} />;
    case 'bundle':
      return <BundleDialog onClose={onClose} />;
    case 'leave':
      return <Leave id={item?.id} starter={starter} onClose={onClose} />;
    case 'delete':
      return (
        <FormDialog
          title="Delete this project?"
          submitLabel="Delete"
          isDestructive
          onClose={onClose}
          onSubmit={() => run('project.delete', { id: item!.id })}
        >
          <p>“{item!.title}” and its versions are deleted for good. Its captures stay.</p>
        </FormDialog>
      );
  }
}

/** Asks only if a device would be disconnected. */
function Leave({
  id,
  starter,
  onClose,
}: {
  id: string | undefined;
  starter: StarterName | undefined;
  onClose: () => void;
}): ReactNode {
  const { act, status } = useApp();
  const [mustAsk] = useState(() =>
    status.getState().sources.some(({ state }) => state === 'connected' || state === 'unplugged'),
  );
  const hasUnkeptRun = status.getState().sources.some(({ capture }) => capture?.kind === 'unkept');
  const leave = async (): Promise<void> =>
    id ? act('project.open', { id }) : starter ? act('project.starter', { name: starter }) : act('project.new', {});
  const leaveAtOnce = useEffectEvent(() => void leave().then(onClose));
  useEffect(() => (mustAsk ? undefined : leaveAtOnce()), [mustAsk]);
  return (
    mustAsk && (
      <FormDialog title="Leave this project?" submitLabel="Continue" onClose={onClose} onSubmit={leave}>
        <p>
          Its sources disconnect. The project and its captures are saved
          {hasUnkeptRun && ", but a demo's run is not unless you keep it"}.
        </p>
      </FormDialog>
    )
  );
}

function Versions({ onClose }: { onClose: () => void }): ReactNode {
  const { run, act } = useApp();
  const { data: versions } = useQuery({ queryKey: ['versions'], queryFn: () => run('project.versions', {}) });
  const restore = (savedMs: number): void => {
    act('project.restore', { savedMs });
    onClose();
  };
  return (
    <Dialog title="Version history" onClose={onClose}>
      {versions?.length === 0 && (
        <p className="empty">
          None yet. The project is kept as it was before your first edit after opening it, and every five minutes while
          you edit.
        </p>
      )}
      <ul className="versions">
        {versions?.map(({ savedMs, changes }) => (
          <li key={savedMs}>
            <details>
              <summary>
                <strong>Until {formatDate(savedMs)}</strong>{' '}
                <span className="hint">
                  {changes.length === 0 ? 'The same as now' : `${changes.length} to change back`}
                </span>
              </summary>
              <Diff lines={changes} />
            </details>
            <Button isDisabled={changes.length === 0} onPress={() => restore(savedMs)}>
              Restore
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
