import type { ModelInfo } from '../../commands/services/providerService';
import { pause } from '../../core/pause';
import type { ProfileStorage } from './profileStorage';

const PATIENCE_MS = 1000;
const RETRY_MS = 10 * 60_000;

interface Kept {
  url: string;
  fetchedMs: number;
  models: ModelInfo[];
}

export interface ListSource {
  name: string;
  url: string;
  freshMs: number;
  fetch: (before: ModelInfo[]) => Promise<ModelInfo[]>;
}

/** Lists of models, kept in storage and fetched again when they are old. */
export class KeptLists {
  private readonly attempts = new Map<string, { startedMs: number; wait: Promise<unknown> }>();

  constructor(private readonly storage: ProfileStorage) {}

  async kept(source: ListSource): Promise<ModelInfo[]> {
    return (await this.recall(source))?.models ?? [];
  }

  async refresh(source: ListSource): Promise<ModelInfo[]> {
    const models = await source.fetch(await this.kept(source));
    await this.storage.note(source.name, { url: source.url, fetchedMs: Date.now(), models } satisfies Kept);
    return models;
  }

  /** A slow or failed fetch leaves the old list in use, and is waited for only once. */
  async recent(source: ListSource): Promise<ModelInfo[]> {
    const kept = await this.recall(source);
    if (kept && Math.abs(Date.now() - kept.fetchedMs) < source.freshMs) return kept.models;
    const key = `${source.name} ${source.url}`;
    let attempt = this.attempts.get(key);
    if (!attempt || Date.now() - attempt.startedMs >= Math.min(RETRY_MS, source.freshMs)) {
      const patience = pause(PATIENCE_MS);
      attempt = { startedMs: Date.now(), wait: Promise.race([this.refresh(source).catch(() => undefined), patience]) };
      this.attempts.set(key, attempt);
    }
    await attempt.wait;
    return this.kept(source);
  }

  private async recall({ name, url }: ListSource): Promise<Kept | undefined> {
    const kept = (await this.storage.recall(name)) as Kept | undefined;
    return kept?.url === url ? kept : undefined;
  }
}
