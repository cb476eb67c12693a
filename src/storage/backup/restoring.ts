// A restore only adds, and lists a project or conversation once all its parts are stored. So it can be killed at any moment,
// and the same file restored again to finish.
import type { IDBPDatabase } from 'idb';
import type { Progress } from '../../commands/services/backupService';
import type { CaptureEntry } from '../../core/capture/entry';
import { withNewInstances } from '../../core/project/project';
import { checkProject } from '../../core/project/projectSchema';
import { AuditChain } from '../auditChain';
import type { Database } from '../database';
import type { Contents, Row } from './checking';
import { LISTS, rowsOf } from './checking';
import { framesOf } from './frames';
import type { Listed, Plan } from './planning';
import { entriesOfEmptyLog } from './planning';
import { ruleOf } from './stores';
import type { Shelves } from './writing';

const COPY_MARK = ' (restored)';
const LONGEST_NAME = 80;

/** A copy is a project of its own, which shares no captures and no trust with the one that is here. */
function copyOf(document: unknown): unknown {
  try {
    const project = withNewInstances(checkProject(document), () => crypto.randomUUID());
    return { ...project, name: project.name.slice(0, LONGEST_NAME - COPY_MARK.length) + COPY_MARK };
  } catch {
    // It could not be opened where it was saved either, and is kept as it was.
    return document;
  }
}

async function addMissing(database: IDBPDatabase, name: string, rows: Row[]): Promise<void> {
  const { store, done } = database.transaction(name, 'readwrite');
  const add = async ([key, value]: Row): Promise<unknown> => (await store.getKey(key)) ?? store.put(value, key);
  await Promise.all([...rows.map(add), done]);
}

/** Parts that a killed restore left behind are listed nowhere, and may be of another backup. */
async function clearParts(database: IDBPDatabase, { ids }: Plan): Promise<void> {
  for (const name of database.objectStoreNames) {
    const { partOf } = ruleOf(name);
    if (!partOf) continue;
    const transaction = database.transaction([name, partOf], 'readwrite');
    const parts = transaction.objectStore(name);
    const clear = async (id: string): Promise<unknown> =>
      // Another tab may have restored it since.
      (await transaction.objectStore(partOf).getKey(id)) ??
      Promise.all([parts.delete(id), parts.delete(IDBKeyRange.bound([id], [id, []]))]);
    await Promise.all([...Array.from(ids[partOf]!.values(), clear), transaction.done]);
  }
}

function placed(store: string, rows: Row[], { ids }: Plan): Row[] {
  const { partOf } = ruleOf(store);
  if (!partOf) return rows;
  return rows.flatMap(([key, value]): Row[] => {
    const [owner, ...rest] = Array.isArray(key) ? key : [key];
    const id = ids[partOf]!.get(owner);
    if (id === undefined) return [];
    return [[rest.length > 0 ? [id, ...rest] : id, store === 'contents' && id !== owner ? copyOf(value) : value]];
  });
}

/** Whole or not at all, since half a chain could never be completed. What the log said of this restore follows it. */
async function restoreLog(database: IDBPDatabase, rows: Row[]): Promise<void> {
  const { store, done } = database.transaction('audit', 'readwrite');
  const own = await entriesOfEmptyLog(store);
  if (!own) throw new Error('Something was logged here meanwhile, so the audit log cannot be restored. Try again.');
  await Promise.all([store.clear(), ...rows.map(([key, entry]) => store.put(entry, key)), done]);
  const events = own.map((entry) => ({ ...entry, atMs: Date.parse(entry.at) }));
  await new AuditChain(database as unknown as Database).append(events);
}

/** Writes captures one after another. One that is cut off is listed as partial, so that it can be seen, deleted or completed. */
class CaptureWriter {
  private entry: CaptureEntry | undefined;
  private file: { name: string; writer: WritableStreamDefaultWriter } | undefined;

  constructor(
    private readonly shelves: Shelves,
    private readonly wanted: Map<IDBValidKey, CaptureEntry>,
  ) {}

  async write(capture: string, name: string, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    if (capture !== this.entry?.id) await this.turnTo(capture);
    if (!this.entry) return;
    if (name !== this.file?.name) {
      await this.file?.writer.close();
      this.file = { name, writer: await this.shelves.files.create(capture, name) };
    }
    await this.file.writer.write(bytes);
  }

  /** Some captures have no bytes. */
  async finish(): Promise<void> {
    for (const id of this.wanted.keys()) await this.turnTo(id as string);
    await this.turnTo('');
  }

  async abandon(): Promise<void> {
    if (!this.entry) return;
    await this.file?.writer.abort().catch(() => undefined);
    await this.shelves.files.remove(this.entry.id);
    await this.shelves.database.delete('captures', this.entry.id);
  }

  private async turnTo(id: string): Promise<void> {
    const { database, files } = this.shelves;
    await this.file?.writer.close();
    if (this.entry) await database.put('captures', this.entry, this.entry.id);
    [this.entry, this.file] = [this.wanted.get(id), undefined];
    if (!this.entry) return;
    this.wanted.delete(id);
    const name = `${this.entry.name} (partly restored)`;
    await database.put('captures', { ...this.entry, name, instance: undefined, isOpen: false, isPartial: true }, id);
    await files.remove(id);
  }
}

export async function restoreBackup(
  file: Blob,
  contents: Contents,
  plan: Plan,
  shelves: Shelves,
  { report, signal }: Progress,
): Promise<void> {
  const { database } = shelves;
  const wanted = (list: string): Row[] => (contents.rows.get(list) ?? []).filter(([id]) => plan.ids[list]!.has(id));
  const captures = new CaptureWriter(shelves, new Map(wanted('captures') as [string, CaptureEntry][]));
  const log: Row[] = [];
  await clearParts(database, plan);
  try {
    for await (const { content, bytes, done } of framesOf(file, database.version)) {
      signal.throwIfAborted();
      report(done);
      if (content.kind === 'piece') await captures.write(content.capture, content.name, bytes);
      if (content.kind !== 'records' || LISTS.includes(content.store)) continue;
      const { store } = content;
      if (store !== 'audit') await addMissing(database, store, placed(store, rowsOf(content, bytes), plan));
      else if (plan.takesLog) log.push(...rowsOf(content, bytes));
    }
    await captures.finish();
  } catch (error) {
    await captures.abandon();
    await clearParts(database, plan);
    throw error;
  }
  for (const list of ['projects', 'conversations']) {
    const rows = wanted(list).map(([key, value]): Row => {
      const [id, { title }] = [plan.ids[list]!.get(key)!, value as Listed];
      return [id, { ...(value as Listed), id, title: id === key ? title : title + COPY_MARK }];
    });
    await addMissing(database, list, rows);
  }
  if (log.length > 0) await restoreLog(database, log);
}
