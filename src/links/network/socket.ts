import { NETWORK_LIMITS } from '../../core/network/limits';
import type { Session } from './networkLink';
import { whyUnreachable } from './unreachable';

const REFUSAL =
  'A web server answers there, but refuses the WebSocket. Check the path, and whether it needs a subprotocol or a token.';

/** It is closed when the session ends. Listeners that are added as soon as this resolves miss nothing. */
export async function openSocket({ url, signal }: Session, subprotocol: string | undefined): Promise<WebSocket> {
  try {
    const socket = new WebSocket(url, subprotocol);
    socket.binaryType = 'arraybuffer';
    return await new Promise((resolve, reject) => {
      socket.addEventListener('open', () => resolve(socket));
      socket.addEventListener('close', reject);
      // In a moment, so that a protocol can say goodbye first.
      signal.addEventListener('abort', () => setTimeout(() => socket.close()));
    });
  } catch {
    throw await whyUnreachable(url, REFUSAL, signal);
  }
}

/** A browser would drop the one without a word, and queue the other without end. */
export function requireRoom(socket: WebSocket): void {
  if (socket.readyState !== socket.OPEN) throw new Error('The connection has closed, so nothing was sent.');
  if (socket.bufferedAmount > NETWORK_LIMITS.unsentBytes)
    throw new Error('The server is not taking what was sent before, so nothing more was sent.');
}
