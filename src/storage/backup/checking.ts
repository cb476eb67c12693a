import type { IDBPDatabase } from 'idb';
import type { Progress } from '../../commands/services/backupService';
import { messageOf } from '../../core/text';
import { parseOrExplain } from '../../core/validation';
import type { Part } from './frames';
import { framesOf } from './frames';
import { ruleOf, savedForm } from './stores';
import { decoded } from './values';

export type Row = [key: IDBValidKey, value: unknown];

/** Their records say that something is there, so they are stored after all its parts. */
export const LISTS = ['projects', 'conversations', 'captures'];

/** What a sound backup holds. */
export interface Contents {
  createdMs: number;
  preferences: unknown;
  captureBytes: number;
  /** By store, for those that the user is told about. Only the rows of lists have their values. */
  rows: Map<string, Row[]>;
}

/** A frame's records as they are to be stored. Those that no backup should hold are passed over. */
export function rowsOf({ store, records }: Part & { kind: 'records' }, bytes: Uint8Array<ArrayBuffer>): Row[] {
  const { restored } = ruleOf(store);
  try {
    return (decoded(records, bytes) as Row[]).flatMap(([key, value]): Row[] => {
      // It throws for what cannot be a key.
      indexedDB.cmp(key, key);
      if (savedForm(store, key, value) === undefined) return [];
      if (!restored) return [[key, value]];
      const checked = parseOrExplain(restored, value) as { id?: string; n?: number };
      if ((checked.id ?? checked.n ?? key) !== key) throw new Error('Its key is not its own.');
      return [[key, checked]];
    });
  } catch (cause) {
    throw new Error(`One of its ${store} is not valid. ${messageOf(cause)}`, { cause });
  }
}

export async function checkBackup(file: Blob, database: IDBPDatabase, progress: Progress): Promise<Contents> {
  const contents: Contents = { createdMs: 0, preferences: undefined, captureBytes: 0, rows: new Map() };
  for await (const { content, bytes, done } of framesOf(file, database.version)) {
    progress.signal.throwIfAborted();
    progress.report(done);
    if (content.kind === 'start') [contents.createdMs, contents.preferences] = [content.createdMs, content.preferences];
    if (content.kind === 'piece') contents.captureBytes += bytes.length;
    if (content.kind !== 'records') continue;
    const { store } = content;
    if (!database.objectStoreNames.contains(store))
      throw new Error('It holds something that this Sonde does not know. Update Sonde to restore it.');
    const rows = rowsOf(content, bytes);
    if (!ruleOf(store).label || rows.length === 0) continue;
    const known = contents.rows.get(store) ?? [];
    for (const [key, value] of rows) known.push([key, LISTS.includes(store) ? value : undefined]);
    contents.rows.set(store, known);
  }
  return contents;
}
