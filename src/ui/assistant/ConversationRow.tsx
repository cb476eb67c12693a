import { useQueryClient } from '@tanstack/react-query';
import { Archive, Download, Ellipsis, Folder, FolderMinus, FolderPlus, Pencil, Pin, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ResultOf } from '../../commands/all';
import type { Filing } from '../../commands/services/assistantService';
import { messageOf } from '../../core/text';
import { useApp } from '../app';
import { IconButton } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { NameDialog } from '../kit/NameDialog';
import { formatDate } from '../live/format';

export type Listed = ResultOf<'conversation.list'>[number];

export function ConversationRow({
  item,
  folders,
  onOpened,
}: {
  item: Listed;
  folders: string[];
  onOpened: () => void;
}): ReactNode {
  const { run, act, alerts } = useApp();
  const queries = useQueryClient();
  const [dialog, setDialog] = useState<'rename' | 'folder' | 'delete'>();
  const { id, title, folder, isPinned, isArchived } = item;
  const refresh = (): Promise<void> => queries.invalidateQueries({ queryKey: ['conversations'] });
  const save = (filing: Filing): Promise<void> => run('conversation.update', { id, ...filing }).then(refresh);
  const file = (filing: Filing): void => void save(filing).catch((error: unknown) => alerts.show(messageOf(error)));
  const close = (): void => setDialog(undefined);
  const facts = [
    item.isOpen && 'On screen',
    isArchived && 'Archived',
    formatDate(item.savedMs),
    item.project?.name,
    ...item.sources,
  ];

  return (
    <li>
      <button
        type="button"
        aria-current={item.isOpen}
        onClick={() => {
          act('conversation.open', { id });
          onOpened();
        }}
      >
        <strong>{title}</strong>
        <span>{facts.filter(Boolean).join(' · ')}</span>
        {item.excerpt && <span>{item.excerpt}</span>}
      </button>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${title}`} hint="Actions" />}>
        <Item icon={Pencil} label="Rename…" onAction={() => setDialog('rename')} />
        <Item icon={Pin} label={isPinned ? 'Unpin' : 'Pin'} onAction={() => file({ isPinned: !isPinned })} />
        <Item
          icon={Archive}
          label={isArchived ? 'Take out of the archive' : 'Archive'}
          onAction={() => file({ isArchived: !isArchived })}
        />
        <MenuSeparator />
        {folders
          .filter((name) => name !== folder)
          .map((name) => (
            <Item key={name} icon={Folder} label={`Move to ${name}`} onAction={() => file({ folder: name })} />
          ))}
        <Item icon={FolderPlus} label="Move to a new folder…" onAction={() => setDialog('folder')} />
        {folder && <Item icon={FolderMinus} label={`Take out of ${folder}`} onAction={() => file({ folder: '' })} />}
        <MenuSeparator />
        <Item icon={Download} label="Export as Markdown" onAction={() => act('conversation.export', { id })} />
        <Item icon={Trash2} label="Delete…" onAction={() => setDialog('delete')} />
      </Menu>
      {dialog === 'rename' && (
        <NameDialog
          title="Rename conversation"
          initial={title}
          onClose={close}
          onSubmit={(name) => save({ title: name })}
        />
      )}
      {dialog === 'folder' && (
        <NameDialog
          title="New folder"
          submitLabel="Move"
          initial=""
          onClose={close}
          onSubmit={(name) => save({ folder: name })}
        />
      )}
      {dialog === 'delete' && (
        <FormDialog
          title="Delete this conversation?"
          submitLabel="Delete"
          isDestructive
          onClose={close}
          onSubmit={() => run('conversation.delete', { id }).then(refresh)}
        >
          <p>“{title}” is deleted for good, with its attachments.</p>
        </FormDialog>
      )}
    </li>
  );
}
