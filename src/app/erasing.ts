// Erasing has every tab reload, which frees ports and files, and is done before any of them opens storage again.
import { TAB_KEYS } from '../storage/keyStore';

/** An empty cache of this name asks for it. That outlasts a crash and, unlike localStorage, is the same for every tab at once. */
const MARK = 'sonde.erasing';

/** Where storage is blocked, opening the database says so. */
const isErasing = (): Promise<boolean> => caches.has(MARK).catch(() => false);

/** A tab that is capturing must then not ask before it goes. */
export const isRestarting = (): boolean => sessionStorage.getItem(MARK) !== null;

function restart(): void {
  sessionStorage.clear();
  sessionStorage.setItem(MARK, '');
  location.reload();
}

export async function startErasing(): Promise<void> {
  await caches.open(MARK);
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target
  new BroadcastChannel(MARK).postMessage('');
}

/** To be awaited before anything opens storage. */
export async function eraseWhatIsDue(): Promise<void> {
  sessionStorage.removeItem(MARK);
  // Reopening a closed tab brings its sessionStorage back, with the keys that were to go with it.
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (arrival?.type !== 'reload') sessionStorage.removeItem(TAB_KEYS);
  // The tab that asks hears it too.
  new BroadcastChannel(MARK).addEventListener('message', restart);
  if (!(await isErasing())) return;
  await navigator.locks.request(MARK, async () => {
    if (await isErasing()) await (await import('../storage/erase')).eraseEverything();
    await caches.delete(MARK);
  });
}
