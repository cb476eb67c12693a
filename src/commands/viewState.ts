// Apart from the view's commands, which the first screen does without.
import { LIVE_AXIS } from '../core/engine/api';
import { MAIN_WORKSPACE } from '../core/project/project';
import type { TimeRange } from '../core/series/trace';
import type { Stopwatch } from '../core/stopwatch';

export const SHORTEST_WINDOW_S = 1e-6;
export const LONGEST_WINDOW_S = 366 * 86_400;
/** An axis may count samples. */
export const LONGEST_RANGE = 1e12;

export const PAGES = ['dashboard', 'analysis', 'captures', 'projects'] as const;

export const SETTINGS_SECTIONS = [
  'templates',
  'skills',
  'tools',
  'packs',
  'agents',
  'addresses',
  'security',
  'audit',
  'storage',
] as const;
export type SettingsSection = (typeof SETTINGS_SECTIONS)[number];

/** How the data is being looked at. It is no part of the project or its history. */
export interface ViewState {
  page: (typeof PAGES)[number] | 'settings';
  section: SettingsSection;
  workspace: string;
  windowS: number | 'auto';
  /** The time axis that the toolbar and the timeline work on. */
  axis: string;
  /** For each axis that is paused or zoomed. */
  ranges: Record<string, TimeRange>;
  /** Its axis's range has been moving since `sinceMs`, and stops when it ends at `untilS`. */
  replay: { axis: string; speed: number; sinceMs: number; untilS: number } | undefined;
  /** `widget channel` for each trace switched off in a legend. */
  hidden: string[];
  /** Set while the dashboard, or one widget of it, has the screen to itself. */
  fullScreen?: { widget: string | undefined } | undefined;
  /** By widget. */
  stopwatches: Record<string, Stopwatch>;
  /** By widget: the times of a plot's measuring cursors, and the time after which a scope's single sweep is caught. */
  cursors: Record<string, [number, number]>;
  armedS: Record<string, number>;
}

export const startView = (): ViewState => ({
  page: 'dashboard',
  section: 'templates',
  workspace: MAIN_WORKSPACE,
  windowS: 'auto',
  axis: LIVE_AXIS,
  ranges: {},
  replay: undefined,
  hidden: [],
  stopwatches: {},
  cursors: {},
  armedS: {},
});

export const traceKey = (widget: string, channel: string): string => `${widget} ${channel}`;

/** The chosen ranges, with a replay's where it has got to. */
export function rangesNow({ ranges, replay }: ViewState): ViewState['ranges'] {
  const range = replay && ranges[replay.axis];
  if (!range) return ranges;
  const toS = Math.min(range.toS + ((performance.now() - replay.sinceMs) / 1000) * replay.speed, replay.untilS);
  return { ...ranges, [replay.axis]: { fromS: toS - (range.toS - range.fromS), toS } };
}
