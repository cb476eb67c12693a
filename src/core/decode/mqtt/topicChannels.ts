import { LIMITS } from '../../limits';
import type { DiscoveredChannel } from '../../series/channelSet';
import { ChannelSet } from '../../series/channelSet';

const NAME_LENGTH = 2 * LIMITS.labelLength;

/** The end of a long topic is what tells it from the others. */
export const channelName = (topic: string, label: string): string =>
  (label ? `${topic}/${label}` : topic).slice(-NAME_LENGTH);

/** What a decoder of one topic's payloads is given, so that its channels land among the source's, under the topic. */
export class TopicChannels extends ChannelSet {
  constructor(
    private readonly ofSource: ChannelSet,
    private readonly topic: string,
  ) {
    super();
  }

  override add(slug: string, name: string, unit: string): DiscoveredChannel | undefined {
    return this.ofSource.add(channelName(this.topic, slug), channelName(this.topic, name), unit);
  }
}
