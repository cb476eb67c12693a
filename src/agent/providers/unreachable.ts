import { NETWORK_DENIED, NETWORK_PERMISSIONS } from '../../core/network/addressSpace';
import { addressSpaceOf, isMixedContent, networkOptions, rootOf } from './addresses';
import type { Connection } from './connection';
import { ProviderError } from './provider';

const KNOCK_TIMEOUT_MS = 3000;

/** A browser that does not know the permission has no such rule. Nor does it apply to a page on loopback. */
export async function isNetworkDenied(baseUrl: string): Promise<boolean> {
  const space = isMixedContent(baseUrl) ? 'local' : addressSpaceOf(baseUrl);
  if (space === 'public' || !globalThis.location || addressSpaceOf(location.href) === 'loopback') return false;
  const name = NETWORK_PERMISSIONS[space] as PermissionName;
  const status = await navigator.permissions.query({ name }).catch(() => undefined);
  return status?.state === 'denied';
}

/** Whether anything answers. The request needs no CORS, and holds neither a key nor data. */
export function answersAt(url: string, method = 'GET'): Promise<boolean> {
  return fetch(url, {
    ...networkOptions(url),
    method,
    mode: 'no-cors',
    signal: AbortSignal.timeout(KNOCK_TIMEOUT_MS),
  }).then(
    () => true,
    () => false,
  );
}

export const knock = (connection: Connection): Promise<boolean> => answersAt(`${rootOf(connection)}/models`);

/** What keeps this browser from an address, whatever listens there. */
export async function obstacleTo(url: string, ifOffline = 'Connect it.'): Promise<string | undefined> {
  const space = addressSpaceOf(url);
  if (space !== 'loopback' && globalThis.navigator && !navigator.onLine)
    return `This computer is offline. ${ifOffline}`;
  if (isMixedContent(url) && space === 'public')
    return "An https page may not call a plain http address outside your network (mixed content). Use its https address or, if it is on your network, allow local network access in the site's settings.";
  return (await isNetworkDenied(url)) ? NETWORK_DENIED : undefined;
}

function corsFix({ quirks, protocol, apiVersion }: Connection): string {
  if (quirks.hidesWrongKey) return 'It answers a wrong key this way, so check the key first.';
  if (quirks.kind === 'cloud') return 'Check the key and the address, or use a gateway such as LiteLLM.';
  const fix = quirks.corsFix ?? 'It must allow {origin} (for Ollama, in OLLAMA_ORIGINS).';
  const sendsVersion = protocol === 'messages' && apiVersion !== 'none';
  const headerFix = sendsVersion ? ' If it refuses Anthropic\'s headers, set its API version to "none".' : '';
  return fix.replace('{origin}', globalThis.location?.origin ?? "this page's origin") + headerFix;
}

/** `isUp` is the result of a knock, if there was one. */
export async function causeOf(connection: Connection, isUp: boolean | undefined): Promise<string> {
  const { baseUrl, quirks } = connection;
  if (isUp) return `It answers, but does not let this page read the answer (CORS). ${corsFix(connection)}`;
  const obstacle = await obstacleTo(baseUrl, 'Connect it, or use a model that runs on it.');
  if (obstacle) return obstacle;
  return [
    isUp === false && 'Nothing answers there.',
    quirks.kind === 'cloud' ? 'Check your connection.' : 'Check that it is running and that the address is right.',
    isMixedContent(baseUrl) && 'Some browsers never let an https page call plain http (mixed content).',
    isUp === undefined && `Or it does not let this page read its answer (CORS). ${corsFix(connection)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export async function explainUnreachable(
  connection: Connection,
  kind: ProviderError['kind'],
  isUp?: boolean,
): Promise<ProviderError> {
  return new ProviderError(`Could not reach ${connection.host}. ${await causeOf(connection, isUp)}`, kind);
}
