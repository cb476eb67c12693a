import { registerSW } from 'virtual:pwa-register';
import type { StoreApi } from 'zustand';
import { createStore } from 'zustand';
import { CONNECTION_LOCK } from '../storage/database';
import type { Update } from '../ui/app';
import type { Status } from '../ui/live/statusMonitor';

const CHECK_INTERVAL_MS = 3_600_000;

/** Installs the offline copy, and offers a new version. The page reloads only on this tab's own click. */
export function watchForUpdates(status: StoreApi<Status>): StoreApi<Update> {
  let isWanted = false;
  let isActive = false;
  const store = createStore<Update>(() => ({
    isReady: false,
    async install() {
      // A new version takes over every tab, and removes files that a connected one may still need.
      const { held = [] } = await navigator.locks.query();
      if (held.some(({ name }) => name === CONNECTION_LOCK))
        throw new Error('A device is connected, in this tab or another. Disconnect it, then update.');
      isWanted = true;
      if (isActive) location.reload();
      else await activate();
    },
  }));
  const activate = registerSW({
    immediate: true,
    onNeedRefresh: () => store.setState({ isReady: true }),
    onRegisteredSW(_url, registration) {
      setInterval(() => void registration?.update().catch(() => undefined), CHECK_INTERVAL_MS);
    },
    // Handled below, because this one is not called in the tab that first installed Sonde.
    onNeedReload: () => undefined,
  });
  (navigator.serviceWorker as ServiceWorkerContainer | undefined)?.addEventListener('controllerchange', () => {
    isActive = store.getState().isReady;
    if (isWanted) location.reload();
  });
  holdLockWhileConnected(status);
  return store;
}

/** Other tabs can see the lock. Chrome also does not freeze a hidden tab that holds one. */
function holdLockWhileConnected(status: StoreApi<Status>): void {
  let connection: PromiseWithResolvers<void> | undefined;
  status.subscribe(({ sources }) => {
    const isConnected = sources.some(({ state }) => state === 'connected' || state === 'unplugged');
    if (isConnected && !connection) {
      const { promise } = (connection = Promise.withResolvers());
      void navigator.locks.request(CONNECTION_LOCK, { mode: 'shared' }, () => promise);
    } else if (!isConnected) {
      connection?.resolve();
      connection = undefined;
    }
  });
}
