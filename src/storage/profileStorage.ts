import type { Profile, ProfileChange } from '../commands/services/providerService';
import type { Database } from './database';
import { KeyStore } from './keyStore';

type ProfileOfDatabase2 = Pick<Profile, 'id' | 'protocol' | 'baseUrl' | 'model' | 'isLocal' | 'hasKey'>;

/** Its form said what is sent, so adding it was the consent. */
const migrated = (old: ProfileOfDatabase2): Profile => ({
  ...old,
  name: new URL(old.baseUrl).host,
  isEnabled: true,
  consentMs: Date.now(),
  addedModels: [],
  hiddenModels: [],
});

const noteKey = (name: string): string => `models/${name}`;

/** Endpoints and their keys. Each is a record of its own, so that two tabs do not undo each other's additions. */
export class ProfileStorage {
  private readonly keys: KeyStore;

  constructor(private readonly database: Database) {
    this.keys = new KeyStore(database);
  }

  async load(): Promise<{ profiles: Profile[]; defaultId: string | undefined }> {
    const { store } = this.database.transaction('profiles', 'readwrite');
    const profiles: Profile[] = [];
    for (const stored of (await store.getAll()) as (Profile | ProfileOfDatabase2)[]) {
      const profile = 'name' in stored ? stored : migrated(stored);
      if (profile !== stored) await store.put(profile, profile.id);
      profiles.push(profile);
    }
    return { profiles, defaultId: (await this.database.get('settings', 'profiles')) as string | undefined };
  }

  async add(profile: Profile): Promise<void> {
    await this.database.put('profiles', profile, profile.id);
  }

  /** In one transaction, so that a tab with an old copy cannot bring back a consent or a profile. */
  async update(id: string, change: ProfileChange): Promise<void> {
    const { store, done } = this.database.transaction('profiles', 'readwrite');
    const stored = (await store.get(id)) as Profile | undefined;
    if (stored) await store.put({ ...stored, ...change }, id);
    await done;
  }

  async remove(id: string): Promise<void> {
    await Promise.all([
      this.keys.remove(id),
      this.database.delete('profiles', id),
      this.database.delete('settings', noteKey(id)),
    ]);
  }

  async setDefault(id: string): Promise<void> {
    await this.database.put('settings', id, 'profiles');
  }

  setKey({ id, baseUrl }: Profile, apiKey: string | undefined): Promise<void> {
    return apiKey === undefined ? this.keys.remove(id) : this.keys.save(id, baseUrl, apiKey);
  }

  keyOf(profile: Profile): Promise<string> {
    return this.keys.load(profile.id, profile.baseUrl);
  }

  recall(name: string): Promise<unknown> {
    return this.database.get('settings', noteKey(name));
  }

  async note(name: string, value: unknown): Promise<void> {
    await this.database.put('settings', value, noteKey(name));
  }
}
