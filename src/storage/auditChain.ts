import type { AuditVerdict } from '../commands/services/auditService';
import type { AuditEntry, AuditEvent } from '../core/audit/entry';
import { hashedText } from '../core/audit/entry';
import { digestOf } from '../core/digest';
import { LIMITS } from '../core/limits';
import { maskedJson } from '../core/secrets/maskedJson';
import { masked } from '../core/secrets/masking';
import type { Database } from './database';

const PAGE_ENTRIES = 2000;
/** A secret that begins before the cut is masked whole. */
const MASKED_CHARACTERS = 20_000;

function fitForLog(content: unknown = ''): string {
  const safe =
    typeof content === 'string' ? masked(content.slice(0, MASKED_CHARACTERS).toWellFormed()) : maskedJson(content);
  return safe.length > LIMITS.auditCharacters ? `${safe.slice(0, LIMITS.auditCharacters).toWellFormed()}…` : safe;
}

/** The stored log. It can add entries and read them, and has no way to change or remove one. */
export class AuditChain {
  constructor(private readonly database: Database) {}

  async last(): Promise<AuditEntry | undefined> {
    return (await this.database.transaction('audit').store.openCursor(null, 'prev'))?.value as AuditEntry | undefined;
  }

  /** A transaction cannot wait for a hash. So if another tab takes a place first, the hashes are made again. */
  async append(events: (AuditEvent & { who: string; atMs: number })[]): Promise<void> {
    const contents = events.map(({ atMs, who, kind, what, detail }) => ({
      at: new Date(atMs).toISOString(),
      who,
      kind,
      what: fitForLog(what),
      detail: fitForLog(detail),
    }));
    for (;;) {
      const entries: AuditEntry[] = [];
      let { n, hash } = (await this.last()) ?? { n: 0, hash: '' };
      for (const content of contents) {
        const entry = { n: ++n, ...content, previous: hash };
        entries.push({ ...entry, hash: (hash = await digestOf(hashedText(entry))) });
      }
      const { store, done } = this.database.transaction('audit', 'readwrite');
      try {
        return void (await Promise.all([...entries.map((entry) => store.add(entry, entry.n)), done]));
      } catch (error) {
        if ((error as DOMException).name !== 'ConstraintError') throw error;
      }
    }
  }

  async *oldestFirst(): AsyncGenerator<AuditEntry[]> {
    for (let after = 0; ;) {
      const range = IDBKeyRange.lowerBound(after, true);
      const { store } = this.database.transaction('audit');
      const [page, keys] = await Promise.all([
        store.getAll(range, PAGE_ENTRIES),
        store.getAllKeys(range, PAGE_ENTRIES),
      ]);
      if (page.length === 0) return;
      yield page as AuditEntry[];
      after = keys.at(-1)!;
    }
  }

  /** The first page is small, since it is usually all that is shown. */
  async *newestFirst(before: number, firstEntries: number): AsyncGenerator<AuditEntry[]> {
    for (let end = before, size = firstEntries; end > 1; end -= size, size = PAGE_ENTRIES) {
      const page = await this.database.getAll('audit', IDBKeyRange.bound(end - size, end - 1));
      yield (page as AuditEntry[]).toReversed();
    }
  }

  /** `known` is a hash from earlier, which shows whether the chain has since been cut short or written anew. */
  async verify(known: string | undefined, onPage: (entries: number) => void): Promise<AuditVerdict> {
    let head = { n: 0, hash: '' };
    let hasKnown = known === undefined;
    const verdict = (problem?: string): AuditVerdict => ({
      isIntact: !problem,
      entries: head.n,
      head: head.hash,
      problem,
    });
    for await (const page of this.oldestFirst()) {
      const hashes = await Promise.all(page.map((entry) => digestOf(hashedText(entry))));
      for (const [i, entry] of page.entries()) {
        if (entry.hash !== hashes[i]) return verdict(`Entry ${head.n + 1} has been changed.`);
        if (entry.n !== head.n + 1) return verdict(`Entry ${head.n + 1} is missing.`);
        if (entry.previous !== head.hash) return verdict(`Entry ${head.n} has been replaced.`);
        hasKnown ||= entry.hash === known;
        head = entry;
      }
      onPage(head.n);
    }
    return verdict(hasKnown ? undefined : 'No entry has that hash. The log has been cut short or written anew.');
  }
}
