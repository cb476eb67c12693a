import { useEffect } from 'react';
import type { App } from '../app';
import { useApp } from '../app';
import { hasAssistant } from './pages';

export const isAssistantShortcut = (event: KeyboardEvent): boolean =>
  event.key === 'i' && (event.ctrlKey || event.metaKey) && !event.altKey && !event.defaultPrevented;

export function showAssistant({ scratch, preferences, view, act, assistant }: App): void {
  if (!assistant.getState().isAllowed) return;
  const { chatWindow } = scratch.getState();
  scratch.setState({ focusesMessage: true });
  if (chatWindow) return chatWindow.focus();
  preferences.setState({ showsAssistant: true });
  if (!hasAssistant(view.getState().page)) act('view.show', {});
}

/** Ctrl+I goes to the message box, and from there closes the panel. */
export function useAssistantShortcut(): void {
  const app = useApp();
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!isAssistantShortcut(event)) return;
      event.preventDefault();
      if (document.activeElement?.closest('.message-box')) app.preferences.setState({ showsAssistant: false });
      else showAssistant(app);
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [app]);
}
