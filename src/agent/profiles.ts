import { createStore } from 'zustand/vanilla';
import type { Profile, ProviderService } from '../commands/providerService';
import { unknownName } from '../core/text';
import { demoProvider } from './providers/demo';
import type { Provider } from './providers/provider';

export interface ProfileList {
  profiles: Profile[];
  defaultId: string;
}

export interface ProfileStorage {
  load(): Promise<{ profiles: Profile[]; defaultId: string | undefined }>;
  add(profile: Profile, apiKey: string | undefined): Promise<void>;
  remove(id: string): Promise<void>;
  setDefault(id: string): Promise<void>;
  /** A key is sealed together with its profile's address, and opens for no other. */
  keyOf(profile: Profile): Promise<string>;
}

export const DEMO_PROFILE: Profile = {
  id: 'demo',
  protocol: 'demo',
  baseUrl: '',
  model: 'Scripted demo',
  isLocal: true,
  hasKey: false,
};

/** The endpoints that the user has set up. Keys pass through here, and are in no state that anything else can read. */
export class Profiles implements ProviderService {
  readonly store = createStore<ProfileList>(() => ({ profiles: [], defaultId: DEMO_PROFILE.id }));

  constructor(private readonly storage: ProfileStorage) {}

  get current(): Profile {
    const { profiles, defaultId } = this.list();
    return profiles.find(({ id }) => id === defaultId) ?? DEMO_PROFILE;
  }

  list(): ProfileList {
    return this.store.getState();
  }

  async load(): Promise<void> {
    const { profiles, defaultId } = await this.storage.load();
    // The next message must not go to another provider just because the default one was removed.
    this.store.setState({ profiles, defaultId: profiles.find(({ id }) => id === defaultId)?.id ?? DEMO_PROFILE.id });
  }

  async add(settings: Omit<Profile, 'id' | 'hasKey'>, apiKey: string | undefined): Promise<Profile> {
    const profile = { ...settings, id: crypto.randomUUID(), hasKey: apiKey !== undefined };
    const replaced = this.list().profiles.find(
      ({ baseUrl, model }) => baseUrl === profile.baseUrl && model === profile.model,
    );
    await this.storage.add(profile, apiKey);
    await this.storage.setDefault(profile.id);
    if (replaced) await this.storage.remove(replaced.id);
    await this.load();
    return profile;
  }

  async use(id: string): Promise<void> {
    await this.storage.setDefault(id === DEMO_PROFILE.id ? id : this.find(id).id);
    await this.load();
  }

  async remove(id: string): Promise<void> {
    await this.storage.remove(this.find(id).id);
    await this.load();
  }

  async listModels(baseUrl: string, apiKey: string | undefined): Promise<string[]> {
    return (await import('./providers/chat')).listModels(baseUrl, apiKey);
  }

  async providerFor(profile: Profile): Promise<Provider> {
    if (profile.protocol === 'demo') return demoProvider;
    const { chatProvider } = await import('./providers/chat');
    return chatProvider(profile, profile.hasKey ? await this.storage.keyOf(profile) : undefined);
  }

  private find(id: string): Profile {
    const { profiles } = this.list();
    const profile = profiles.find((candidate) => candidate.id === id);
    if (!profile)
      throw unknownName(
        'provider',
        id,
        profiles.map((known) => known.id),
      );
    return profile;
  }
}
