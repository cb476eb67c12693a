import type { ChannelInfo, InputSignals, SourceStatus } from '../engine/api';
import type { Evidence } from '../engine/evidence';
import type { SourceConfig } from '../project/source';
import type { Looks } from './looks';

/** All that is known about one source. */
export interface Case extends Evidence {
  config: SourceConfig;
  status: SourceStatus;
  infos: ChannelInfo[];
  signals: InputSignals | undefined;
  /** What the newest bytes look like, if there are enough to tell. */
  looks: Looks | undefined;
}

/** In order of rank: `stops` keeps data from being plotted, `hides` keeps it off the screen, and `harms` loses some of it. */
export const SEVERITIES = ['stops', 'hides', 'harms', 'note'] as const;

export interface Finding {
  severity: (typeof SEVERITIES)[number];
  source?: string;
  cause: string;
  fix: string;
  /** A command that does it, or the first step of it. */
  action?: { label: string; command: string; args: object };
}

const finding =
  (severity: Finding['severity']) =>
  (cause: string, fix: string, action?: Finding['action']): Finding => ({ severity, cause, fix, action });

export const stops = finding('stops');
export const hides = finding('hides');

export const setPort = (id: string, label: string, change: object): Finding['action'] => ({
  label,
  command: 'source.setPort',
  args: { id, ...change },
});

/** The time of the source's newest sample. */
export const newestS = (channels: Case['channels']): number =>
  Math.max(...channels.map(({ extent, count }) => (count > 0 ? extent.toS : -Infinity)));

export function durationOf(seconds: number): string {
  if (seconds < 120) return `${Number(seconds.toPrecision(2))} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

const MOST_NAMED = 3;

export const someOf = (names: string[]): string =>
  names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');
