// Erasing has every tab reload, which frees ports and files, and is done before any of them opens storage again. The mark
// that asks for it outlasts a crash.
import { TAB_KEYS } from '../storage/keyStore';

const MARK = 'sonde.erasing';

const isErasing = (): boolean => localStorage.getItem(MARK) !== null;

function restart(): void {
  sessionStorage.clear();
  // A tab that is capturing would ask first.
  sessionStorage.setItem(MARK, '');
  location.reload();
}

export const isRestarting = (): boolean => sessionStorage.getItem(MARK) !== null;

export function startErasing(): void {
  localStorage.setItem(MARK, crypto.randomUUID());
  restart();
}

/** To be awaited before anything opens storage. */
export async function eraseWhatIsDue(): Promise<void> {
  sessionStorage.removeItem(MARK);
  // Reopening a closed tab brings its sessionStorage back, with the keys that were to go with it.
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (arrival?.type !== 'reload') sessionStorage.removeItem(TAB_KEYS);
  if (isErasing())
    await navigator.locks.request(MARK, async () => {
      if (isErasing()) await (await import('../storage/erase')).eraseEverything(MARK);
    });
  addEventListener('storage', ({ key, newValue }) => key === MARK && newValue && restart());
}
