import { TAB_KEYS } from '../storage/keyStore';
import { ERASE_MARK } from './eraseMark';

/** Erases what is due. To be awaited before anything opens storage. */
export async function startClean(): Promise<void> {
  sessionStorage.removeItem(ERASE_MARK);
  // Reopening a closed tab brings its sessionStorage back, with the keys that were to go with it.
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (arrival?.type !== 'reload') sessionStorage.removeItem(TAB_KEYS);
  if (await caches.has(ERASE_MARK)) await (await import('../storage/erase')).eraseOnce(ERASE_MARK);
}
