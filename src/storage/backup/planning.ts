import type { IDBPDatabase } from 'idb';
import type { BackupReport } from '../../commands/services/backupService';
import type { AuditEntry } from '../../core/audit/entry';
import type { Contents } from './checking';
import { STORE_RULES } from './stores';

export type Listed = { id: string; title: string; savedMs: number; isPartial?: true };

export interface Plan {
  report: BackupReport;
  /** For each list, the id that each record to be restored will have here, by its id in the file. */
  ids: Record<string, Map<unknown, string>>;
  takesLog: boolean;
}

const NOTES: Record<string, string> = {
  projects: 'Senders come back disarmed. Controls, macros and addresses ask again before their first use.',
  conversations: 'Conversations come back without their consents, their allow rules or Full mode.',
  profiles: 'Models come back turned off. Enter each key again.',
  toolServers: 'Tool servers and their tools come back turned off. Enter each token again.',
};
const OWN_LOG = 'This browser has an audit log of its own, so the one in the backup is not restored.';
const MOST_OWN_ENTRIES = 100;

/** Dropping and restoring a backup are logged, so a log with nothing but that counts as empty. Resolves to nothing for any other. */
export async function entriesOfEmptyLog(log: {
  getAll(range: undefined, count: number): Promise<AuditEntry[]>;
}): Promise<AuditEntry[] | undefined> {
  const entries = await log.getAll(undefined, MOST_OWN_ENTRIES);
  const isEmpty = entries.every(({ kind, what }) => kind === 'command' && /^(?:backup\.|file\.open)/.test(what));
  return isEmpty && entries.length < MOST_OWN_ENTRIES ? entries : undefined;
}

/** The id is the same each time, so that restoring twice makes one copy. */
async function idFor(database: IDBPDatabase, store: string, { id, savedMs }: Listed): Promise<string | undefined> {
  const here = (await database.get(store, id)) as Listed | undefined;
  if (!here || here.isPartial) return id;
  if (store === 'captures' || here.savedMs === savedMs) return undefined;
  const copy = `${id}-${savedMs}`;
  return (await database.getKey(store, copy)) ? undefined : copy;
}

/** Decides what is restored. Nothing that is here is replaced. */
export async function planFor({ createdMs, captureBytes, rows }: Contents, database: IDBPDatabase): Promise<Plan> {
  const takesLog = (await entriesOfEmptyLog(database.transaction('audit').store)) !== undefined;
  const report: BackupReport = { createdMs, captureBytes, items: [], notes: [] };
  const ids: Plan['ids'] = { projects: new Map(), conversations: new Map(), captures: new Map() };
  for (const [store, { label }] of Object.entries(STORE_RULES)) {
    const all = rows.get(store);
    if (!all) continue;
    const item = { label: label!, added: 0, copied: 0, kept: 0 };
    if (store === 'audit') item[takesLog ? 'added' : 'kept'] = all.length;
    else {
      for (const [key, value] of all) {
        const isNew = async (): Promise<boolean> => (await database.getKey(store, key)) === undefined;
        const id = ids[store] ? await idFor(database, store, value as Listed) : (await isNew()) ? key : undefined;
        item[id === undefined ? 'kept' : id === key ? 'added' : 'copied']++;
        if (id !== undefined) ids[store]?.set(key, id as string);
      }
    }
    report.items.push(item);
    if (NOTES[store] && item.kept < all.length) report.notes.push(NOTES[store]);
    if (store === 'audit' && !takesLog) report.notes.push(OWN_LOG);
  }
  return { report, ids, takesLog };
}
