// The two links that only read: polling, and server-sent events. Both make GET requests and no others.
import { createParser } from 'eventsource-parser';
import { joinBytes } from '../../core/bytes';
import { NETWORK_LIMITS } from '../../core/network/limits';
import { linesOf, textIn } from '../../core/network/messages';
import { pause } from '../../core/pause';
import type { LinkOf } from '../../core/project/source';
import { bytesOf, textOf } from '../../core/text';
import { nowMs } from '../link';
import type { Session } from './networkLink';
import { LinkProblem, NetworkLink, NO_ANSWER } from './networkLink';
import { fetchOptions, whyUnreachable } from './unreachable';

const { messageBytes, patienceMs } = NETWORK_LIMITS;
const TOO_LONG = `The server sent more than ${messageBytes / 2 ** 20} MiB in one piece, which is more than a reading can be.`;
const EVENT_STREAM = 'text/event-stream';
const BINARY_TYPE = /octet-stream|cbor|msgpack|protobuf/;

const typeOf = ({ headers }: Response): string => headers.get('content-type')?.toLowerCase() ?? '';

function problemWith({ status, type }: Response): LinkProblem {
  if (type === 'opaqueredirect' || (status >= 300 && status < 400))
    return new LinkProblem('The server redirects to another address. Give that address itself.', 'refused');
  if (status === 401 || status === 403)
    return new LinkProblem(`The server refused the password or token, or needs one (HTTP ${status}).`, 'password');
  if (status === 404) return new LinkProblem('The server has nothing at that path (HTTP 404). Check the address.');
  if (status === 429) return new LinkProblem('The server is being asked too often (HTTP 429). Poll less often.');
  return new LinkProblem(`The server ${status >= 500 ? 'has a fault' : 'refused the request'} (HTTP ${status}).`);
}

async function get({ url, secret, signal }: Session, username?: string, headers = {}): Promise<Response> {
  const authorization = username
    ? `Basic ${btoa(String.fromCharCode(...bytesOf(`${username}:${secret ?? ''}`)))}`
    : secret && `Bearer ${secret}`;
  const cors = `It answers, but does not let this page read the answer (CORS). It must send Access-Control-Allow-Origin: ${location.origin}${authorization ? ', and answer OPTIONS with Access-Control-Allow-Headers: Authorization' : ''}.`;
  const response = await fetch(url, {
    ...fetchOptions(url),
    // A redirect leads to an address that nobody has allowed.
    redirect: 'manual',
    headers: { ...headers, ...(authorization && { authorization }) },
    signal,
  }).catch(async () => {
    throw await whyUnreachable(url, cors, signal);
  });
  if (!response.ok) throw problemWith(response);
  return response;
}

async function readEach({ body }: Response, take: (bytes: Uint8Array) => void): Promise<void> {
  const reader = body?.getReader();
  for (let part; (part = (await reader?.read())?.value);) take(part);
}

abstract class ReadingLink<Config extends LinkOf<'http' | 'sse'>> extends NetworkLink<Config> {
  async write(): Promise<void> {
    throw new Error('This link only reads.');
  }
}

export class PollingLink extends ReadingLink<LinkOf<'http'>> {
  protected async start({ everyMs, username }: LinkOf<'http'>, session: Session): Promise<void> {
    const { signal } = session;
    let askedMs = nowMs();
    await poll(session, username);
    const repeat = async (): Promise<void> => {
      for (;;) {
        await pause(askedMs + everyMs - nowMs(), signal);
        if (signal.aborted) return;
        // On its grid while it keeps up. A late poll is not made up for.
        askedMs = nowMs() - askedMs < 1.5 * everyMs ? askedMs + everyMs : nowMs();
        await poll(session, username);
      }
    };
    repeat().catch(session.fail);
  }
}

async function poll(session: Session, username: string | undefined): Promise<void> {
  const timer = setTimeout(() => session.fail(new LinkProblem(NO_ANSWER)), patienceMs);
  try {
    const response = await get(session, username);
    if (typeOf(response).includes(EVENT_STREAM))
      throw new LinkProblem('That address streams events. Choose Server-sent events as the link.', 'refused');
    const parts: Uint8Array[] = [];
    let length = 0;
    await readEach(response, (part) => {
      if ((length += part.length) > messageBytes) throw new LinkProblem(TOO_LONG, 'refused');
      parts.push(part);
    });
    const bytes = joinBytes(parts);
    const type = typeOf(response);
    const text = /^text\/|json/.test(type) ? textOf(bytes) : BINARY_TYPE.test(type) ? undefined : textIn(bytes);
    session.receive(text ? linesOf(text) : bytes);
  } finally {
    clearTimeout(timer);
  }
}

/** EventSource can send no token, tells no status, and hears only the events that it is given by name. */
export class EventsLink extends ReadingLink<LinkOf<'sse'>> {
  protected async start({ event: wanted, username }: LinkOf<'sse'>, session: Session): Promise<void> {
    const response = await get(session, username, { accept: EVENT_STREAM });
    if (!typeOf(response).includes(EVENT_STREAM))
      throw new LinkProblem('That address does not stream events. Choose HTTP polling as the link.', 'refused');
    const parser = createParser({
      maxBufferSize: messageBytes,
      onError({ type }) {
        if (type === 'max-buffer-size-exceeded') throw new LinkProblem(TOO_LONG, 'refused');
      },
      onEvent({ event = 'message', data }) {
        if (data.length > messageBytes) throw new LinkProblem(TOO_LONG, 'refused');
        if (event !== (wanted ?? event)) return;
        const lines = linesOf(data);
        // The name is all that tells one bare number, or one object, from another's.
        const isNamed = event !== 'message' && !wanted && lines.indexOf('\n') === lines.length - 1;
        session.receive(isNamed && /^[-+.\d{]/.test(lines) ? `${event}: ${lines}` : lines);
      },
    });
    const decoder = new TextDecoder();
    let isAfterCr = false;
    readEach(response, (bytes) => {
      const text = decoder.decode(bytes, { stream: true });
      // The parser would hold an event that ends with CR until the next one comes, and is slow on such lines.
      parser.feed(text.slice(isAfterCr && text[0] === '\n' ? 1 : 0).replace(/\r\n?/g, '\n'));
      if (text) isAfterCr = text.endsWith('\r');
    }).then(() => session.fail(new LinkProblem('The server ended the stream.')), session.fail);
  }
}
