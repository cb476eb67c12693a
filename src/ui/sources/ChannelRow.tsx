import { Boxes, Pencil, Settings2, Sigma, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { memo } from 'react';
import { AddAlarmItem } from '../alarms/AddAlarmItem';
import { AnalyseItem } from '../analysis/AnalyseItem';
import { useApp, useProject } from '../app';
import type { EditorDialog } from '../dashboard/editorState';
import { cssColor } from '../kit/colors';
import { Item, MenuSeparator } from '../kit/Menu';
import { shortened } from '../live/format';
import { Readout } from '../live/Readout';
import type { ChannelLabel } from '../live/statusMonitor';
import { RowMenu } from './RowMenu';

interface Props {
  label: ChannelLabel;
  isActive: boolean;
  onFocus: (id: string) => void;
}

export const ChannelRow = memo(function ChannelRow({ label, isActive, onFocus }: Props): ReactNode {
  const { id, name, title, unit, color, problem } = label;
  return (
    <li>
      <RowMenu
        selection={{ name: title, channels: [id], isGroup: false }}
        items={<ChannelItems label={label} />}
        tabIndex={isActive ? 0 : -1}
        onFocus={() => onFocus(id)}
      >
        <span className="swatch" style={{ background: cssColor(color) }} />
        <span className={name.includes(' ') ? 'name' : 'name identifier'} title={name}>
          <bdi>{name.includes(' ') ? shortened(name, 24) : name}</bdi>
        </span>{' '}
        <Readout channel={id} /> <span className="unit">{unit}</span>
      </RowMenu>
      {problem && <p className="channel-problem">{problem}</p>}
    </li>
  );
});

const MOST_GROUPS_OFFERED = 6;

function ChannelItems({ label }: { label: ChannelLabel }): ReactNode {
  const { id, input } = label;
  const { act, editor } = useApp();
  const groups = Object.entries(useProject(({ project }) => project.groups)).filter(
    ([, { channels }]) => !channels.includes(id),
  );
  const open = (dialog: EditorDialog): void => editor.setState({ dialog });
  return (
    <>
      <Item
        icon={Settings2}
        label="Channel settings…"
        description={id}
        onAction={() => open({ kind: 'channel', label })}
      />
      <Item icon={Sigma} label="Compute from this…" onAction={() => open({ kind: 'computed', input: id })} />
      <AnalyseItem channel={id} />
      <AddAlarmItem channel={id} />
      {input && (
        <>
          <Item icon={Pencil} label="Edit computation…" onAction={() => open({ kind: 'computed', id, input })} />
          <Item icon={Trash2} label="Remove channel" onAction={() => act('channel.remove', { id })} />
        </>
      )}
      <MenuSeparator />
      {groups.slice(-MOST_GROUPS_OFFERED).map(([group, { name, channels }]) => (
        <Item
          key={group}
          icon={Boxes}
          label={`Add to ${name}`}
          onAction={() => act('group.set', { id: group, channels: [...channels, id] })}
        />
      ))}
      <Item icon={Boxes} label="New group…" onAction={() => open({ kind: 'group', channels: [id] })} />
    </>
  );
}
