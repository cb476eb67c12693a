export interface Profile {
  id: string;
  protocol: 'chat' | 'demo';
  baseUrl: string;
  model: string;
  /** The user says that the model runs on this computer, so device data does not leave it. */
  isLocal: boolean;
  hasKey: boolean;
}

export interface ProviderService {
  add(profile: Omit<Profile, 'id' | 'hasKey'>, apiKey: string | undefined): Promise<Profile>;
  list(): { profiles: Profile[]; defaultId: string };
  use(id: string): Promise<void>;
  remove(id: string): Promise<void>;
  listModels(baseUrl: string, apiKey: string | undefined): Promise<string[]>;
}
