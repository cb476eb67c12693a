import { ChevronDown, FilePlus2, FolderOpen, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useApp, useProject } from '../app';
import { Button } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { Item, Menu } from '../kit/Menu';
import { StoredList } from '../kit/StoredList';

export function ProjectMenu(): ReactNode {
  const { run, act, status } = useApp();
  const name = useProject(({ project }) => project.name);
  const [dialog, setDialog] = useState<'rename' | 'open' | 'confirm new' | 'confirm open'>();
  const [newName, setNewName] = useState(name);
  const close = (): void => setDialog(undefined);
  const hasData = (): boolean =>
    status.getState().sources.some(({ bytes, state }) => bytes > 0 || state === 'connected');

  return (
    <>
      <Menu
        trigger={
          <Button look="quiet" aria-label={`Project: ${name}`}>
            <span className="project-name">{name}</span>
            <ChevronDown size={14} aria-hidden />
          </Button>
        }
      >
        <Item
          icon={Pencil}
          label="Rename…"
          onAction={() => {
            setNewName(name);
            setDialog('rename');
          }}
        />
        <Item
          icon={FilePlus2}
          label="New project"
          onAction={() => (hasData() ? setDialog('confirm new') : act('project.new', {}))}
        />
        <Item icon={FolderOpen} label="Open…" onAction={() => setDialog(hasData() ? 'confirm open' : 'open')} />
      </Menu>
      {dialog === 'rename' && (
        <FormDialog title="Rename project" onClose={close} onSubmit={() => run('project.rename', { name: newName })}>
          <Field label="Name">
            {(control) => (
              <input {...control} required value={newName} onChange={({ target }) => setNewName(target.value)} />
            )}
          </Field>
        </FormDialog>
      )}
      {(dialog === 'confirm new' || dialog === 'confirm open') && (
        <FormDialog
          title="Leave this project?"
          submitLabel="Continue"
          onClose={() => setDialog((current) => (current === 'open' ? current : undefined))}
          onSubmit={async () => (dialog === 'confirm new' ? run('project.new', {}) : setDialog('open'))}
        >
          <p>The project is saved, but its sources disconnect and their samples are not kept.</p>
        </FormDialog>
      )}
      {dialog === 'open' && <StoredList noun="project" onClose={close} />}
    </>
  );
}
