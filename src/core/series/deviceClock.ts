import type { ChannelInfo } from '../engine/api';

const CLOCK_NAME = /^(?:t|ts|time(?:stamp)?|uptime|elapsed|millis|micros|[mµu]s|(?:t|time|timestamp)[ _]?[mµun]?s)$/i;

export const isClockName = (name: string): boolean => CLOCK_NAME.test(name) && name !== 'T';

/** A channel such as millis, which the automatic clock plots rather than follows, since it may be a duration. */
export const deviceClockAmong = (channels: ChannelInfo[], source: string): ChannelInfo | undefined =>
  channels.find((channel) => channel.source === source && channel.rises && isClockName(channel.name));
