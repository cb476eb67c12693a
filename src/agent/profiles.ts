import { createStore } from 'zustand/vanilla';
import type {
  Draft,
  FoundServer,
  ModelFacts,
  ModelInfo,
  NewProfile,
  Profile,
  ProfileChange,
  ProviderOptions,
  ProviderService,
  TestReport,
} from '../commands/services/providerService';
import { FREE } from '../commands/services/providerService';
import { unknownName } from '../core/text';
import type { ProfileStorage } from './providers/profileStorage';
import type { Provider } from './providers/provider';
import type { Servers } from './providers/servers';

export interface ProfileList {
  profiles: Profile[];
  defaultId: string;
}

export const DEMO_PROFILE: Profile = {
  id: 'demo',
  name: 'Scripted demo',
  protocol: 'demo',
  baseUrl: '',
  model: 'Scripted demo',
  isLocal: true,
  isEnabled: true,
  hasKey: false,
  addedModels: [],
  hiddenModels: [],
};

const editing = (): Promise<typeof import('./profileEditing')> => import('./profileEditing');

/** The endpoints that the user has set up. Keys pass through here, and are in no state that anything else can read. */
export class Profiles implements ProviderService {
  readonly store = createStore<ProfileList>(() => ({ profiles: [], defaultId: DEMO_PROFILE.id }));
  private loadedServers: Servers | undefined;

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
    this.show(profiles, defaultId);
  }

  /** Takes in what other tabs have changed or withdrawn, but not their choice of model. */
  async refresh(): Promise<void> {
    const { profiles } = await this.storage.load();
    this.show(profiles, this.list().defaultId);
  }

  private show(profiles: Profile[], defaultId: string | undefined): void {
    // The next message must not go to another provider just because the default one was removed or turned off.
    this.store.setState({
      profiles: profiles.toSorted((a, b) => a.name.localeCompare(b.name)),
      defaultId: profiles.find(({ id, isEnabled }) => id === defaultId && isEnabled)?.id ?? DEMO_PROFILE.id,
    });
  }

  async add(given: NewProfile): Promise<Profile> {
    const profile = await (await editing()).addProfile(this.storage, this.list().profiles, given);
    await this.load();
    return profile;
  }

  async use(id: string, model?: string): Promise<void> {
    if (id !== DEMO_PROFILE.id) await (await editing()).enableProfile(this.storage, this.find(id), model);
    await this.storage.setDefault(id);
    await this.load();
  }

  async update(id: string, change: ProfileChange): Promise<void> {
    await (await editing()).changeProfile(this.storage, this.find(id), change);
    await this.load();
  }

  async setKey(id: string, apiKey: string | undefined): Promise<void> {
    await (await editing()).replaceKey(this.storage, this.find(id), apiKey);
    await this.load();
  }

  setConsent(id: string, given: boolean): Promise<void> {
    return this.update(id, { consentMs: given ? Date.now() : undefined });
  }

  async remove(id: string): Promise<void> {
    await this.storage.remove(this.find(id).id);
    await this.load();
  }

  async setOptions(options: ProviderOptions): Promise<void> {
    await (await this.servers()).setOptions(options);
  }

  async listModels(source: string | Draft): Promise<ModelInfo[]> {
    const servers = await this.servers();
    return typeof source === 'string' ? servers.refresh(this.find(source)) : servers.preview(source);
  }

  async knownModels(id: string): Promise<ModelInfo[]> {
    return (await this.servers()).knownModels(this.find(id));
  }

  async test(source: string | (Draft & { model: string })): Promise<TestReport> {
    const servers = await this.servers();
    return typeof source === 'string' ? servers.test(this.find(source)) : servers.tryOut(source);
  }

  async scan(): Promise<FoundServer[]> {
    return (await this.servers()).scan();
  }

  async providerFor(profile: Profile): Promise<Provider> {
    return profile.protocol === 'demo'
      ? (await import('./providers/demo')).demoProvider
      : (await this.servers()).providerFor(profile);
  }

  /** Never rejects, and waits only a moment for lists that have to be fetched. */
  async factsOf(profile: Profile): Promise<ModelFacts> {
    const unaided = { contextTokens: profile.contextTokens, price: profile.isLocal ? FREE : undefined };
    if (profile.protocol === 'demo') return unaided;
    return this.servers()
      .then((servers) => servers.factsOf(profile))
      .catch(() => unaided);
  }

  private async servers(): Promise<Servers> {
    const module = await import('./providers/servers');
    return (this.loadedServers ??= new module.Servers(this.storage, () => this.list().profiles));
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
