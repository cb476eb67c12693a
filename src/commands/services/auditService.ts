import type { AuditEntry, AuditEvent } from '../../core/audit/entry';

export interface AuditVerdict {
  isIntact: boolean;
  /** How many entries are sound, and the hash of the last of them. */
  entries: number;
  head: string;
  problem: string | undefined;
}

export interface AuditReader {
  last(): Promise<AuditEntry | undefined>;
  oldestFirst(): AsyncIterable<AuditEntry[]>;
  newestFirst(before: number, firstEntries: number): AsyncIterable<AuditEntry[]>;
  verify(known: string | undefined, onPage: (entries: number) => void): Promise<AuditVerdict>;
}

export interface AuditService {
  /** It never fails, and nothing waits for it. */
  record(event: AuditEvent): void;
  /** Resolves once all that has happened is stored. */
  read(): Promise<AuditReader>;
}
