import type { StoreApi } from 'zustand/vanilla';
import type { AuditReader, AuditService } from '../commands/services/auditService';
import type { AuditEvent } from '../core/audit/entry';
import type { JournalApi } from '../core/audit/journal';
import { LIMITS } from '../core/limits';
import type { History } from '../core/project/history';
import type { Warn } from '../core/storageFailure';
import { saveFailure } from '../core/storageFailure';
import { countOf } from '../core/text';
import { Turns } from '../core/turns';
import type { AuditChain } from '../storage/auditChain';
import type { Database } from '../storage/database';

/** Gathers events from the page and the engine, and stores them in batches. */
export class AuditSession implements AuditService {
  private waiting: (AuditEvent & { who: string; atMs: number })[] = [];
  private lost = 0;
  private isListening = false;
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly journal: JournalApi,
    history: StoreApi<History>,
    /** Who is at the keyboard. */
    private readonly person: () => string,
    private readonly warn: Warn,
  ) {
    // The engine is not started for a project that has no sources.
    const follow = ({ project }: History): void => {
      if (this.isListening || Object.keys(project.sources).length === 0) return;
      this.isListening = true;
      void journal.listen((event) => this.record(event));
    };
    follow(history.getState());
    history.subscribe(follow);
  }

  record(event: AuditEvent): void {
    if (this.waiting.length >= LIMITS.auditBacklog) this.lost++;
    else this.waiting.push({ atMs: Date.now(), ...event, who: event.who ?? this.person() });
    void this.store();
  }

  async read(): Promise<AuditReader> {
    if (this.isListening) await this.journal.flush();
    await this.store();
    return this.chain();
  }

  private async chain(): Promise<AuditChain> {
    return new (await import('../storage/auditChain')).AuditChain(this.database);
  }

  /** What cannot be stored waits for the next try. */
  private readonly store = (): Promise<void> =>
    this.turns.take(async () => {
      const { lost } = this;
      const batch = [...this.waiting];
      if (batch.length === 0) return;
      const loss = { kind: 'log', who: 'Sonde', what: `${countOf(lost, 'event')} could not be stored` } as const;
      try {
        await (await this.chain()).append(lost > 0 ? [...batch, { ...loss, atMs: Date.now() }] : batch);
        this.waiting = this.waiting.slice(batch.length);
        this.lost -= lost;
      } catch (error) {
        this.warn(saveFailure('The audit log', error), this.store);
      }
    });
}
