import { addressSpaceOf } from '../../agent/providers/addresses';
import type { Preset } from '../../agent/providers/presets';
import type { Endpoint } from '../../commands/services/providerService';

/** What the setup has been told so far, in the form that the commands take. */
export interface SetupDraft extends Endpoint {
  apiKey: string;
  local: boolean;
}

/** Ollama and the like also run on other people's computers. The mark stands for consent, so only loopback gets it unasked. */
export const isLocalAt = (preset: Preset | undefined, baseUrl: string): boolean =>
  preset?.kind === 'local' && URL.canParse(baseUrl) && addressSpaceOf(baseUrl) === 'loopback';

export const draftFor = (preset: Preset | undefined, baseUrl = preset?.baseUrl ?? ''): SetupDraft => ({
  preset: preset?.id,
  protocol: preset?.protocols[0] ?? 'chat',
  baseUrl: baseUrl.includes('{') ? '' : baseUrl,
  apiKey: '',
  local: isLocalAt(preset, baseUrl),
});
