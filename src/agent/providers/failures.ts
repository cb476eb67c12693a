import type { Connection } from './connection';
import { withoutKey } from './connection';
import { ProviderError } from './provider';

const MOST_QUOTED_CHARACTERS = 500;

/** A page is never told why: a dead port, CORS, a denied permission and mixed content all look the same. */
export class Unreachable extends Error {}

/** A server's error. One inside a stream has no status of its own, but may name one. */
export class Refusal extends Error {
  readonly status: number | undefined;

  constructor(
    status: number | undefined,
    readonly body: string,
    readonly headers?: Headers,
  ) {
    super(messageIn(body));
    this.status = status ?? (Number(/"code":"?([45]\d\d)\b/.exec(body)?.[1]) || undefined);
  }
}

/** Bodies are objects, arrays (Gemini), lists of faults (Mistral), errors within errors (OpenRouter), or not JSON. */
function messageIn(body: unknown): string {
  if (typeof body === 'string') {
    try {
      return messageIn(JSON.parse(body) as unknown) || body;
    } catch {
      return /^\s*</.test(body) ? (/<title>([^<]*)/i.exec(body)?.[1] ?? '') : body;
    }
  }
  if (Array.isArray(body)) return body.map(messageIn).join(' ');
  if (typeof body !== 'object' || body === null) return '';
  const { error, message, detail, msg, loc, metadata, raw } = body as Record<string, unknown>;
  const parts = [Array.isArray(loc) ? loc.join('.') : '', error, message, detail, msg, metadata, raw];
  return parts.map(messageIn).filter(Boolean).join(': ');
}

const OVERFLOW =
  /context[ _](?:size|length|window|limit)|prompt (?:is )?too long|input is too long|input token count|maximum prompt length|reduce the length|too many (?:input )?tokens|request[ _]too[ _]large|range of input length|token limit exceeded/i;
const QUOTA =
  /insufficient[ _](?:quota|balance|credits?|funds)|exceeded your current quota|credit balance|(?:spend(?:ing)?|usage) limit|out of credits|billing[_ ](?:error|hard)|arrearage|per[ -]?day/i;
const WRONG_KEY =
  /api[ _-]?key (?:is )?(?:not valid|invalid|expired)|(?:incorrect|invalid|valid)[ _](?:x-)?api[ _-]?key/i;
const NO_TOOLS =
  /not support (?:tool|function)|tool (?:use|calling).{0,20}not (?:supported|enabled)|support tool use|--enable-auto-tool-choice|--jinja/i;
const WINDOW_SIZES = [
  /"n_ctx": ?(\d+)/,
  /(?:maximum (?:context|prompt) length|context (?:size|length|window))(?: is| of)?(?: only)? \(?(\d[\d,]{2,})/i,
  /> (\d+) maximum/,
  /context limit: \d+ \+ \d+ > (\d+)/,
  /tokens allowed \(?(\d+)/,
  /\b(\d+) maximum context length/,
  /length should be \[1, (\d+)\]/,
  /while limit is (\d+)/,
];

function windowIn(body: string): number | undefined {
  const digits = WINDOW_SIZES.map((pattern) => pattern.exec(body)?.[1]).find(Boolean);
  return digits ? Number(digits.replaceAll(',', '')) : undefined;
}

/** A page can read the headers only if the server exposes them, so the text is tried too. */
function retryAfterMs({ headers, body }: Refusal): number | undefined {
  const header = headers?.get('retry-after') ?? '';
  const [, minutes = 0, amount, unit] =
    /(?:try again|retry) (?:in|after) (?:(\d+)m)?([\d.]+) ?(ms|s)/i.exec(body) ?? [];
  return [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    Number(minutes) * 60_000 + Number(amount) * (unit === 'ms' ? 1 : 1000),
  ].find((ms) => ms >= 0);
}

/** The refusal is not passed on as a cause, because servers quote the key in theirs. */
export function explainRefusal(refusal: Refusal, connection: Connection): ProviderError {
  const { status, body, message } = refusal;
  const { host, quirks, apiKey } = connection;
  const said = withoutKey(message, connection).trim().slice(0, MOST_QUOTED_CHARACTERS);
  const failure = (kind: ProviderError['kind'], cause: string, hints = {}): ProviderError =>
    new ProviderError(said && said !== '{}' ? `${cause} It said: ${said}` : cause, kind, hints);
  const lasting = (cause: string): ProviderError => failure('lasting', cause);
  const transient = (cause: string): ProviderError =>
    failure('transient', cause, { retryAfterMs: retryAfterMs(refusal) });

  if (status !== undefined && status < 400)
    return new ProviderError(
      `Could not reach ${host}: it redirects to another address, which Sonde never follows. Add the model with that address.`,
      'lasting',
    );
  // Gemini words its limits for a minute as a quota.
  if (status === 402 || (QUOTA.test(body) && !(/PerMinute/.test(body) && !/PerDay|limit: 0\b/.test(body))))
    return lasting(`The quota or credit at ${host} is used up. Check your plan there, or choose another model.`);
  if (/CORS requests are not allowed/i.test(message))
    return lasting(`${host} does not let this organisation call it from a browser. Use a gateway such as LiteLLM.`);
  if (status === 401 || WRONG_KEY.test(message) || /"authentication_error"/.test(body))
    return lasting(
      apiKey
        ? `${host} refused the key. Check it, or enter a new one in the model settings.`
        : `${host} needs a key. Enter one in the model settings.`,
    );
  if (status === 403)
    return lasting(`${host} refused the key, or does not offer this model to your account or region. Check both.`);
  // A rate limit may also advise shorter requests, but only one that is too large can never pass.
  const isTooLong = status === 429 ? /request too large/i.test(message) : OVERFLOW.test(message);
  if (status === 413 || isTooLong || /context_length_exceeded|exceed_context_size/.test(body)) {
    const fix = quirks.contextFix ?? 'Start a new one, or choose a model with a larger context.';
    return failure('overflow', `The conversation is too long for this model at ${host}. ${fix}`, {
      contextTokens: windowIn(body),
    });
  }
  if (NO_TOOLS.test(message))
    return lasting(`This model at ${host} cannot call tools, which the assistant needs. Choose one that can.`);
  if (status === 404 || status === 405)
    return lasting(
      `${host} does not know that model, address or protocol. Check the model's name. The address usually ends in /v1.`,
    );
  if (status === 429 || /rate_limit/.test(body)) return transient(`${host} is over its rate limit. Wait and retry.`);
  const isServerFault =
    status === undefined
      ? !/invalid_(?:request|prompt)/.test(body)
      : status === 408 || (status >= 500 && status !== 501);
  return isServerFault
    ? transient(`${host} is overloaded or has failed. Wait and retry.`)
    : lasting(`${host} refused the request. Check the model and its settings, or try another.`);
}
