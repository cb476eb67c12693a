const LOOPBACK = /^(?:127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\]|(?:.+\.)?localhost)$/;
/** The private ranges, link-local addresses, and the shared range that VPNs such as Tailscale use. */
const PRIVATE_IPV4 =
  /^(?:10\.\d+|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
const PRIVATE_IPV6 = /^\[(?:f[cd][\da-f]{2}|fe[89ab][\da-f]):/;
const PRIVATE_NAME = /^[^.:]+$|\.(?:local|lan|home|internal|test|localdomain|home\.arpa|ts\.net)$/;

export const NETWORK_PERMISSIONS = { loopback: 'loopback-network', local: 'local-network' };

export const NETWORK_DENIED =
  "The browser denies this site access to your local network and to apps on this device. Allow it in the site's settings, left of the address bar.";

/** Judged from the name alone, since a page cannot look one up. */
export function spaceOfHost(hostname: string): 'loopback' | 'local' | 'public' {
  const host = hostname.replace(/\.$/, '');
  if (LOOPBACK.test(host)) return 'loopback';
  return [PRIVATE_IPV4, PRIVATE_IPV6, PRIVATE_NAME].some((pattern) => pattern.test(host)) ? 'local' : 'public';
}
