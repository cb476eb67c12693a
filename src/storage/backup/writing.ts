import type { IDBPDatabase } from 'idb';
import type { Progress } from '../../commands/services/backupService';
import type { CaptureFiles } from './captureFiles';
import type { FrameWriter } from './frames';
import { ruleOf, savedForm } from './stores';
import { Attached, encoded } from './values';

const PIECE_BYTES = 4 * 2 ** 20;
/** Pages of records grow while they are small, since one record may be a few bytes or many megabytes. */
const PAGE = { smallBytes: 2 ** 18, mostRecords: 256 };
/** How much a record counts towards progress, beside the bytes of captures. */
const RECORD_BYTES = 4096;

export interface Shelves {
  /** Without its schema, since every store is treated alike. */
  database: IDBPDatabase;
  files: CaptureFiles;
}

/** Yields the keys of each page that it has written. */
async function* writeStore(database: IDBPDatabase, name: string, frames: FrameWriter): AsyncGenerator<IDBValidKey[]> {
  for (let range: IDBKeyRange | undefined, count = 1; ;) {
    const { store } = database.transaction(name);
    const [keys, values] = await Promise.all([store.getAllKeys(range, count), store.getAll(range, count)]);
    if (keys.length === 0) return;
    const attached = new Attached();
    const records = keys.flatMap((key, i): [unknown, unknown][] => {
      const value = savedForm(name, key, values[i]);
      return value === undefined ? [] : [[encoded(key, attached), encoded(value, attached)]];
    });
    const bytes = new Uint8Array(await new Blob(attached.parts).arrayBuffer());
    const length = await frames.add({ kind: 'records', store: name, records }, bytes);
    count = length < PAGE.smallBytes ? Math.min(PAGE.mostRecords, count * 2) : Math.ceil(count / 4);
    range = IDBKeyRange.lowerBound(keys.at(-1), true);
    yield keys;
  }
}

export async function writeBackup(
  { database, files }: Shelves,
  preferences: unknown,
  frames: FrameWriter,
  { report, signal }: Progress,
): Promise<void> {
  const stores = [...database.objectStoreNames].filter((name) => !ruleOf(name).leftOut);
  let [done, total] = [0, 1];
  for (const name of stores) total += RECORD_BYTES * (await database.count(name));
  for (const { storedBytes } of await database.getAll('captures')) total += storedBytes;
  const advance = (bytes: number): void => {
    signal.throwIfAborted();
    report(Math.min(1, (done += bytes) / total));
  };

  await frames.start(database.version);
  await frames.add({ kind: 'start', createdMs: Date.now(), preferences });
  const captures: string[] = [];
  for (const name of stores) {
    for await (const keys of writeStore(database, name, frames)) {
      if (name === 'captures') captures.push(...(keys as string[]));
      advance(RECORD_BYTES * keys.length);
    }
  }
  for (const capture of captures) {
    // Listed after its entry was read, so the files hold at least what the entry says.
    for (const { name, bytes } of await files.list(capture)) {
      for (let at = 0; at < bytes; at += PIECE_BYTES) {
        const piece = await files.read(capture, name, at, Math.min(bytes, at + PIECE_BYTES));
        await frames.add({ kind: 'piece', capture, name }, piece);
        advance(piece.length);
      }
    }
  }
  await frames.add({ kind: 'end' });
}
