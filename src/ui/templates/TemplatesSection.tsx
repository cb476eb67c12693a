import { Download, Ellipsis, Pencil, Trash2, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { messageOf } from '../../core/text';
import { LockedNotice } from '../admin/LockedNotice';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { NameDialog } from '../kit/NameDialog';
import { useExport } from '../library/useExport';
import { NO_TEMPLATES, useTemplates } from './useTemplates';

export default function TemplatesSection(): ReactNode {
  const { run, scratch, alerts } = useApp();
  const { data: templates, refetch } = useTemplates();
  const [action, setAction] = useState<{ kind: 'rename' | 'delete'; name: string }>();
  const [startExport, exportDialog] = useExport();
  const close = (): void => {
    setAction(undefined);
    void refetch();
  };
  const add = (file: File): void =>
    void run('template.import', { name: file.name, file }).then(close, (error: unknown) =>
      alerts.show(`${file.name}: ${messageOf(error)}`, 'until the next action'),
    );

  return (
    <>
      <div className="library-head">
        <h2>Device templates</h2>
        <span className="spacer" />
        <FileTrigger acceptedFileTypes={['.json']} onSelect={(files) => files?.[0] && add(files[0])}>
          <Button icon={Upload}>Import…</Button>
        </FileTrigger>
      </div>
      <p className="hint">
        A template is a source with its decoder, channels, alarms, senders and widgets, ready to add to any project.
      </p>
      <LockedNotice>Changing templates is locked.</LockedNotice>
      {templates?.length === 0 && <p className="empty">{NO_TEMPLATES}</p>}
      <ul className="cards">
        {templates?.map(({ name, description, holds, isUsable }) => (
          <li key={name} aria-label={name}>
            <div>
              <h3>{name}</h3>
              {description && <p>{description}</p>}
              <p className={isUsable ? 'hint' : 'error-text'}>{holds}</p>
            </div>
            <Button
              isDisabled={!isUsable}
              onPress={() => scratch.setState({ sourceTool: { kind: 'useTemplate', id: name } })}
            >
              Use…
            </Button>
            <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} hint="More" />}>
              <Item
                icon={Pencil}
                label="Rename…"
                isDisabled={!isUsable}
                onAction={() => setAction({ kind: 'rename', name })}
              />
              <Item
                icon={Download}
                label="Export"
                isDisabled={!isUsable}
                onAction={() => startExport((secrets) => run('template.export', { name, secrets }))}
              />
              <MenuSeparator />
              <Item icon={Trash2} label="Delete…" onAction={() => setAction({ kind: 'delete', name })} />
            </Menu>
          </li>
        ))}
      </ul>
      {exportDialog}
      {action?.kind === 'rename' && (
        <NameDialog
          title="Rename template"
          initial={action.name}
          onClose={close}
          onSubmit={(to) => run('template.rename', { name: action.name, to })}
        />
      )}
      {action?.kind === 'delete' && (
        <FormDialog
          title={`Delete ${action.name}?`}
          submitLabel="Delete"
          isDestructive
          onClose={close}
          onSubmit={() => run('template.delete', { name: action.name })}
        >
          <p>That cannot be undone. Devices that were made from it stay.</p>
        </FormDialog>
      )}
    </>
  );
}
