import { pause } from '../../core/pause';
import type { Sender } from '../../core/engine/api';
import { LIMITS } from '../../core/limits';
import type { ControlSend, SenderApi } from '../../core/send/api';
import type { Payloads } from '../../core/send/payloads';
import type { Connection } from '../connection';
import { nowMs } from '../link';
import type { Master } from '../modbus/master';

type Outcome = Awaited<ReturnType<SenderApi['sendControl']>>;

interface Waiting {
  send: ControlSend;
  sender: Sender;
  /** The opening of the link on which it was set. */
  opening: AbortSignal;
  resolve: (outcome: Outcome) => void;
  reject: (error: unknown) => void;
}

const MOST_WAITING = 100;

/** Sends what the controls of one source are set to: in order, and no faster than the limit or the wire. */
export class ControlQueue {
  private waiting: Waiting[] = [];
  private isSending = false;
  private stopping = new AbortController();
  private nextSendMs = 0;

  constructor(
    private readonly connection: Connection,
    private readonly payloads: Payloads,
    private readonly master: Master,
  ) {}

  add(send: ControlSend, sender: Sender): Promise<Outcome> {
    const { connection, waiting } = this;
    connection.linkFor(sender);
    // Never past a press or a switch, so that "set the voltage, switch on, set it again" keeps its meaning.
    const older = waiting.findLastIndex((each) => each.send.control === send.control || !each.send.isReplaceable);
    if (waiting[older]?.send.isReplaceable) waiting.splice(older, 1)[0]!.resolve(undefined);
    if (waiting.length >= MOST_WAITING)
      throw new Error('Controls are being set faster than they can send. Wait a moment.');
    return new Promise((resolve, reject) => {
      waiting.push({ send, sender, opening: connection.opening, resolve, reject });
      if (!this.isSending) void this.sendAll();
    });
  }

  stop(): void {
    this.stopping.abort(new Error('It was stopped before it was sent.'));
    for (const { reject } of this.waiting.splice(0)) reject(this.stopping.signal.reason);
    this.stopping = new AbortController();
  }

  private async sendAll(): Promise<void> {
    this.isSending = true;
    while (this.waiting.length > 0) {
      const waitMs = Math.max(this.nextSendMs, this.connection.idleAtMs) - nowMs();
      const { opening } = this.waiting[0]!;
      if (waitMs > 0) await pause(waitMs, opening);
      const next = this.waiting.shift();
      await (next && this.send(next).then(next.resolve, next.reject));
    }
    this.isSending = false;
  }

  private async send({ send: { content, source, topic }, sender, opening }: Waiting): Promise<Outcome> {
    const { signal } = this.stopping;
    const bytes =
      content instanceof Uint8Array ? content : await this.payloads.bytesOf(content.payload, content.value, source);
    signal.throwIfAborted();
    this.nextSendMs = nowMs() + 1000 / LIMITS.controlSendsPerSecond;
    return {
      sent: bytes.length,
      connection: this.connection.count,
      ...(await this.master.send(bytes, () => this.connection.write(bytes, sender, opening, topic), [signal, opening])),
    };
  }
}
