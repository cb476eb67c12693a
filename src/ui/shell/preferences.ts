import type { StoreApi } from 'zustand';
import { createStore } from 'zustand';
import { persist } from 'zustand/middleware';
import type { LINE_ENDINGS } from '../../commands/connection';

/** How this browser's user likes the window. None of it belongs to a project. */
export interface Preferences {
  /** Follows the system until chosen. */
  theme: 'light' | 'dark' | undefined;
  showsSources: boolean;
  showsDock: boolean;
  showsAssistant: boolean;
  lineEnding: keyof typeof LINE_ENDINGS;
}

export function createPreferences(): StoreApi<Preferences> {
  const defaults: Preferences = {
    theme: undefined,
    showsSources: true,
    showsDock: true,
    showsAssistant: false,
    lineEnding: 'lf',
  };
  const store = createStore(persist(() => defaults, { name: 'sonde.preferences' }));
  const applyTheme = ({ theme }: Preferences): void => void (document.documentElement.style.colorScheme = theme ?? '');
  applyTheme(store.getState());
  store.subscribe(applyTheme);
  return store;
}
