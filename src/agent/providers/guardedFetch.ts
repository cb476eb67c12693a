/** Several providers' CORS rules refuse the SDK's own headers. */
const ALLOWED_HEADERS = ['accept', 'content-type'];

/** A fetch that goes only to one profile's address, and is the only place where its key is added. */
export function guardedFetch(baseUrl: string, apiKey: string | undefined): typeof fetch {
  return (input, init) => {
    const { href } = new URL(input instanceof Request ? input.url : input);
    if (!href.startsWith(`${baseUrl}/`)) return Promise.reject(new Error(`${href} is outside ${baseUrl}.`));
    const headers = new Headers([...new Headers(init?.headers)].filter(([name]) => ALLOWED_HEADERS.includes(name)));
    if (apiKey) headers.set('authorization', `Bearer ${apiKey}`);
    // A redirect would take the conversation to an address that the user never set.
    return fetch(href, { ...init, headers, redirect: 'error', credentials: 'omit', referrerPolicy: 'no-referrer' });
  };
}
