import 'fake-indexeddb/auto';
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import { memoryStorage } from '../../core/capture/testing/memoryStorage';
import { openDatabase } from '../../storage/database';
import { startHarness } from './harness';

async function revived(json) {
  if (json === null || typeof json !== 'object') return json;
  if (Array.isArray(json)) return Promise.all(json.map(revived));
  const { $kind, value, type } = json;
  if (!$kind) return Object.fromEntries(await revived(Object.entries(json)));
  if ($kind === 'CryptoKey') return crypto.subtle.importKey('jwk', value, 'AES-GCM', false, value.key_ops);
  if ($kind === 'Undefined' || $kind === 'Number') return $kind === 'Number' ? Number(value) : undefined;
  const { buffer } = new Uint8Array(Buffer.from(value, 'base64'));
  return $kind === 'Blob'
    ? new Blob([buffer], { type })
    : $kind === 'ArrayBuffer'
      ? buffer
      : new globalThis[$kind](buffer);
}

/** What tools/keepFixtures.mjs kept of one version: its database's `version` and `stores`, and its files. */
export async function keptVersion(name) {
  const read = (path) => readFileSync(`fixtures/${name}/${path}`);
  const { version, stores } = await revived(JSON.parse(String(gunzipSync(read('database.json.gz')))));

  async function connect() {
    globalThis.indexedDB = new IDBFactory();
    const upgrade = (fresh) => Object.keys(stores).forEach((store) => fresh.createObjectStore(store));
    const old = await openDB('sonde', version, { upgrade });
    for (const store of Object.keys(stores)) for (const [key, value] of stores[store]) await old.put(store, value, key);
    old.close();
    return openDatabase();
  }

  /** Today's app, started on that version's storage. */
  async function start() {
    const storage = memoryStorage();
    const harness = await startHarness(null, { storage, connect });
    for (const entry of await harness.database.getAll('captures')) {
      await storage.add(entry);
      const segments = readdirSync(`fixtures/${name}/captures/${entry.id}`);
      for (const segment of segments.toSorted((a, b) => parseInt(a) - parseInt(b))) {
        const [sequence, offset] = segment.match(/\d+/g).map(Number);
        const file = await storage.createSegment(entry.id, { sequence, offset });
        file.write(read(`captures/${entry.id}/${segment}`), { at: 0 });
      }
    }
    const { project, providers, assistant } = harness.services;
    await Promise.all([project.reopen(), providers.load(), assistant.load()]);
    return harness;
  }
  return { stores, read, start };
}
