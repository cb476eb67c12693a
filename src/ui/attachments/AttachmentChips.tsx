import type { LucideIcon } from 'lucide-react';
import { Braces, FileText, FolderOpen, Image, LoaderCircle, Table, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { AttachmentKind } from '../../core/attachments/content';
import { sizeOf, visible } from '../../core/text';
import { useApp } from '../app';
import { IconButton } from '../kit/Button';
import type { Attachments } from './useAttachments';
import './attachments.css';

const ICONS: Record<AttachmentKind, LucideIcon> = {
  image: Image,
  pdf: FileText,
  csv: Table,
  json: Braces,
  text: FileText,
};

export function AttachmentChips({ attachments: { chips, remove } }: { attachments: Attachments }): ReactNode {
  const { act, folder } = useApp();
  const folderName = useStore(folder, ({ name }) => name);
  if (chips.length === 0 && folderName === undefined) return undefined;
  return (
    <ul className="attachment-chips" aria-label="Attachments">
      {folderName !== undefined && (
        <Chip icon={FolderOpen} name={folderName} note="folder" verb="Close" onRemove={() => act('folder.close', {})} />
      )}
      {chips.map((chip) =>
        chip.state === 'refused' ? (
          <li key={chip.id} className="refused">
            <TriangleAlert size={14} aria-hidden />
            <p role="alert">{visible(chip.problem)}</p>
            <IconButton icon={X} label="Dismiss" onPress={() => remove(chip.id)} />
          </li>
        ) : (
          <Chip
            key={chip.id}
            icon={chip.state === 'ready' ? ICONS[chip.kind] : LoaderCircle}
            name={chip.name}
            note={chip.state === 'ready' ? sizeOf(chip.bytes) : 'Reading…'}
            verb="Remove"
            onRemove={() => remove(chip.id)}
          />
        ),
      )}
    </ul>
  );
}

interface ChipProps {
  icon: LucideIcon;
  name: string;
  note: string;
  verb: string;
  onRemove: () => void;
}

function Chip({ icon: Icon, name, note, verb, onRemove }: ChipProps): ReactNode {
  return (
    <li>
      <Icon size={14} aria-hidden />
      <span className="name" title={name}>
        {visible(name)}
      </span>
      <span className="hint">{note}</span>
      <IconButton icon={X} label={`${verb} ${name}`} hint={verb} onPress={onRemove} />
    </li>
  );
}
