import type { CallToolResult, RequestOptions, Tool } from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/client';
import { version } from '../../../package.json';
import { Cancelled } from '../../commands/policy';
import { LIMITS } from '../../core/limits';
import { pause } from '../../core/pause';
import { sizeOf } from '../../core/text';
import { networkOptions } from '../providers/addresses';
import { causeOf, ServerFault, whyUnreachable } from './failures';
import { listingOf } from './listing';
import { WatchedTransport } from './transport';

/** Time for the server to hear that a call was cancelled, and then that the session is over. */
const FAREWELL_MS = 500;
/** A shorter token may be an ordinary word. */
const SHORTEST_SECRET = 8;

export type Listing = Awaited<ReturnType<typeof listingOf>> & { protocolVersion: string };

/** One connection to an MCP server, for one request at a time. After any failure it is of no more use. */
export class Session {
  private readonly client = new Client({ name: 'Sonde', version }, { versionNegotiation: { mode: 'auto' } });
  private readonly transport: WatchedTransport;
  private readonly fault = new AbortController();
  private readonly ended = new Promise<never>((_, reject) => this.fault.signal.addEventListener('abort', reject));
  private isConnected = false;
  private wasReached = true;
  private receivedBytes = 0;

  constructor(
    readonly url: string,
    readonly token: string,
  ) {
    this.transport = new WatchedTransport(
      url,
      (input, init) => this.send(String(input), init),
      () => this.fail('It broke off before its answer. Try again.'),
    );
  }

  /** Whether it was stopped or given up, and not just refused. */
  get wasCutShort(): boolean {
    return this.fault.signal.aborted;
  }

  list(stop?: AbortSignal): Promise<Listing> {
    return this.within(LIMITS.toolListSeconds, stop, async (options) => {
      if (!this.isConnected) await this.client.connect(this.transport, options);
      this.isConnected = true;
      const { tools } = await this.client.listTools(undefined, { ...options, cacheMode: 'bypass' });
      const listing = await listingOf(this.withoutToken<Tool[]>(tools)).catch((error: Error) => {
        throw new ServerFault(error.message);
      });
      return { ...listing, protocolVersion: this.client.getNegotiatedProtocolVersion()! };
    });
  }

  call(name: string, args: Record<string, unknown>, stop: AbortSignal): Promise<CallToolResult> {
    return this.within(LIMITS.toolCallSeconds, stop, async (options) =>
      this.withoutToken(await this.client.callTool({ name, arguments: args }, options)),
    );
  }

  async close(): Promise<void> {
    await pause(FAREWELL_MS);
    await Promise.race([this.transport.terminateSession().catch(() => undefined), pause(FAREWELL_MS)]);
    await this.transport.close();
  }

  /** It ends at the deadline or the stop, whatever the server and the SDK do. */
  private async within<Result>(
    seconds: number,
    stop: AbortSignal | undefined,
    work: (options: RequestOptions) => Promise<Result>,
  ): Promise<Result> {
    this.receivedBytes = 0;
    const { signal } = this.fault;
    const onStop = (): void => this.fault.abort(new Cancelled('Cancelled. The server may already have acted on it.'));
    const timer = setTimeout(
      () => this.fail(`It did not finish within ${seconds} s. Try again later.`),
      seconds * 1000,
    );
    stop?.addEventListener('abort', onStop);
    try {
      if (stop?.aborted) onStop();
      return await Promise.race([work({ signal, timeout: 2 * seconds * 1000 }), this.ended]);
    } catch (thrown) {
      void this.close();
      const error: unknown = signal.reason ?? thrown;
      if (error instanceof Cancelled) throw error;
      const cause =
        this.wasReached || signal.aborted ? causeOf(error, this.token !== '') : await whyUnreachable(this.url);
      // oxlint-disable-next-line preserve-caught-error -- it may quote the token
      throw new Error(`${new URL(this.url).host}: ${this.withoutToken(cause)}`);
    } finally {
      clearTimeout(timer);
      stop?.removeEventListener('abort', onStop);
    }
  }

  private fail(message: string): ServerFault {
    const fault = new ServerFault(message);
    this.fault.abort(fault);
    return fault;
  }

  /** The only place where the token is added. It goes to the server's own address, and follows no redirect. */
  private async send(url: string, init: RequestInit = {}): Promise<Response> {
    if (url !== this.url) throw this.fail('It named another address, which is not followed.');
    const headers = new Headers(init.headers);
    // Tools are listed before each call, so no stream has to stay open for the server's news.
    if (init.method === 'GET' && !headers.has('last-event-id')) return new Response(undefined, { status: 405 });
    if (this.token) headers.set('authorization', `Bearer ${this.token}`);
    const response = await fetch(url, { ...init, ...networkOptions(url), headers, redirect: 'manual' }).catch(
      (error: unknown) => {
        this.wasReached = false;
        throw error;
      },
    );
    this.wasReached = true;
    // A page sees a redirect as status 0.
    if (response.status === 0 || (response.status >= 300 && response.status < 400))
      throw this.fail('It redirects to another address, which is not followed. Add that address instead.');
    if (!response.body || [204, 205].includes(response.status)) return response;
    const bounded = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, controller) => {
        this.receivedBytes += chunk.length;
        if (this.receivedBytes > LIMITS.toolAnswerBytes)
          throw this.fail(`Its answer ran past ${sizeOf(LIMITS.toolAnswerBytes)}, and was dropped. Ask for less.`);
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(bounded), response);
  }

  /** A server may repeat it, and the model must not learn it. */
  private withoutToken<Value>(value: Value): Value {
    if (this.token.length < SHORTEST_SECRET) return value;
    return JSON.parse(JSON.stringify(value), (_key, field: unknown) =>
      typeof field === 'string' ? field.replaceAll(this.token, '[token]') : field,
    ) as Value;
  }
}
