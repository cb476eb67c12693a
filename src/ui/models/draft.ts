import type { Preset } from '../../agent/providers/presets';
import type { Endpoint } from '../../commands/providerService';

/** What the setup has been told so far, in the form that the commands take. */
export interface SetupDraft extends Endpoint {
  apiKey: string;
  local: boolean;
}

export const draftFor = (preset: Preset | undefined, baseUrl = preset?.baseUrl ?? ''): SetupDraft => ({
  preset: preset?.id,
  protocol: preset?.protocols[0] ?? 'chat',
  baseUrl: baseUrl.includes('{') ? '' : baseUrl,
  apiKey: '',
  local: preset?.kind === 'local',
});
