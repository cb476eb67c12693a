import { NETWORK_LIMITS } from '../../core/network/limits';
import { binaryMessage, linesOf, textIn } from '../../core/network/messages';
import { Telnet, TELNET_BREAK } from '../../core/network/telnet';
import type { LinkOf } from '../../core/project/source';
import { bytesOf } from '../../core/text';
import type { Session } from './networkLink';
import { LinkProblem, NetworkLink } from './networkLink';
import { openSocket, requireRoom } from './socket';

type Config = LinkOf<'websocket'>;

/** By the close codes of RFC 6455. */
const CLOSINGS: Record<number, string> = {
  1003: 'The server does not take this kind of message. For websockify, set the mode to binary or telnet.',
  1006: 'The connection broke.',
  1008: "The server closed the connection as against its policy. Check the link's token.",
  1009: 'The server closed the connection, because a message was too long for it.',
  1011: 'The server closed the connection after a fault. If it is websockify, it cannot reach the device.',
};

export class WebSocketLink extends NetworkLink<Config> {
  private current: { socket: WebSocket; isText: boolean; telnet: Telnet | undefined } | undefined;

  async write(bytes: Uint8Array): Promise<void> {
    const { isText, telnet } = this.current!;
    this.send((isText ? textIn(bytes) : telnet?.encode(bytes)) ?? bytes);
  }

  async sendBreak(): Promise<void> {
    if (!this.current!.telnet) throw new Error('A WebSocket has a break only in telnet mode.');
    this.send(TELNET_BREAK);
  }

  protected async start({ mode, subprotocol }: Config, session: Session): Promise<void> {
    const socket = await openSocket(session, subprotocol);
    const telnet = mode === 'telnet' ? new Telnet() : undefined;
    this.current = { socket, isText: mode === 'text', telnet };
    socket.addEventListener('close', ({ code }) =>
      session.fail(new LinkProblem(CLOSINGS[code] ?? `The server closed the connection (code ${code}).`)),
    );
    socket.addEventListener('message', ({ data: message }: MessageEvent<string | ArrayBuffer>) => {
      const isText = typeof message === 'string';
      if (mode === 'text') return session.receive(isText ? linesOf(message) : binaryMessage(new Uint8Array(message)));
      const bytes = isText ? bytesOf(message) : new Uint8Array(message);
      const { data = bytes, answer } = telnet?.receive(bytes) ?? {};
      if (answer?.length && socket.bufferedAmount <= NETWORK_LIMITS.unsentBytes) socket.send(answer.slice());
      session.receive(data);
    });
  }

  private send(message: Uint8Array | string): void {
    const { socket } = this.current!;
    requireRoom(socket);
    socket.send(message as Uint8Array<ArrayBuffer> | string);
  }
}
