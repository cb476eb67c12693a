import { Pencil, Settings2, Sigma, Trash2, Variable } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { specFor, WIDGET_KIND_NAMES, WIDGET_KINDS } from '../../core/project/widget';
import { AddAlarmItem } from '../alarms/AddAlarmItem';
import { useApp, useProject, useStatus } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import { cssColor } from '../kit/colors';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { shortened } from '../live/format';
import { Readout } from '../live/Readout';
import { ChannelSettings } from '../settings/ChannelSettings';
import { WIDGET_VIEWS } from '../widgets/views';

const ComputedDialog = lazy(() => import('../computed/ComputedDialog'));
const VariablesDialog = lazy(() => import('../computed/VariablesDialog'));

const MOST_LISTED = 48;
const FILTER_FROM = 16;

export function ChannelList({ source }: { source: string }): ReactNode {
  const { status, act } = useApp();
  const all = Object.values(useStatus(({ labels }) => labels)).filter((label) => label.source === source);
  const [filter, setFilter] = useState('');
  const [edited, setEdited] = useState<string>();
  const [computing, setComputing] = useState<{ id?: string; input: string }>();
  const [isSettingVariables, setIsSettingVariables] = useState(false);
  const hasVariables = useProject(({ project }) => Object.keys(project.variables).length > 0);
  const matching = all.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  const editedLabel = all.find(({ id }) => id === edited);

  return (
    <>
      {(all.length > FILTER_FROM || filter) && (
        <input
          type="search"
          aria-label="Filter channels"
          placeholder={`Filter ${all.length} channels`}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <ul className="channels">
        {matching.slice(0, MOST_LISTED).map(({ id, name, unit, color, input, problem }) => (
          <li key={id}>
            <Menu
              trigger={
                <AriaButton className="channel">
                  <span className="swatch" style={{ background: cssColor(color) }} />
                  <span className="name" title={name}>
                    {shortened(name, 20)}
                  </span>{' '}
                  <Readout channel={id} /> <span className="unit">{unit}</span>
                </AriaButton>
              }
            >
              <Item icon={Settings2} label="Channel settings…" description={id} onAction={() => setEdited(id)} />
              <Item icon={Sigma} label="Compute from this…" onAction={() => setComputing({ input: id })} />
              <AddAlarmItem channel={id} />
              {input && (
                <>
                  <Item icon={Pencil} label="Edit computation…" onAction={() => setComputing({ id, input })} />
                  <Item icon={Trash2} label="Remove channel" onAction={() => act('channel.remove', { id })} />
                </>
              )}
              <MenuSeparator />
              {WIDGET_KIND_NAMES.map((kind) => (
                <Item
                  key={kind}
                  icon={WIDGET_VIEWS[kind].icon}
                  label={`Add ${WIDGET_KINDS[kind].label.toLowerCase()}`}
                  onAction={() =>
                    act(
                      'widget.add',
                      specFor(
                        kind,
                        status.getState().channels.filter((channel) => channel.id === id),
                      )!,
                    )
                  }
                />
              ))}
            </Menu>
            {problem && <p className="channel-problem">{problem}</p>}
          </li>
        ))}
      </ul>
      {matching.length > MOST_LISTED && (
        <p className="hint">{matching.length - MOST_LISTED} more. Filter to find them.</p>
      )}
      {all[0] && (
        <div className="channel-actions">
          <Button icon={Sigma} look="quiet" onPress={() => setComputing({ input: all[0]!.id })}>
            Compute…
          </Button>
          {hasVariables && (
            <Button icon={Variable} look="quiet" onPress={() => setIsSettingVariables(true)}>
              Variables…
            </Button>
          )}
        </div>
      )}
      <Boundary>
        {computing && <ComputedDialog {...computing} onClose={() => setComputing(undefined)} />}
        {isSettingVariables && <VariablesDialog onClose={() => setIsSettingVariables(false)} />}
      </Boundary>
      {editedLabel && <ChannelSettings label={editedLabel} onClose={() => setEdited(undefined)} />}
    </>
  );
}
