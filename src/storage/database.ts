import type { DBSchema, IDBPDatabase } from 'idb';
import { openDB } from 'idb';
import { messageOf } from '../core/text';

const DATABASE_VERSION = 1;

interface ShelfEntry {
  id: string;
  title: string;
  savedMs: number;
  /** Counts the saves, so that a tab can tell when another has saved since it loaded. */
  revision: number;
}

export interface SealedKey {
  iv: Uint8Array<ArrayBuffer>;
  ciphertext: ArrayBuffer;
}

interface Schema extends DBSchema {
  /** Lists are kept apart from contents, so that listing reads little. */
  projects: { key: string; value: ShelfEntry };
  conversations: { key: string; value: ShelfEntry };
  contents: { key: string; value: unknown };
  /** Port settings by USB ids. */
  devices: { key: string; value: unknown };
  profiles: { key: string; value: unknown };
  keys: { key: string; value: SealedKey | CryptoKey };
  settings: { key: string; value: unknown };
}

export type Database = IDBPDatabase<Schema>;

export async function openDatabase(): Promise<Database> {
  const database: Database = await openDB<Schema>('sonde', DATABASE_VERSION, {
    upgrade(fresh) {
      for (const name of ['projects', 'conversations', 'contents', 'devices', 'profiles', 'keys', 'settings'] as const)
        fresh.createObjectStore(name);
    },
    // A newer version in another tab is waiting to upgrade.
    blocking: () => database.close(),
  }).catch((cause: unknown) => {
    throw new Error(
      `Its storage could not be opened. Allow this site to store data, or update Sonde. ${messageOf(cause)}`,
      { cause },
    );
  });
  return database;
}
