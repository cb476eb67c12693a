import type { NewProfile, Profile, ProfileChange } from '../commands/services/providerService';
import { nameFor } from './providers/presets';
import type { ProfileStorage } from './providers/profileStorage';

/** Four characters give away too much of a short key. */
const keyFacts = (apiKey: string | undefined): Pick<Profile, 'hasKey' | 'keyEnd'> => ({
  hasKey: apiKey !== undefined,
  keyEnd: apiKey && apiKey.length >= 24 ? apiKey.slice(-4) : undefined,
});

/** Ollama on this computer passes these models on to its makers' servers. */
const localityOf = (model: string | undefined): ProfileChange =>
  /[:-]cloud$/.test(model ?? '') ? { isLocal: false } : {};

/** It becomes the default, and replaces one with the same address, protocol and model. */
export async function addProfile(
  storage: ProfileStorage,
  known: Profile[],
  { apiKey, hasConsent, name, ...settings }: NewProfile,
): Promise<Profile> {
  const profile: Profile = {
    ...settings,
    ...localityOf(settings.model),
    ...keyFacts(apiKey),
    id: crypto.randomUUID(),
    name: name ?? nameFor(settings),
    isEnabled: true,
    consentMs: hasConsent ? Date.now() : undefined,
    addedModels: [],
    hiddenModels: [],
  };
  const replaced = known.find((old) =>
    (['baseUrl', 'protocol', 'model'] as const).every((key) => old[key] === profile[key]),
  );
  await storage.setKey(profile, apiKey);
  await storage.add(profile);
  await storage.setDefault(profile.id);
  if (replaced) await storage.remove(replaced.id);
  return profile;
}

export const enableProfile = (storage: ProfileStorage, { id }: Profile, model: string | undefined): Promise<void> =>
  storage.update(id, { isEnabled: true, ...(model && { model }), ...localityOf(model) });

export const changeProfile = (storage: ProfileStorage, profile: Profile, change: ProfileChange): Promise<void> =>
  storage.update(profile.id, { ...change, ...localityOf(change.model ?? profile.model) });

export async function replaceKey(storage: ProfileStorage, profile: Profile, apiKey: string | undefined): Promise<void> {
  await storage.setKey(profile, apiKey);
  await changeProfile(storage, profile, keyFacts(apiKey));
}
