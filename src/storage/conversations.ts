import type { AssistantSettings, ConversationInfo } from '../commands/services/assistantService';
import type { Database } from './database';
import { allOf } from './keyRanges';

type Stored = ConversationInfo & {
  /** Its entries, so that a tab can tell when another has added some. */
  count: number;
};
interface Said {
  kind: string;
  text: string;
}

const EXCERPT_CHARACTERS = { before: 30, all: 120 };

/** Each entry is a record of its own, so that adding one costs the same however long the conversation is. */
export class ConversationStorage<Entry extends Said> {
  constructor(private readonly database: Database) {}

  /** The newest first. With a query, those whose title or messages have all its words. */
  async list(query = ''): Promise<(ConversationInfo & { excerpt?: string })[]> {
    const all = ((await this.database.getAll('conversations')) as Stored[]).toSorted((a, b) => b.savedMs - a.savedMs);
    const words = query.toLowerCase().match(/\S+/g);
    if (!words) return all;
    const found = [];
    for (const info of all) {
      const entries = (await this.database.getAll('entries', allOf(info.id))) as Entry[];
      const said = entries.flatMap(({ kind, text }) => (kind === 'user' || kind === 'assistant' ? text : [])).join(' ');
      const searched = `${said} ${info.title} ${info.folder}`.toLowerCase();
      if (!words.every((word) => searched.includes(word))) continue;
      const start = Math.max(0, searched.indexOf(words[0]) - EXCERPT_CHARACTERS.before);
      found.push({ ...info, excerpt: (start > 0 ? '…' : '') + said.slice(start, start + EXCERPT_CHARACTERS.all) });
    }
    return found;
  }

  async info(id: string): Promise<ConversationInfo | undefined> {
    return (await this.database.get('conversations', id)) as Stored | undefined;
  }

  async read(id: string): Promise<(ConversationInfo & { entries: Entry[] }) | undefined> {
    const transaction = this.database.transaction(['conversations', 'entries']);
    const [info, entries] = await Promise.all([
      transaction.objectStore('conversations').get(id),
      transaction.objectStore('entries').getAll(allOf(id)),
    ]);
    return info === undefined ? undefined : { ...(info as Stored), entries: entries as Entry[] };
  }

  /**
   * Adds the entries after the first `savedCount`, and the fields that have changed. If another tab has added entries
   * or deleted it meanwhile, this saves a copy instead, and resolves to what the copy is called.
   */
  async write(
    { entries, ...info }: ConversationInfo & { entries: Entry[] },
    changed: Partial<ConversationInfo>,
    savedCount: number,
  ): Promise<Pick<ConversationInfo, 'id' | 'title'> | undefined> {
    const transaction = this.database.transaction(['conversations', 'entries'], 'readwrite');
    const stored = (await transaction.objectStore('conversations').get(info.id)) as Stored | undefined;
    const hasNew = entries.length > savedCount;
    const copy =
      (stored?.count ?? 0) !== savedCount && (hasNew || !stored)
        ? { id: crypto.randomUUID(), title: `${info.title} (copy)` }
        : undefined;
    const isWhole = !stored || copy;
    const next = {
      ...(isWhole ? { ...info, ...copy } : { ...stored, ...changed }),
      ...((isWhole || hasNew) && { count: entries.length, savedMs: Date.now() }),
    };
    const from = isWhole ? 0 : savedCount;
    await Promise.all([
      transaction.objectStore('conversations').put(next, next.id),
      ...entries.slice(from).map((entry, i) => transaction.objectStore('entries').put(entry, [next.id, from + i])),
      transaction.done,
    ]);
    return copy;
  }

  async remove(id: string): Promise<void> {
    const transaction = this.database.transaction(['conversations', 'entries', 'requests'], 'readwrite');
    await Promise.all([
      transaction.objectStore('conversations').delete(id),
      transaction.objectStore('entries').delete(allOf(id)),
      transaction.objectStore('requests').delete(allOf(id)),
      transaction.done,
    ]);
  }

  async tabs(): Promise<{ ids: string[]; shown: string } | undefined> {
    return (await this.database.get('settings', 'conversationTabs')) as { ids: string[]; shown: string } | undefined;
  }

  async saveTabs(ids: string[], shown: string): Promise<void> {
    await this.database.put('settings', { ids, shown }, 'conversationTabs');
  }

  /** Read afresh and changed in one transaction, so that a rule that another tab removed does not come back. */
  async settings(edit?: (settings: AssistantSettings) => void): Promise<AssistantSettings> {
    const transaction = this.database.transaction('settings', 'readwrite');
    const stored = (await transaction.store.get('assistant')) as AssistantSettings | undefined;
    const settings = stored ?? { isOn: true, mode: 'ask', rules: [] };
    edit?.(settings);
    await Promise.all([edit && transaction.store.put(settings, 'assistant'), transaction.done]);
    return settings;
  }
}

const lockOf = (conversation: string): string => `conversation ${conversation}`;

export const conversationLocks = {
  hold: async (conversation: string, work: () => Promise<void>): Promise<void> =>
    navigator.locks.request(lockOf(conversation), { mode: 'shared' }, work),
  isHeld: (conversation: string): Promise<boolean> =>
    navigator.locks.request(lockOf(conversation), { ifAvailable: true }, (lock) => lock === null),
};
