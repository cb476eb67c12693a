// The provider's own web search. It runs within a request, so no card can come before it.
import type { Profile } from '../../commands/services/providerService';
import { presetOf } from './presets';

/** Responses and Messages define a tool for it. Chat Completions has one only at some providers. */
export function hasHostedSearch(profile: Profile): boolean {
  if (profile.protocol === 'demo' || profile.isLocal) return false;
  const preset = presetOf(profile);
  return profile.protocol === 'chat' ? preset?.chatSearchTool !== undefined : preset?.kind !== 'local';
}
