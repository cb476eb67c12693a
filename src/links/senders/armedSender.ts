import type { SenderConfig } from '../../core/project/sender';
import { ScriptFailure } from '../../core/scripts/host';
import type { SenderStatus } from '../../core/send/api';
import { messageOf } from '../../core/text';
import type { Connection } from '../connection';

export const problemOf = (error: unknown): NonNullable<SenderStatus['problem']> => ({
  message: messageOf(error),
  line: error instanceof ScriptFailure ? error.line : undefined,
});

/** One arming of a sender, from a person's click until anything ends it. It cannot be armed again. */
export class ArmedSender<Config extends SenderConfig = SenderConfig> {
  readonly tally: Omit<SenderStatus, 'state'> = { sent: 0, answered: 0, missed: 0, printed: [] };
  isPaused = false;
  private readonly permit: symbol;
  private readonly ending = new AbortController();

  constructor(
    readonly config: Config,
    readonly fingerprint: string,
    readonly connection: Connection,
  ) {
    this.permit = Symbol(`Sender ${config.name}`);
    connection.permits.add(this.permit);
    connection.log('arming', `${config.name} armed`);
    this.note('setting', 'armed');
  }

  /** Aborts when it is disarmed. */
  get signal(): AbortSignal {
    return this.ending.signal;
  }

  get status(): SenderStatus {
    const { connection, config, tally } = this;
    const counts = { ...tally, printed: [...tally.printed] };
    if (this.signal.aborted) return { ...counts, state: this.isPaused ? 'paused' : 'disarmed' };
    if (connection.opening.aborted)
      return { ...counts, state: 'waiting', reason: `It starts when ${connection.data.config.name} is connected.` };
    return config.kind === 'onConnect'
      ? { ...counts, state: 'waiting', reason: 'It sends at the next connection.' }
      : { ...counts, state: 'running' };
  }

  async write(bytes: Uint8Array, opening: AbortSignal, topic?: string): Promise<void> {
    await this.connection.write(bytes, { kind: 'armed', permit: this.permit }, opening, topic);
  }

  disarm(reason: string): void {
    if (this.signal.aborted) return;
    this.connection.permits.delete(this.permit);
    this.ending.abort();
    this.tally.reason = reason;
    this.connection.log('arming', `${this.config.name} disarmed. ${reason}`);
    this.note('setting', `disarmed. ${reason}`);
  }

  /** In the capture, so that it outlasts the tab. */
  note(kind: 'setting' | 'error', text: string): void {
    const { connection, config } = this;
    if (!connection.opening.aborted) connection.data.intake.note(kind, `${config.name}: ${text}`, connection.nowS());
  }
}
