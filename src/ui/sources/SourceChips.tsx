import type { ReactNode } from 'react';
import type { ConnectionState } from '../../core/engine/api';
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

export const stateName = (state: ConnectionState, link: LinkConfig | undefined): string =>
  state === 'unplugged' && link && isNetworkLink(link) ? 'Reconnecting' : STATE_NAMES[state];

/** Each device's state at a glance, whatever else is on screen. */
export function SourceChips(): ReactNode {
  const configs = useProject(({ project }) => project.sources);
  const sources = useStatus((status) => status.sources);
  return (
    <div className="chips wide-only">
      {sources
        .filter(({ state }) => state !== 'stored')
        .map(({ id, state, framesPerS }) => (
          <span key={id} className="chip">
            <span className={`dot ${state}`} />
            {configs[id]?.name}
            <span className="rate">
              {state === 'connected' ? formatRate(framesPerS) : stateName(state, configs[id]?.link)}
            </span>
          </span>
        ))}
    </div>
  );
}
