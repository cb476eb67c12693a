import type { ReactNode } from 'react';
import type { ConnectionState, SourceStatus } from '../../core/engine/api';
import { isNetworkLink } from '../../core/network/address';
import type { LinkConfig } from '../../core/project/source';
import { useProject, useStatus } from '../app';
import { formatRate } from '../live/format';

const STATE_NAMES: Record<ConnectionState, string> = {
  disconnected: 'Disconnected',
  connecting: 'Connecting',
  connected: 'Connected',
  unplugged: 'Unplugged',
  released: 'Released',
  failed: 'Not connected',
  stored: 'Recording',
};

const WORST_FIRST: ConnectionState[] = ['failed', 'unplugged', 'connected', 'connecting', 'released', 'disconnected'];

export const stateName = (state: ConnectionState, link: LinkConfig | undefined): string =>
  state === 'unplugged' && link && isNetworkLink(link) ? 'Reconnecting' : STATE_NAMES[state];

/** Stands for all the devices, if there are any. */
export function WorstStateDot(): ReactNode {
  const worst = useStatus(({ sources }) => WORST_FIRST.find((each) => sources.some(({ state }) => state === each)));
  return worst && <span className={`dot ${worst}`} />;
}

/** More would crowd the header, so they are counted instead. */
const MOST_NAMED = 2;

/** Each device's state at a glance, whatever else is on screen. */
export function SourceChips(): ReactNode {
  const configs = useProject(({ project }) => project.sources);
  const devices = useStatus((status) => status.sources).filter(({ state }) => state !== 'stored');
  const nameOf = (id: string): string => configs[id]?.name ?? id;
  const doingOf = ({ id, state, framesPerS }: SourceStatus): string =>
    state === 'connected' ? formatRate(framesPerS) : stateName(state, configs[id]?.link);
  const connected = devices.filter(({ state }) => state === 'connected');
  return (
    <div className="chips wide-only">
      {devices.length > MOST_NAMED ? (
        <span className="chip" title={devices.map((each) => `${nameOf(each.id)}: ${doingOf(each)}`).join('\n')}>
          <WorstStateDot />
          <span>
            {connected.length} of {devices.length} connected
          </span>
        </span>
      ) : (
        devices.map((device) => (
          <span key={device.id} className="chip" title={`${nameOf(device.id)}: ${doingOf(device)}`}>
            <span className={`dot ${device.state}`} />
            <span className="name">{nameOf(device.id)}</span>
            {(devices.length === 1 || device.state !== 'connected') && <span className="rate">{doingOf(device)}</span>}
          </span>
        ))
      )}
    </div>
  );
}
