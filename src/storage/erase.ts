import { deleteDB } from 'idb';
import { pause } from '../core/pause';

interface Grant {
  forget(): Promise<void>;
}

/** By name, in case Sonde shares its origin with another app. */
const OWN_FILES = ['captures', 'cache', 'reserve'];
/** Tabs that are reloading let go of their files within this. */
const RELEASE = { tries: 100, pauseMs: 100 };

async function forgetDevices(): Promise<void> {
  const { serial, usb, hid, bluetooth } = navigator as Partial<Navigator>;
  // Each is missing in some browser, and a grant that comes from a policy cannot be given up.
  const lists = await Promise.allSettled<Grant[] | undefined>(
    [serial?.getPorts(), usb?.getDevices(), hid?.getDevices(), bluetooth?.getDevices?.()].map(async (list) => list),
  );
  const grants = lists.flatMap((list) => (list.status === 'fulfilled' ? (list.value ?? []) : []));
  await Promise.allSettled(grants.map(async (grant) => grant.forget()));
}

async function removeFiles(): Promise<void> {
  const root = await navigator.storage.getDirectory();
  for (let tries = 1; ; tries++) {
    try {
      for await (const name of root.keys())
        if (OWN_FILES.includes(name)) await root.removeEntry(name, { recursive: true });
      return;
    } catch (cause) {
      if (tries === RELEASE.tries)
        throw new Error('Erasing is not finished. Close its other tabs, then reload this one.', { cause });
      await pause(RELEASE.pauseMs);
    }
  }
}

/** One tab does it, and the others wait. `mark` is the cache that asks for it. */
export async function eraseOnce(mark: string): Promise<void> {
  await navigator.locks.request(mark, async () => {
    if (await caches.has(mark)) await eraseEverything();
    await caches.delete(mark);
  });
}

/** The offline copy of the app stays, since it holds nothing of the user's. */
async function eraseEverything(): Promise<void> {
  await deleteDB('sonde');
  await Promise.all([removeFiles(), forgetDevices()]);
  for (const name of await caches.keys()) if (name.startsWith('python ')) await caches.delete(name);
  for (const key of Object.keys(localStorage)) if (key.startsWith('sonde')) localStorage.removeItem(key);
  sessionStorage.clear();
}
