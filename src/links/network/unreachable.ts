// A browser tells a page that a connection failed, but never why. This works out what it can.
import { NETWORK_DENIED, NETWORK_PERMISSIONS, spaceOfHost } from '../../core/network/addressSpace';
import { LinkProblem } from './networkLink';

const KNOCK_MS = 1500;
const BRIDGE = 'which a page cannot open. Put websockify in front of it, and give its address.';
const BROKER = "which a page cannot open. Give the broker's WebSocket port, often 9001, 8083 or 8084.";
const PLAIN_PORTS: Record<string, string> = {
  22: 'Port 22 is SSH, which a page cannot open.',
  23: `Port 23 is Telnet's own, ${BRIDGE}`,
  502: `Port 502 is Modbus TCP's own, ${BRIDGE}`,
  5025: `Port 5025 is SCPI's own, ${BRIDGE}`,
  1883: `Port 1883 is MQTT's own, ${BROKER}`,
  8883: `Port 8883 is MQTT's own, ${BROKER}`,
};

const isSecure = ({ protocol }: URL): boolean => protocol === 'https:' || protocol === 'wss:';
const isMixed = (url: URL): boolean =>
  location.protocol === 'https:' && !isSecure(url) && spaceOfHost(url.hostname) !== 'loopback';

/** No cookies go along. An https page has to say that a plain address is on the local network. */
export const fetchOptions = (url: string): RequestInit => ({
  credentials: 'omit',
  referrerPolicy: 'no-referrer',
  cache: 'no-store',
  ...(isMixed(new URL(url)) && { targetAddressSpace: 'local' }),
});

/** `refusal` is the cause to name if a web server does answer there. */
export async function whyUnreachable(address: string, refusal: string, signal: AbortSignal): Promise<LinkProblem> {
  const url = new URL(address);
  const space = spaceOfHost(url.hostname);
  if (space !== 'loopback' && !navigator.onLine) return new LinkProblem('This computer is offline.');
  if (isMixed(url) && space === 'public')
    return new LinkProblem(
      `An https page may not open a ${url.protocol}// address outside your network (mixed content). Use its ${url.protocol.replace(':', 's:')}// address, or run Sonde from localhost.`,
      'refused',
    );
  if (space !== 'public' && (await isDenied(NETWORK_PERMISSIONS[space])))
    return new LinkProblem(NETWORK_DENIED, 'refused');
  const plainPort = PLAIN_PORTS[url.port];
  if (plainPort) return new LinkProblem(plainPort);
  if (await answers(url, signal)) return new LinkProblem(refusal);
  const causes = [
    `${url.host} refuses the connection, or cannot be found. Check the address and port, and that its server is running.`,
    isSecure(url) && 'It also needs a certificate that this browser trusts.',
    isMixed(url) &&
      'Some browsers never let an https page open a plain address (mixed content): run Sonde from localhost.',
  ];
  return new LinkProblem(causes.filter(Boolean).join(' '));
}

/** A browser that does not know the permission has no such rule. Nor does it apply to a page on loopback. */
async function isDenied(name: string): Promise<boolean> {
  if (spaceOfHost(location.hostname) === 'loopback') return false;
  const status = await navigator.permissions.query({ name: name as PermissionName }).catch(() => undefined);
  return status?.state === 'denied';
}

/** The request needs no CORS, and holds no token. */
function answers({ protocol, host, pathname }: URL, signal: AbortSignal): Promise<boolean> {
  const url = `${protocol.replace('ws', 'http')}//${host}${pathname}`;
  const patience = AbortSignal.any([signal, AbortSignal.timeout(KNOCK_MS)]);
  return fetch(url, { ...fetchOptions(url), method: 'HEAD', mode: 'no-cors', signal: patience }).then(
    () => true,
    () => false,
  );
}
