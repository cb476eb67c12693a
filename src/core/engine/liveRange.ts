import type { Series } from '../series/series';
import type { TimeRange } from '../series/trace';
import type { Channel } from './catalog';
import type { SourceData } from './sourceData';
import { isOutage } from './intake';

const AUTO_WINDOWS_S = [10, 30, 60, 300, 900, 3600, 21_600, 86_400];
const AHEAD_S = 5;
const STALE_AFTER_S = 2;
const SAMPLES_IN_AUTO_WINDOW = 10;

export interface Shown {
  channel: Channel;
  source: SourceData;
}

/** The range that follows the newest data of the channels on show. */
export function liveRange(shown: Shown[], windowS: number | 'auto', nowS: number): TimeRange {
  const widthS = windowS === 'auto' ? autoWindowS(shown) : windowS;
  // A device whose clock has run ahead must not push the others out of view.
  const inStep = shown.filter(({ channel }) => !isAhead(channel.series, nowS));
  let toS = shown.some(({ channel }) => channel.series.count > 0) ? -Infinity : widthS;
  for (const {
    channel: { series },
    source,
  } of inStep.length > 0 ? inStep : shown) {
    const { open, ended } = source.intake;
    const isWaiting = open !== undefined || isOutage(ended?.why);
    const quietS = (isWaiting ? nowS : (ended?.atS ?? 0)) - source.decoding.latestArrivalS;
    // Time runs on between samples, but stops before the last one would leave the plot empty.
    toS = Math.max(toS, series.latestS + Math.min(Math.max(0, quietS), widthS / 2));
  }
  return { fromS: toS - widthS, toS };
}

export const isAhead = (series: Series, nowS: number): boolean => series.latestS > nowS + AHEAD_S;

/** The mean time between a channel's last few samples. */
export function recentIntervalS({ series }: Channel): number {
  const steps = Math.min(series.count - series.start - 1, 256);
  return steps > 0 ? (series.latestS - series.timeAt(series.count - 1 - steps)) / steps : 0;
}

/** How long a sample stands for its channel before it is stale. */
export const patienceS = (channel: Channel): number => Math.max(STALE_AFTER_S, 5 * recentIntervalS(channel));

function autoWindowS(shown: Shown[]): number {
  const intervals = shown.map(({ channel }) => recentIntervalS(channel)).filter((intervalS) => intervalS > 0);
  const neededS = intervals.length > 0 ? Math.min(...intervals) * SAMPLES_IN_AUTO_WINDOW : 0;
  // The margin keeps a device that prints once a second from flipping between two windows.
  return AUTO_WINDOWS_S.find((widthS) => widthS * 1.5 >= neededS) ?? AUTO_WINDOWS_S.at(-1)!;
}
