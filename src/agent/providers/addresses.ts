import type { Endpoint } from '../../commands/services/providerService';
import { spaceOfHost } from '../../core/network/addressSpace';

export const addressSpaceOf = (url: string): ReturnType<typeof spaceOfHost> => spaceOfHost(new URL(url).hostname);

/** The address under which the endpoint's paths are. Anthropic's own is usually given without its /v1. */
export const rootOf = ({ protocol, baseUrl }: Endpoint): string =>
  protocol === 'messages' ? `${baseUrl.replace(/\/v1$/, '')}/v1` : baseUrl;

/**
 * An https page may call plain http only on the local network, and must say so where the browser cannot tell from
 * the name. The browser then refuses a name that turns out to be public. Saying so for loopback makes the call fail.
 */
export const networkOptions = (url: string): RequestInit & { targetAddressSpace?: 'local' } => ({
  credentials: 'omit',
  referrerPolicy: 'no-referrer',
  ...(isMixedContent(url) && { targetAddressSpace: 'local' }),
});

export const isMixedContent = (url: string): boolean =>
  globalThis.location?.protocol === 'https:' && url.startsWith('http:') && addressSpaceOf(url) !== 'loopback';
