import type { CaptureRecord } from '../core/capture/format';
import type { Interruption, Line } from '../core/console/line';
import type { Sender } from '../core/engine/api';
import { hasSerialLine, secondsPerByte } from '../core/lineSpeed';
import { joinBytes } from '../core/bytes';
import { pause } from '../core/pause';
import { bytesOf } from '../core/text';
import type { Connection } from '../links/connection';

/** One opening of a connection, as a console's job hears it: as it is captured, with stars for a password's echo. */
export class ConsoleLine implements Line {
  readonly byteMs: number;
  interruption: Interruption | undefined;
  private readonly opening: AbortSignal;
  private readonly released = new AbortController();
  private holder: Connection['holder'];
  private waiting: Uint8Array[] = [];
  /** Aborted by bytes or an interruption that no call of `next` has returned for yet. */
  private news = new AbortController();

  constructor(private readonly connection: Connection) {
    const { link } = connection.data.config;
    this.byteMs = hasSerialLine(link) ? 1000 * secondsPerByte(link) : 0;
    this.opening = connection.opening;
    if (this.opening.aborted) this.interruption = 'closed';
    this.opening.addEventListener('abort', () => this.interrupt('closed'), this.released);
  }

  /** Keeps other senders off the line. The user's key ends the job, and goes through at once unless a file is under way. */
  hold(asker: Sender, isFile: boolean): void {
    const { connection } = this;
    // The gate knows the holder by this very object.
    const sender = { ...asker };
    connection.linkFor(sender);
    connection.holder = this.holder = {
      sender,
      purpose: isFile ? 'a file' : 'a command',
      isFile,
      hear: () => undefined,
      yieldToUser: () => {
        this.interrupt('typing');
        if (!isFile) this.release();
      },
    };
    connection.data.intake.listeners.add(this.hear);
  }

  async write(keys: string): Promise<void> {
    await this.connection.write(bytesOf(keys), this.holder!.sender, this.opening);
  }

  async next(timeoutMs: number): Promise<Uint8Array | undefined> {
    if (this.waiting.length === 0) await pause(timeoutMs, this.news.signal);
    this.news = new AbortController();
    return this.waiting.length > 0 ? joinBytes(this.waiting.splice(0)) : undefined;
  }

  interrupt(interruption: Interruption): void {
    if (this.interruption !== 'closed' && this.interruption !== 'typing') this.interruption = interruption;
    this.news.abort();
  }

  release(): void {
    this.released.abort();
    this.connection.data.intake.listeners.delete(this.hear);
    if (this.connection.holder === this.holder) this.connection.holder = undefined;
  }

  private readonly hear = (record: CaptureRecord): void => {
    if (record.kind !== 'received') return;
    this.waiting.push(record.bytes.slice());
    this.news.abort();
  };
}
