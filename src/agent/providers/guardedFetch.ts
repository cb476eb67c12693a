import { networkOptions } from './addresses';
import type { Connection } from './connection';
import { withoutKey } from './connection';
import { Refusal, Unreachable } from './failures';
import type { SentRequest } from './provider';

/** Several providers' CORS rules refuse the SDKs' own headers. */
const ALLOWED_HEADERS = ['accept', 'content-type', 'anthropic-beta'];
/** A shorter key may be an ordinary word, such as "ollama". */
const SHORTEST_SECRET = 16;

/**
 * A fetch that goes only to addresses under `scope`, and is the only place where a key is added.
 * It rejects with Unreachable if nothing answers, and with a Refusal unless the answer is a success.
 */
export function guardedFetch(
  connection: Connection,
  scope: string,
  onSent?: (sent: SentRequest) => void,
): typeof fetch {
  const { apiKey = '', keyHeader, protocol, apiVersion } = connection;
  return async (input, init) => {
    const { href: url } = new URL(input instanceof Request ? input.url : input);
    if (!url.startsWith(`${scope}/`)) throw new Error(`${url} is outside ${scope}.`);
    const headers = Object.fromEntries(
      [...new Headers(init?.headers)].filter(([name]) => ALLOWED_HEADERS.includes(name)),
    );
    if (protocol === 'messages' && apiVersion !== 'none')
      Object.assign(headers, { 'anthropic-version': apiVersion, 'anthropic-dangerous-direct-browser-access': 'true' });
    else delete headers['anthropic-beta'];
    const written = init?.body as string | undefined;
    const body = written && apiKey.length >= SHORTEST_SECRET ? withoutKey(written, connection) : written;
    onSent?.({ url, headers: { ...headers }, body: body ?? '' });
    if (apiKey) headers[keyHeader] = keyHeader === 'authorization' ? `Bearer ${apiKey}` : apiKey;

    // A redirect would take the conversation to an address that the user never set.
    const options = { ...init, ...networkOptions(url), headers, body: body ?? null, redirect: 'manual' as const };
    const response = await fetch(url, options).catch(() => Promise.reject(new Unreachable()));
    if (response.ok) return response;
    // A page sees a redirect as status 0.
    throw new Refusal(response.status || 302, await response.text().catch(() => ''), response.headers);
  };
}
