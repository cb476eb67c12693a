import type { Endpoint } from '../../commands/providerService';

const LOOPBACK = /^(?:127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\]|(?:.+\.)?localhost)$/;
/** The private ranges, link-local addresses, and the shared range that VPNs such as Tailscale use. */
const PRIVATE_IPV4 =
  /^(?:10\.\d+|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
const PRIVATE_IPV6 = /^\[(?:f[cd][\da-f]{2}|fe[89ab][\da-f]):/;
const PRIVATE_NAME = /^[^.:]+$|\.(?:local|lan|home|internal|test|localdomain|home\.arpa|ts\.net)$/;

/** Judged from the address alone, since a page cannot look a name up. */
export function addressSpaceOf(url: string): 'loopback' | 'local' | 'public' {
  const host = new URL(url).hostname.replace(/\.$/, '');
  if (LOOPBACK.test(host)) return 'loopback';
  return [PRIVATE_IPV4, PRIVATE_IPV6, PRIVATE_NAME].some((pattern) => pattern.test(host)) ? 'local' : 'public';
}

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
