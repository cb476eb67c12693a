import { addressSpaceOf, isMixedContent, networkOptions, rootOf } from './addresses';
import type { Connection } from './connection';
import { ProviderError } from './provider';

const KNOCK_TIMEOUT_MS = 3000;
const PERMISSIONS = { loopback: 'loopback-network', local: 'local-network' };

export const NETWORK_DENIED =
  "The browser denies this site access to your local network and to apps on this device. Allow it in the site's settings, left of the address bar.";

/** A browser that does not know the permission has no such rule. Nor does it apply to a page on loopback. */
export async function isNetworkDenied(baseUrl: string): Promise<boolean> {
  const space = isMixedContent(baseUrl) ? 'local' : addressSpaceOf(baseUrl);
  if (space === 'public' || !globalThis.location || addressSpaceOf(location.href) === 'loopback') return false;
  const name = PERMISSIONS[space] as PermissionName;
  const status = await navigator.permissions.query({ name }).catch(() => undefined);
  return status?.state === 'denied';
}

/** Whether anything answers. The request needs no CORS, and holds neither a key nor data. */
export function knock(connection: Connection): Promise<boolean> {
  const url = `${rootOf(connection)}/models`;
  return fetch(url, { ...networkOptions(url), mode: 'no-cors', signal: AbortSignal.timeout(KNOCK_TIMEOUT_MS) }).then(
    () => true,
    () => false,
  );
}

async function causeOf(
  { baseUrl, quirks, protocol, apiVersion }: Connection,
  isUp: boolean | undefined,
): Promise<string> {
  const space = addressSpaceOf(baseUrl);
  const origin = globalThis.location?.origin ?? "this page's origin";
  const corsFix =
    quirks.corsFix?.replace('{origin}', origin) ?? `It must allow ${origin} (for Ollama, in OLLAMA_ORIGINS).`;
  const headerFix =
    protocol === 'messages' && apiVersion !== 'none' && !quirks.isAnthropic
      ? ' If it refuses Anthropic\'s headers, set its API version to "none".'
      : '';
  const cors =
    quirks.kind === 'cloud'
      ? `${quirks.hidesWrongKey ? 'It answers a wrong key this way, so check the key first.' : 'Check the key and the address.'} Otherwise it refuses calls from a browser (CORS), or something on your network blocks it.`
      : `It may not let this page call it (CORS). ${corsFix}${headerFix}`;

  if (isUp)
    return `It is running, but the browser may not read its answer. ${cors.replace('may not let', 'does not let')}`;
  if (space !== 'loopback' && globalThis.navigator && !navigator.onLine)
    return 'This computer is offline. Connect it, or use a model that runs on it.';
  if (isMixedContent(baseUrl) && space === 'public')
    return 'An https page may not call a plain http address outside your network (mixed content). Use its https address.';
  if (await isNetworkDenied(baseUrl)) return NETWORK_DENIED;
  if (quirks.kind === 'cloud')
    return `Check your connection. ${isUp === false ? 'Nothing answers at that address.' : cors}`;
  const mixed = isMixedContent(baseUrl)
    ? ' Some browsers never let an https page call plain http (mixed content).'
    : '';
  return `${isUp === false ? 'Nothing answers there. ' : ''}Check that it is running and that the address is right.${mixed}${isUp === false ? '' : ` ${cors}`}`;
}

/** `isUp` is the result of a knock, if there was one. */
export async function explainUnreachable(
  connection: Connection,
  kind: ProviderError['kind'],
  isUp?: boolean,
): Promise<ProviderError> {
  return new ProviderError(`Could not reach ${connection.host}. ${await causeOf(connection, isUp)}`, kind);
}
