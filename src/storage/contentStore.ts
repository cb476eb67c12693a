import type { ContentStore } from '../commands/services/analysisService';
import { LIMITS } from '../core/limits';
import type { Outputs } from '../core/results/contents';
import { messageOf } from '../core/text';
import type { Database } from './database';
import { allOf } from './keyRanges';

/** Projects share one store, so that a copy of a project has its results too. */
export class StoredContents implements ContentStore {
  /** The least recently used comes first. */
  private readonly held = new Map<string, { outputs: Outputs; bytes: number }>();

  constructor(
    private readonly database: Database,
    private readonly mostBytes: number = LIMITS.analysisMemoryBytes,
  ) {}

  async get(content: string): Promise<Outputs | undefined> {
    let outputs = this.held.get(content)?.outputs;
    if (!outputs) {
      const records = await this.database.getAll('results', allOf(content));
      if (records.length === 0) return undefined;
      outputs = (await import('./contentRecords')).outputsIn(records);
    }
    this.hold(content, outputs);
    return outputs;
  }

  hold(content: string, outputs: Outputs): void {
    const bytes = this.held.get(content)?.bytes ?? bytesIn(outputs);
    this.held.delete(content);
    let total = [...this.held.values()].reduce((sum, each) => sum + each.bytes, bytes);
    for (const [oldest, each] of this.held) {
      if (total <= this.mostBytes) break;
      this.held.delete(oldest);
      total -= each.bytes;
    }
    this.held.set(content, { outputs, bytes });
  }

  async save(content: string, outputs: Outputs): Promise<void> {
    if (await this.database.getKey('results', [content, 0])) return;
    const records = (await import('./contentRecords')).recordsOf(outputs);
    const { store, done } = this.database.transaction('results', 'readwrite');
    await Promise.all([...Array.from(records, (record, i) => store.put(record, [content, i])), done]).catch(
      (cause: unknown) => {
        throw new Error(`The browser could not store it. Free some space on the Captures page. ${messageOf(cause)}`, {
          cause,
        });
      },
    );
  }

  async sweep(wanted: () => Promise<string[]>): Promise<void> {
    const unwanted = new Set((await this.database.getAllKeys('results')).map(([content]) => content));
    for (const content of unwanted.size > 0 ? await wanted() : []) unwanted.delete(content);
    await Promise.all(Array.from(unwanted, (content) => this.database.delete('results', allOf(content))));
  }
}

function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value === 'string') return 2 * value.length;
  return Object.values(value ?? {}).reduce((sum: number, part) => sum + bytesIn(part), 0);
}
