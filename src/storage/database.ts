import type { DBSchema, IDBPDatabase } from 'idb';
import { openDB } from 'idb';
import type { CaptureEntry } from '../core/capture/entry';
import { messageOf } from '../core/text';
import { splitConversations } from './migrations';

/** By version, from 1 on. */
const STORES_ADDED = [
  ['projects', 'conversations', 'contents', 'devices', 'profiles', 'keys', 'settings'],
  ['captures', 'versions'],
  ['entries', 'requests', 'attachments', 'arming', 'alarmEvents', 'results'],
  ['skills', 'templates', 'packs', 'toolServers', 'audit'],
] as const;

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

export interface Schema extends DBSchema {
  /** Lists are kept apart from contents, so that listing reads little. */
  projects: { key: string; value: ShelfEntry };
  conversations: { key: string; value: unknown };
  contents: { key: string; value: unknown };
  /** Port settings by USB ids. */
  devices: { key: string; value: unknown };
  profiles: { key: string; value: unknown };
  keys: { key: string; value: SealedKey | CryptoKey };
  settings: { key: string; value: unknown };
  /** The catalogue. The captures themselves are files. */
  captures: { key: string; value: CaptureEntry };
  /** Earlier states of projects. */
  versions: { key: [project: string, savedMs: number]; value: unknown };
  /** What was said in conversations, and the requests that left for them. */
  entries: { key: [conversation: string, index: number]; value: unknown };
  requests: { key: [conversation: string, atMs: number]; value: unknown };
  attachments: { key: string; value: unknown };
  /** What a person has allowed projects to send or contact. */
  arming: { key: string; value: unknown };
  alarmEvents: { key: [project: string, atMs: number, order: number]; value: unknown };
  /** The arrays of kept results, by their digest. */
  results: { key: [content: string, piece: number]; value: unknown };
  /** What extends every project, by name. */
  skills: { key: string; value: unknown };
  templates: { key: string; value: unknown };
  packs: { key: string; value: unknown };
  toolServers: { key: string; value: unknown };
  /** By each entry's place in the chain. */
  audit: { key: number; value: unknown };
}

export type Database = IDBPDatabase<Schema>;

/** Shared by the tabs that have a device connected. */
export const CONNECTION_LOCK = 'sonde.connection';

/** What becomes of a tab when two versions of Sonde meet. */
export interface UpgradeListener {
  /** This is the newer one, and an older tab has not let go yet. */
  blocked?(): void;
  /** This is the older one. It goes on saving until `closed` resolves. */
  outdated?(closed: Promise<void>): void;
}

export async function openDatabase(listener: UpgradeListener = {}): Promise<Database> {
  const database: Database = await openDB<Schema>('sonde', STORES_ADDED.length, {
    upgrade(older, version, _newVersion, transaction) {
      for (const name of STORES_ADDED.slice(version).flat()) older.createObjectStore(name);
      // A failure aborts the upgrade, and leaves all as it was.
      if (version < 3) splitConversations(transaction as never).catch(() => transaction.abort());
    },
    blocked: () => listener.blocked?.(),
    blocking(_version, newerVersion) {
      // Everything is being erased.
      if (newerVersion === null) return database.close();
      // A capture needs its catalogue, so the newer version waits for it.
      const closed = navigator.locks.request(CONNECTION_LOCK, () => database.close());
      listener.outdated?.(closed);
    },
  }).catch((cause: unknown) => {
    throw new Error(
      `Its storage could not be opened. Allow this site to store data, or update Sonde. ${messageOf(cause)}`,
      { cause },
    );
  });
  return database;
}
