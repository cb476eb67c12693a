import type { Draft, Endpoint } from '../../commands/services/providerService';
import type { Preset } from './presets';
import { presetOf } from './presets';

/** The version that the installed SDK speaks. It has no temperature. */
export const ANTHROPIC_VERSION = '2026-10-21';

/** An endpoint with its key, and with what it leaves open filled in from its preset. */
export interface Connection extends Pick<Draft, 'protocol' | 'baseUrl' | 'apiKey' | 'isLocal'> {
  host: string;
  quirks: Partial<Preset>;
  keyHeader: NonNullable<Endpoint['keyHeader']>;
  apiVersion: string;
}

export function connectionTo(draft: Draft): Connection {
  const { protocol, baseUrl, apiKey, isLocal } = draft;
  const quirks: Partial<Preset> = presetOf(draft) ?? {};
  const usualHeader = (protocol === 'messages' && quirks.messagesKeyHeader) || quirks.keyHeader;
  return {
    protocol,
    baseUrl,
    apiKey,
    isLocal,
    quirks,
    host: new URL(baseUrl).host,
    keyHeader: draft.keyHeader ?? usualHeader ?? 'authorization',
    // Local servers need none of Anthropic's headers, and Ollama's CORS rules refuse them.
    apiVersion: draft.apiVersion ?? (quirks.kind === 'local' ? 'none' : ANTHROPIC_VERSION),
  };
}

export const withoutKey = (text: string, { apiKey }: Connection): string =>
  apiKey ? text.replaceAll(apiKey, '[key]') : text;
