import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { group } from '../../core/project/projectSchema';
import { useApp, useProject } from '../app';
import { FormDialog } from '../kit/Dialog';
import { NameDialog } from '../kit/NameDialog';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import { ChannelSettings } from '../settings/ChannelSettings';
import type { EditorDialog } from './editorState';
import { Gallery } from './Gallery';
import { TilePicker } from './TilePicker';
import '../palette/palette.css';

const ComputedDialog = lazy(() => import('../computed/ComputedDialog'));

export default function EditorDialogs({ dialog }: { dialog: EditorDialog }): ReactNode {
  const { editor } = useApp();
  const onClose = (): void => editor.setState({ dialog: undefined });
  switch (dialog.kind) {
    case 'gallery':
      return <Gallery selection={dialog.selection} onClose={onClose} />;
    case 'tiles':
      return <TilePicker selection={dialog.selection} onClose={onClose} />;
    case 'group':
      return <GroupDialog id={dialog.id} channels={dialog.channels} onClose={onClose} />;
    case 'channel':
      return <ChannelSettings label={dialog.label} onClose={onClose} />;
    case 'computed':
      return <ComputedDialog id={dialog.id} input={dialog.input} onClose={onClose} />;
    case 'workspace':
      return <WorkspaceDialog id={dialog.id} onClose={onClose} />;
  }
}

interface Props {
  /** Without one, the dialog adds. */
  id: string | undefined;
  onClose: () => void;
}

function GroupDialog({ id, channels, onClose }: Props & { channels: string[] }): ReactNode {
  const { run } = useApp();
  const name = useProject(({ project }) => project.groups[id ?? '']?.name);
  const [values, setValues] = useState<Values>({ name, channels });
  return (
    <FormDialog
      title={id ? 'Channel group' : 'New channel group'}
      submitLabel={id ? 'Save' : 'Add'}
      onClose={onClose}
      onSubmit={() => run('group.set', { id, ...values })}
    >
      <SchemaFields schema={group} values={values} onChange={setValues} />
    </FormDialog>
  );
}

function WorkspaceDialog({ id, onClose }: Props): ReactNode {
  const { run } = useApp();
  const workspaces = useProject(({ project }) => project.workspaces);
  const save = async (name: string): Promise<void> =>
    id
      ? run('workspace.update', { id, name })
      : run('view.show', { workspace: (await run('workspace.add', { name })).id });
  return (
    <NameDialog
      title={id ? 'Rename workspace' : 'New workspace'}
      submitLabel={id ? 'Save' : 'Add'}
      initial={workspaces[id ?? '']?.name ?? `Workspace ${Object.keys(workspaces).length + 1}`}
      onClose={onClose}
      onSubmit={save}
    />
  );
}
