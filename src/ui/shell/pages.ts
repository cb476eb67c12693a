import { Archive, ChartLine, FlaskConical, Folders, Settings } from 'lucide-react';
import type { ViewState } from '../../commands/services';

export const PAGE_TABS = {
  dashboard: { label: 'Dashboard', icon: ChartLine },
  analysis: { label: 'Analysis', icon: FlaskConical },
  captures: { label: 'Captures', icon: Archive },
  projects: { label: 'Projects', icon: Folders },
  settings: { label: 'Settings', icon: Settings },
};

/** Whether the assistant's panel can stand beside a page. */
export const hasAssistant = (page: ViewState['page']): boolean => page === 'dashboard' || page === 'analysis';
