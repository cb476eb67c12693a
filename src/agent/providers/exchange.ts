import { isTooDeep } from '../../core/json';
import { messageOf } from '../../core/text';
import { rootOf } from './addresses';
import type { Connection } from './connection';
import { withoutKey } from './connection';
import { Refusal, Unreachable } from './failures';
import { guardedFetch } from './guardedFetch';
import type { Completion, ModelRequest } from './provider';
import { ProviderError } from './provider';
import type { ReplyBuilder } from './replyBuilder';
import type { StreamReader, Wire } from './wire';

/** A model may think without a sign for minutes, and one on a CPU may need longer still to read the request. */
const STALL_MINUTES = { hosted: 5, local: 10 };

/** A reply so far. One that the provider pauses takes several requests. */
export interface Reading {
  reply: ReplyBuilder;
  reader: StreamReader;
}

/** Sends one request and reads its stream. Rejects with a Refusal, Unreachable, a ProviderError or the stop's reason. */
export async function exchange(
  wire: Wire,
  connection: Connection,
  body: object,
  { signal, sampling, onProgress, onSent }: ModelRequest,
  { reply, reader }: Reading,
): Promise<Completion> {
  const { host } = connection;
  const root = rootOf(connection);
  const send = guardedFetch(connection, root, onSent);
  let failure: unknown;
  let isStream = true;
  // The SDKs wrap or replace what a fetch throws, so it is kept here.
  const watchedFetch: typeof fetch = async (input, init) => {
    const response = await send(input, init).catch((error: unknown) => Promise.reject((failure = error)));
    isStream = !/json|html/.test(response.headers.get('content-type') ?? '');
    return response;
  };

  const stallMinutes = STALL_MINUTES[connection.isLocal ? 'local' : 'hosted'];
  const stall = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> => setTimeout(() => stall.abort(), stallMinutes * 60_000);
  let watchdog = watch();
  try {
    for await (const event of await wire.open(body, root, watchedFetch, AbortSignal.any([signal, stall.signal]))) {
      if (signal.aborted) break;
      clearTimeout(watchdog);
      watchdog = watch();
      if (isTooDeep(event)) throw new RangeError();
      reader.add(event);
      onProgress({ text: reply.text, reasoning: reply.reasoning });
    }
  } catch (error) {
    failure ??= error;
  } finally {
    clearTimeout(watchdog);
  }

  // The SDKs end the loop without an error both on an abort and on a stream that just stops.
  signal.throwIfAborted();
  if (reply.end && !(failure instanceof ProviderError)) {
    reply.flush();
    const { text, reasoning, calls, usage } = reply;
    // llama.cpp's Responses ends as usual at the limit.
    const hitLimit = reply.end !== 'done' || (usage !== undefined && usage.output === sampling?.outputTokens);
    // Empty arguments would pass for none, and the call would run.
    if (hitLimit && calls.at(-1)?.arguments.trim() === '') calls.pop();
    return { text, reasoning, calls, usage, native: reader.native(), hitLimit, ...reply.research };
  }
  if (stall.signal.aborted)
    throw new ProviderError(
      `${host} sent nothing for ${stallMinutes} minutes. Retry, or choose another model.`,
      'transient',
    );
  if (failure !== undefined) throw streamFailure(failure, connection);
  throw isStream
    ? new ProviderError(`The reply from ${host} stopped before its end. Retry.`, 'transient')
    : new ProviderError(`${host} answered, but not with a stream. Check the address and the protocol.`, 'lasting');
}

function streamFailure(failure: unknown, connection: Connection): unknown {
  if (failure instanceof ProviderError || failure instanceof Refusal || failure instanceof Unreachable) return failure;
  // Both SDKs throw an error event with its content here.
  const { error } = failure as { error?: unknown };
  if (failure instanceof RangeError || isTooDeep(error))
    return new ProviderError(`The reply from ${connection.host} is nested too deeply to be read.`, 'lasting');
  if (error) return new Refusal(undefined, JSON.stringify(error));
  // This is how a connection that breaks shows.
  if (failure instanceof TypeError)
    return new ProviderError(
      `The reply from ${connection.host} stopped before its end, as the connection broke. Retry.`,
      'transient',
    );
  const fault = withoutKey(messageOf(failure), connection).slice(0, 300);
  return new ProviderError(
    `The reply from ${connection.host} could not be read. Check the protocol. ${fault}`,
    'lasting',
  );
}
