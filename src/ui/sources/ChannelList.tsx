import { useQuery } from '@tanstack/react-query';
import { Boxes, Clock, Sigma, Variable } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { isClockName } from '../../core/decode/time/timeNames';
import { POSSIBLE_CLOCK } from '../../core/series/deviceClock';
import { grouped } from '../../core/text';
import { useApp, useProject, useStatus } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import { SearchInput } from '../kit/SearchInput';
import { hasAllWords } from '../palette/search';
import { ChannelRows } from './ChannelRows';

const VariablesDialog = lazy(() => import('../computed/VariablesDialog'));

const FILTER_FROM = 16;
/** The automatic clock makes up its mind within the first seconds. */
const CLOCK_CHECKS = 10;
const CLOCK_CHECK_MS = 2000;

/** A column that rises as a clock does, but that the automatic clock could not be sure of. */
function usePossibleClock(source: string, names: string[]): string | undefined {
  const { run } = useApp();
  const isAutomatic = useProject(({ project }) => project.sources[source]?.clock.kind === 'auto');
  const candidates = isAutomatic ? names.filter((name) => isClockName(name)) : [];
  const { data } = useQuery({
    queryKey: ['understood', source, candidates],
    queryFn: () => run('source.understood', { id: source }),
    enabled: candidates.length > 0,
    gcTime: 0,
    refetchInterval: ({ state }) => state.dataUpdateCount < CLOCK_CHECKS && CLOCK_CHECK_MS,
  });
  return data?.find(({ label }) => label === POSSIBLE_CLOCK)?.value;
}

export function ChannelList({ source }: { source: string }): ReactNode {
  const { editor, scratch } = useApp();
  const all = Object.values(useStatus(({ labels }) => labels)).filter((label) => label.source === source);
  const [filter, setFilter] = useState('');
  const [isSettingVariables, setIsSettingVariables] = useState(false);
  const hasVariables = useProject(({ project }) => Object.keys(project.variables).length > 0);
  const timeColumn = usePossibleClock(
    source,
    all.map(({ name }) => name),
  );
  const matching = all.filter(({ name, unit }) => hasAllWords(`${name} ${unit}`, filter));
  const channels = filter ? matching.map(({ id }) => id) : [];

  return (
    <>
      {(all.length > FILTER_FROM || filter) && (
        <SearchInput
          label="Filter channels"
          placeholder={`Filter ${grouped(all.length)} channels`}
          value={filter}
          onChange={setFilter}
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
