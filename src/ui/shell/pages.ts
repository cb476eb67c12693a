import { Archive, ChartLine, FlaskConical, Folders, Settings } from 'lucide-react';
import type { ViewState } from '../../commands/viewState';
import type { App } from '../app';
import { isNarrow } from '../kit/useMedia';
import type { Pane } from './preferences';

export const PAGE_TABS = {
  dashboard: { label: 'Dashboard', icon: ChartLine },
  analysis: { label: 'Analysis', icon: FlaskConical },
  captures: { label: 'Captures', icon: Archive },
  projects: { label: 'Projects', icon: Folders },
  settings: { label: 'Settings', icon: Settings },
};

/** Whether the assistant's panel can stand beside a page. */
export const hasAssistant = (page: ViewState['page']): boolean => page === 'dashboard' || page === 'analysis';

/** A phone shows one part at a time, so what the user asks to see has to take the place of the rest. */
export function bringToFront({ preferences, scratch }: App, pane?: Pane): void {
  if (!isNarrow()) return;
  preferences.setState({ showsAssistant: false });
  if (pane) scratch.setState({ pane });
}
