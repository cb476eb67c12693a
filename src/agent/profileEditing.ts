import type { NewProfile, Profile, ProfileChange } from '../commands/providerService';
import type { ProfileStorage } from './providers/profileStorage';
import { nameFor } from './providers/presets';

/** Four characters give away too much of a short key. */
export const keyFacts = (apiKey: string | undefined): Pick<Profile, 'hasKey' | 'keyEnd'> => ({
  hasKey: apiKey !== undefined,
  keyEnd: apiKey && apiKey.length >= 24 ? apiKey.slice(-4) : undefined,
});

/** Ollama on this computer passes these models on to its makers' servers. */
export const localityOf = (model: string | undefined): ProfileChange =>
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
