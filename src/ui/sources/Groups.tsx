import { ChevronDown, ChevronRight, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Project } from '../../core/project/project';
import { grouped } from '../../core/text';
import { useApp, useProject, useStatus } from '../app';
import { useDropZone } from '../dashboard/dragging';
import { useEditor } from '../dashboard/useEditor';
import { IconButton } from '../kit/Button';
import { Item } from '../kit/Menu';
import { ChannelRows } from './ChannelRows';
import { RowMenu } from './RowMenu';

export function Groups(): ReactNode {
  const groups = Object.entries(useProject(({ project }) => project.groups));
  return (
    groups.length > 0 && (
      <section aria-label="Groups" className="source groups">
        <h2>Groups</h2>
        <ul>
          {groups.map(([id, group]) => (
            <Group key={id} id={id} {...group} />
          ))}
        </ul>
      </section>
    )
  );
}

function Group({ id, name, channels }: Project['groups'][string] & { id: string }): ReactNode {
  const { act, editor } = useApp();
  const labels = useStatus((status) => status.labels);
  const [isOpen, setIsOpen] = useState(false);
  const offered = useEditor(({ dragged }) => dragged?.channels) ?? [];
  const zone = useDropZone(
    offered.some((channel) => !channels.includes(channel))
      ? () => act('group.set', { id, channels: [...new Set([...channels, ...offered])] })
      : undefined,
  );
  const live = channels.flatMap((channel) => labels[channel] ?? []);
  const items = (
    <>
      <Item
        icon={Pencil}
        label="Edit group…"
        onAction={() => editor.setState({ dialog: { kind: 'group', id, channels } })}
      />
      <Item icon={Trash2} label="Remove group" onAction={() => act('group.remove', { id })} />
    </>
  );
  return (
    <li>
      <div {...zone} className="group-head">
        <IconButton
          icon={isOpen ? ChevronDown : ChevronRight}
          label={`Channels of ${name}`}
          aria-expanded={isOpen}
          onPress={() => setIsOpen(!isOpen)}
        />
        <RowMenu selection={{ name, channels, isGroup: true }} items={items}>
          <span className="name">{name}</span> <span className="hint">{grouped(channels.length)}</span>
        </RowMenu>
      </div>
      {isOpen && <ChannelRows labels={live} />}
      {isOpen && live.length < channels.length && (
        <p className="hint">{grouped(channels.length - live.length)} not received yet.</p>
      )}
    </li>
  );
}
