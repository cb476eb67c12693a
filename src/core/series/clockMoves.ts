import { slugOf } from '../text';
import type { ChannelSet } from './channelSet';
import { readPoints, UNCALIBRATED } from './trace';

/** Replaces the present decoder's channels by copies with the same slugs. `moves` has new times by old ones. */
export function moveSamples(channels: ChannelSet, moves: ReadonlyMap<number, number>): void {
  const copies = channels.all().map(({ series, ...channel }) => ({
    channel,
    restarts: series.restarts,
    ...readPoints(series, series.start, series.count, UNCALIBRATED),
  }));
  channels.clear();
  for (const { channel, restarts, times, values } of copies) {
    if (channels.get(channel.slug)) continue;
    const { series } = Object.assign(channels.add(nameFor(channel.slug), channel.name, channel.unit)!, channel);
    for (let i = 0; i < times.length; i++) series.append(moves.get(times[i]!) ?? times[i]!, values[i]!);
    for (const index of restarts) series.restarts.push(index);
  }
}

/** A name that gets this slug again. A long one was cut, perhaps after an underscore, and then numbered. */
const nameFor = (slug: string): string => (slugOf(slug) === slug ? slug : `${slug.replace(/_\d+$/, '')}x`);
