import type { App } from '../app';
import { isAssistantShortcut } from '../shell/useAssistantShortcut';

/** An empty window for the chat to be drawn into. Everything still runs in the page, so it closes with it. */
export function openChatWindow({ scratch, alerts, preferences }: App): void {
  const opened = open('', '_blank', 'popup,width=460,height=760');
  if (!opened) return alerts.show('The browser blocked the window. Allow pop-ups for this site.');
  const { head, documentElement } = opened.document;
  opened.document.title = 'Sonde assistant';
  documentElement.lang = 'en';
  const copied = new Set<Element>();
  const follow = (): void => {
    documentElement.style.colorScheme = document.documentElement.style.colorScheme;
    for (const sheet of document.querySelectorAll('link[rel=stylesheet], style')) {
      if (copied.has(sheet)) continue;
      copied.add(sheet);
      head.append(sheet.cloneNode(true));
    }
  };
  follow();
  // Parts that load on demand bring styles of their own.
  const observer = new MutationObserver(follow);
  observer.observe(document.head, { childList: true });
  observer.observe(document.documentElement, { attributeFilter: ['style'] });
  const close = (): void => opened.close();
  addEventListener('pagehide', close);
  opened.addEventListener('pagehide', () => {
    observer.disconnect();
    removeEventListener('pagehide', close);
    scratch.setState({ chatWindow: undefined });
    preferences.setState({ showsAssistant: true });
  });
  opened.addEventListener(
    'keydown',
    (event) => isAssistantShortcut(event) && scratch.setState({ focusesMessage: true }),
  );
  scratch.setState({ chatWindow: opened, focusesMessage: true });
}
