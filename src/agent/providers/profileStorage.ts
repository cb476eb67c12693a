import type { Profile, ProfileChange } from '../../commands/services/providerService';

export interface ProfileStorage {
  load(): Promise<{ profiles: Profile[]; defaultId: string | undefined }>;
  add(profile: Profile): Promise<void>;
  update(id: string, change: ProfileChange): Promise<void>;
  /** Its key and its note go too. */
  remove(id: string): Promise<void>;
  setDefault(id: string): Promise<void>;
  /** A key is sealed together with its profile's address, and opens for no other. */
  setKey(profile: Profile, apiKey: string | undefined): Promise<void>;
  keyOf(profile: Profile): Promise<string>;
  /** Notes hold the options, the price list, and under a profile's id its list of models. */
  note(name: string, value: unknown): Promise<void>;
  recall(name: string): Promise<unknown>;
}
