import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/client';
import { isJSONRPCRequest, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

type SendOptions = Parameters<StreamableHTTPClientTransport['send']>[1];

/** Tells when a stream ends without its answer. The SDK alone would wait for the deadline. */
export class WatchedTransport extends StreamableHTTPClientTransport {
  private readonly unanswered = new Set<RequestId>();

  constructor(
    url: string,
    fetch: (input: string | URL, init?: RequestInit) => Promise<Response>,
    private readonly onBrokenOff: () => void,
  ) {
    super(new URL(url), { fetch });
  }

  /** The client calls this before its own handler. */
  override onmessage = (message: JSONRPCMessage): void => {
    if (!('method' in message)) this.unanswered.delete(message.id!);
  };

  override send(message: JSONRPCMessage | JSONRPCMessage[], options?: SendOptions): Promise<void> {
    if (!isJSONRPCRequest(message) || !message.method.startsWith('tools/')) return super.send(message, options);
    this.unanswered.add(message.id);
    const onRequestStreamEnd = (): void => void (this.unanswered.has(message.id) && this.onBrokenOff());
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}
