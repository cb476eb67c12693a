import { Boxes, Clock, Sigma, Variable } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { isClockName } from '../../core/series/deviceClock';
import { grouped } from '../../core/text';
import { useApp, useProject, useStatus } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import { hasAllWords } from '../palette/search';
import { ChannelRows } from './ChannelRows';

const VariablesDialog = lazy(() => import('../computed/VariablesDialog'));

const FILTER_FROM = 16;

export function ChannelList({ source }: { source: string }): ReactNode {
  const { editor, scratch } = useApp();
  const all = Object.values(useStatus(({ labels }) => labels)).filter((label) => label.source === source);
  const [filter, setFilter] = useState('');
  const [isSettingVariables, setIsSettingVariables] = useState(false);
  const hasVariables = useProject(({ project }) => Object.keys(project.variables).length > 0);
  // A live source is timed by arrival, which USB makes ragged, until someone vouches for its own count.
  const isTimedByArrival = useProject(({ project }) => {
    const config = project.sources[source];
    return config?.clock.kind === 'auto' && config.link.kind !== 'capture';
  });
  const timeColumn = isTimedByArrival && all.find(({ name }) => isClockName(name))?.name;
  const matching = all.filter(({ name, unit }) => hasAllWords(`${name} ${unit}`, filter));
  const channels = filter ? matching.map(({ id }) => id) : [];

  return (
    <>
      {(all.length > FILTER_FROM || filter) && (
        <input
          type="search"
          aria-label="Filter channels"
          placeholder={`Filter ${grouped(all.length)} channels`}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <ChannelRows labels={matching} />
      {filter && matching.length === 0 && <p className="hint">No channel matches. Clear the filter to see all.</p>}
      {all[0] && (
        <div className="channel-actions">
          <Button
            icon={Sigma}
            look="quiet"
            onPress={() => editor.setState({ dialog: { kind: 'computed', input: all[0]!.id } })}
          >
            Compute…
          </Button>
          <Button icon={Boxes} look="quiet" onPress={() => editor.setState({ dialog: { kind: 'group', channels } })}>
            {channels.length > 1 ? `Group these ${grouped(channels.length)}…` : 'Group…'}
          </Button>
          {timeColumn && (
            <Button
              icon={Clock}
              look="quiet"
              onPress={() => scratch.setState({ decoderEditor: { id: source, timeColumn } })}
            >
              Use {timeColumn} as the clock…
            </Button>
          )}
          {hasVariables && (
            <Button icon={Variable} look="quiet" onPress={() => setIsSettingVariables(true)}>
              Variables…
            </Button>
          )}
        </div>
      )}
      <Boundary>{isSettingVariables && <VariablesDialog onClose={() => setIsSettingVariables(false)} />}</Boundary>
    </>
  );
}
