import type { IDBPTransaction } from 'idb';

/** Up to version 2 a conversation was one record in `contents`. */
export async function splitConversations(
  transaction: IDBPTransaction<unknown, string[], 'versionchange'>,
): Promise<void> {
  const [infos, contents, entries, settings] = ['conversations', 'contents', 'entries', 'settings'].map((name) =>
    transaction.objectStore(name),
  );
  for (const id of await infos!.getAllKeys()) {
    const whole = (await contents!.get(id)) as { entries?: unknown[]; consent: string[] } | undefined;
    if (!whole?.entries) continue;
    const { title, savedMs } = (await infos!.get(id)) as { title: string; savedMs: number };
    const filing = { sources: [], folder: '', isPinned: false, isArchived: false, attachments: [] };
    const permissions = { consent: whole.consent, rules: [], isFull: false };
    await Promise.all([
      infos!.put({ id, title, savedMs, count: whole.entries.length, ...filing, ...permissions }, id),
      ...whole.entries.map((entry, i) => entries!.put(entry, [id, i])),
      contents!.delete(id),
    ]);
  }
  const shown: unknown = await settings!.get('conversations');
  if (shown) await settings!.put({ ids: [shown], shown }, 'conversationTabs');
}
