import type { Profile } from '../commands/providerService';
import type { Database } from './database';
import { KeyStore } from './keyStore';

/** Endpoints and their keys. Each is a record of its own, so that two tabs do not undo each other's additions. */
export class ProfileStorage {
  private readonly keys: KeyStore;

  constructor(private readonly database: Database) {
    this.keys = new KeyStore(database);
  }

  async load(): Promise<{ profiles: Profile[]; defaultId: string | undefined }> {
    const [profiles, defaultId] = await Promise.all([
      this.database.getAll('profiles'),
      this.database.get('settings', 'profiles'),
    ]);
    return { profiles: profiles as Profile[], defaultId: defaultId as string | undefined };
  }

  async add(profile: Profile, apiKey: string | undefined): Promise<void> {
    if (apiKey !== undefined) await this.keys.save(profile.id, profile.baseUrl, apiKey);
    await this.database.put('profiles', profile, profile.id);
  }

  async remove(id: string): Promise<void> {
    await Promise.all([this.keys.remove(id), this.database.delete('profiles', id)]);
  }

  async setDefault(id: string): Promise<void> {
    await this.database.put('settings', id, 'profiles');
  }

  keyOf(profile: Profile): Promise<string> {
    return this.keys.load(profile.id, profile.baseUrl);
  }
}
