import type { Sender } from '../core/engine/api';
import { hasSerialLine, secondsPerByte } from '../core/lineSpeed';
import { pause } from '../core/pause';
import type { Wire } from '../core/transfer/wire';
import type { Connection } from '../links/connection';
import { nowMs } from '../links/link';

const BEFORE_BYTES = 512;
/** A device that floods a job which is not reading loses its oldest. The capture has them all. */
const MOST_WAITING_BYTES = 2 ** 20;
/** A demo has no baud rate. */
const DEMO_BYTE_MS = 0.1;

/** A connection, taken by one job until `release`. The gate lets no other sender through meanwhile. */
export class HeldLine implements Wire {
  readonly byteMs: number;
  readonly before: Uint8Array;
  done: number | undefined;
  private readonly stop = new AbortController();
  private readonly opening: AbortSignal;
  private waiting: Uint8Array[] = [];
  private waitingBytes = 0;
  private at = 0;
  private arrival: AbortController | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly sender: Sender,
    purpose: string,
    isFile: boolean,
  ) {
    connection.linkFor(sender);
    const { config, decoding } = connection.data;
    const { raw, connectionOffset } = decoding;
    this.byteMs = hasSerialLine(config.link) ? 1000 * secondsPerByte(config.link) : DEMO_BYTE_MS;
    this.before = raw.read(Math.max(connectionOffset, raw.end - BEFORE_BYTES), raw.end);
    this.opening = connection.opening;
    this.opening.addEventListener('abort', () => this.cancel('The port was closed or unplugged.'), this.stop);
    connection.holder = { sender, purpose, isFile, hear: (bytes) => this.hear(bytes) };
  }

  readonly nowMs = nowMs;

  async write(bytes: Uint8Array): Promise<boolean> {
    return (await this.connection.write(bytes, this.sender, this.opening)).isWithheld ?? false;
  }

  reader(timeoutMs: number): () => Promise<number | undefined> {
    const endMs = nowMs() + timeoutMs;
    return async () => {
      this.stop.signal.throwIfAborted();
      if (this.waiting.length === 0 && nowMs() < endMs) {
        this.arrival = new AbortController();
        await this.pause(endMs - nowMs(), this.arrival.signal);
      }
      const [first] = this.waiting;
      if (!first) return undefined;
      const byte = first[this.at++];
      if (this.at === first.length) this.dropFirst();
      return byte;
    };
  }

  discard(): void {
    this.waiting = [];
    this.waitingBytes = this.at = 0;
  }

  async pause(durationMs: number, ...signals: AbortSignal[]): Promise<void> {
    await pause(durationMs, this.stop.signal, ...signals);
    this.stop.signal.throwIfAborted();
  }

  report(done: number): void {
    this.done = done;
  }

  cancel(reason: string): void {
    this.stop.abort(new Error(reason));
  }

  release(): void {
    this.stop.abort();
    this.connection.holder = undefined;
  }

  private hear(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.waiting.push(bytes);
    this.waitingBytes += bytes.length;
    while (this.waitingBytes > MOST_WAITING_BYTES && this.waiting.length > 1) this.dropFirst();
    this.arrival?.abort();
  }

  private dropFirst(): void {
    this.waitingBytes -= this.waiting.shift()!.length;
    this.at = 0;
  }
}
