import { LIMITS } from '../../limits';
import type { ChannelSet, DiscoveredChannel } from '../../series/channelSet';
import { countOf } from '../../text';

const TOO_MANY = `A source can have ${countOf(LIMITS.channelsPerSource, 'channel')}, so further signals are not plotted. Remove messages from the DBC, or filter the log.`;
const MOST_FEATURED = { plots: 6, tracesPerPlot: 3, values: 4 };

export interface ChannelWish {
  /** The parts of its id. */
  path: string[];
  name: string;
  /** It goes before the name once another channel has that too. */
  owner?: string;
  unit?: string;
  isText?: boolean;
  /** The title of the automatic dashboard's plot for it, or `value`. It gets that while there is room. */
  featured?: string | undefined;
}

/** A CAN source's channels. They outlast a change of settings. */
export class CanChannels {
  private readonly known = new Map<string, DiscoveredChannel>();
  private readonly firstByName = new Map<string, { channel: DiscoveredChannel; fullName: string }>();
  private readonly featuredCounts = new Map<string, number>();

  constructor(
    private readonly channels: ChannelSet,
    private readonly notices: Set<string>,
  ) {}

  get size(): number {
    return this.channels.size;
  }

  /** Null once the source has as many as it may. */
  get({ path, name, owner, unit = '', isText, featured }: ChannelWish): DiscoveredChannel | null {
    const identity = [...path, isText ? 'text' : unit].join('\n');
    const known = this.known.get(identity);
    if (known) return known;
    const channel = this.channels.add(path.filter(Boolean).join('_'), name, unit);
    if (!channel) {
      this.notices.add(TOO_MANY);
      return null;
    }
    const fullName = owner ? `${owner} · ${name}` : name;
    const first = this.firstByName.get(name);
    if (first) [first.channel.name, channel.name] = [first.fullName, fullName];
    else this.firstByName.set(name, { channel, fullName });
    if (isText) channel.texts = [];
    if (featured && this.hasRoomOn(featured)) channel.featured = featured;
    this.known.set(identity, channel);
    return channel;
  }

  private hasRoomOn(title: string): boolean {
    const { featuredCounts: counts } = this;
    const count = counts.get(title) ?? 0;
    const plots = counts.size - Number(counts.has('value'));
    const hasRoom =
      title === 'value'
        ? count < MOST_FEATURED.values
        : count < MOST_FEATURED.tracesPerPlot && (count > 0 || plots < MOST_FEATURED.plots);
    if (hasRoom) counts.set(title, count + 1);
    return hasRoom;
  }
}
