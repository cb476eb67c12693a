import type { ContentStore } from '../commands/analysisService';
import { LIMITS } from '../core/limits';
import type { Outputs } from '../core/results/contents';
import type { Database } from './database';

/** Projects share one store, so that a copy of a project has its results too. */
export class StoredContents implements ContentStore {
  /** The least recently used comes first. */
  private readonly held = new Map<string, { outputs: Outputs; bytes: number }>();

  constructor(
    private readonly database: Database,
    private readonly mostBytes: number = LIMITS.analysisMemoryBytes,
  ) {}

  async get(content: string): Promise<Outputs | undefined> {
    const outputs = this.held.get(content)?.outputs ?? ((await this.database.get('results', content)) as Outputs);
    if (outputs) this.hold(content, outputs);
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
    if (await this.database.getKey('results', content)) return;
    await this.database.put('results', outputs, content).catch((cause: unknown) => {
      throw new Error('The browser could not store it. Free some space on the Captures page.', { cause });
    });
  }

  async sweep(wanted: () => Promise<string[]>): Promise<void> {
    const stored = await this.database.getAllKeys('results');
    const kept = new Set(stored.length > 0 ? await wanted() : []);
    await Promise.all(stored.filter((key) => !kept.has(key)).map((key) => this.database.delete('results', key)));
  }
}

function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value === 'string') return 2 * value.length;
  return Object.values(value ?? {}).reduce((sum: number, part) => sum + bytesIn(part), 0);
}
