import { isTimeName, timeUnitOf } from '../decode/time/timeNames';
import type { ChannelInfo } from '../engine/api';

/** A channel such as millis, which the automatic clock plots rather than follows, since it may be a duration. */
export const deviceClockAmong = (channels: ChannelInfo[], source: string): ChannelInfo | undefined =>
  channels.find(
    ({ source: own, name, rises, input }) =>
      own === source && rises && !input && (isTimeName(name) || (name.length > 1 && timeUnitOf(name)?.endsWith('s'))),
  );
