import { useEffect } from 'react';
import type { ViewState } from '../../commands/viewState';
import { useApp, useView } from '../app';

/**
 * Keeps the browser in step with the view. It is the whole page that goes full screen, so that menus, dialogs and the
 * header's warnings stay in sight.
 */
export function useFullScreen(): ViewState['fullScreen'] {
  const { act, preferences } = useApp();
  const fullScreen = useView((view) => view.fullScreen);
  const isOn = fullScreen !== undefined;
  useEffect(() => {
    if (!isOn) return undefined;
    const leave = (): void => act('view.fullScreen', { on: false });
    const listeners = new AbortController();
    const { signal } = listeners;
    // A browser refuses without a click. The dashboard then fills the window, and Escape is ours to handle.
    document.documentElement.requestFullscreen?.().catch(() => {});
    document.addEventListener('fullscreenchange', () => !document.fullscreenElement && leave(), { signal });
    addEventListener('keydown', (event) => event.key === 'Escape' && !event.defaultPrevented && leave(), { signal });
    // A panel that is called for, as the assistant's is by a waiting card, must be seen.
    const unsubscribe = preferences.subscribe(({ theme }, previous) => theme === previous.theme && leave());
    return () => {
      listeners.abort();
      unsubscribe();
      // Turning to another page ends it too.
      leave();
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, [isOn, act, preferences]);
  return fullScreen;
}
