import type { StoreApi } from 'zustand';
import type { Status } from '../ui/live/statusMonitor';
import type { Task } from '../ui/shell/tasks';
import { ERASE_MARK } from './eraseMark';

/** Keeps a capture from being ended by a closed tab, a sleeping computer, or a browser that tidies its storage. */
export function guardCaptures(status: StoreApi<Status>, tasks: StoreApi<Task[]>, unsaved: { isAny: boolean }): void {
  const isCapturing = (): boolean =>
    status
      .getState()
      .sources.some(
        ({ state, capture }) => capture?.kind === 'recording' && (state === 'connected' || state === 'unplugged'),
      );

  addEventListener('beforeunload', (event) => {
    if (ERASE_MARK in sessionStorage) return;
    const { disk, sources } = status.getState();
    const isCopying = sources.some(({ capture, decoding }) => capture?.kind === 'file' && decoding);
    if (isCapturing() || isCopying || disk?.isFailing || unsaved.isAny || tasks.getState().length > 0)
      event.preventDefault();
  });

  let wakeLock: Promise<WakeLockSentinel | undefined> | undefined;
  // The browser takes the lock from a hidden tab, so it is asked for again on each return.
  const followWakeLock = (): void => {
    if (isCapturing() && !document.hidden) wakeLock ??= navigator.wakeLock.request('screen').catch(() => undefined);
    else wakeLock = void wakeLock?.then((lock) => lock?.release());
  };
  document.addEventListener('visibilitychange', followWakeLock);

  let hasAsked = false;
  status.subscribe(({ sources }) => {
    followWakeLock();
    if (hasAsked || !sources.some(({ capture }) => capture && capture.kind !== 'unkept')) return;
    hasAsked = true;
    void navigator.storage.persist();
  });
}
