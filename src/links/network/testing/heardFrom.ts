import { EventsLink, PollingLink } from '../httpLinks';
import './withResolvers';

/** Resolves to all that the link hands on, from one answer of this type that comes from memory. */
export async function heardFrom(type, reads) {
  const isEvents = type === 'text/event-stream';
  const link = isEvents ? new EventsLink() : new PollingLink();
  const [parts, lost, { fetch, location }] = [[], Promise.withResolvers(), globalThis];
  const listener = { data: (bytes) => parts.push(bytes), lost: (_atMs, notice) => lost.resolve(notice) };
  const answer = async () => new Response(ReadableStream.from(reads), { headers: { 'content-type': type } });
  Object.assign(globalThis, { fetch: answer, location: new URL('http://page.test') });
  try {
    const problem = await link.open({ url: 'http://device.test', everyMs: 1e6 }, listener);
    const { message } = problem ?? (isEvents ? await lost.promise : {});
    await link.close();
    // No connection breaks here, so that would be a slip taken for one.
    if (message === 'The connection broke.') throw new TypeError(message);
    return { bytes: Buffer.concat(parts), message };
  } finally {
    Object.assign(globalThis, { fetch, location });
  }
}
