// Apart from the view's commands, which the first screen does without.
import { LIVE_AXIS } from '../core/engine/api';
import { MAIN_WORKSPACE } from '../core/project/project';
import type { ViewState } from './services';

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
