import { LIVE_AXIS } from '../../core/engine/api';
import type { Status } from './statusMonitor';
import type { Subscriber } from './subscriber';

/**
 * The channels that the live axis follows: those drawn, or else those read. All subscribers count, so that the axis does not
 * jump with whose turn it is, or with scrolling.
 */
export function followedBy(subscribers: Subscriber[], { labels, sources }: Status): string[] {
  const live = sources.filter(({ axis, state }) => axis === LIVE_AXIS && state !== 'stored').map(({ id }) => id);
  const among = (channelsOf: (subscriber: Subscriber) => string[]): string[] =>
    [...new Set(subscribers.flatMap(channelsOf))].filter((id) => live.includes(labels[id]?.source ?? ''));
  const drawn = among(({ drawnChannels }) => drawnChannels);
  return drawn.length > 0 ? drawn : among(({ subscription }) => subscription.readings ?? []);
}
