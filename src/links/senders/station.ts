import { isOver, pause } from '../../core/pause';
import type { SenderOf } from '../../core/project/sender';
import type { ScriptHost } from '../../core/scripts/host';
import { forwarded } from '../../core/send/forward';
import type { Payloads } from '../../core/send/payloads';
import { DIALECTS } from '../../core/send/replies/dialects';
import type { Connection } from '../connection';
import { nowMs } from '../link';
import { Master } from '../modbus/master';
import { ModbusPoller } from '../modbus/poller';
import type { ArmedSender } from './armedSender';
import { problemOf } from './armedSender';
import { ControlQueue } from './controlQueue';
import { Inquiry } from './inquiry';
import { poll } from './poller';
import { ScriptRun } from './scriptRun';
import { onGrid } from './timing';

const isKind = <Kind extends ArmedSender['config']['kind']>(
  armed: ArmedSender,
  kind: Kind,
): armed is ArmedSender<SenderOf<Kind>> => armed.config.kind === kind;

/** Runs the senders of one source. On each connection, those that send on connect go before all others. */
export class Station {
  readonly controls: ControlQueue;
  readonly master: Master;
  /** The opening whose sends on connect are done. */
  private prepared: AbortSignal;
  private inquiry: Inquiry | undefined;

  constructor(
    private readonly connection: Connection,
    /** Its armed senders, in the project's order. */
    private readonly armed: () => ArmedSender[],
    private readonly payloads: Payloads,
    private readonly scripts: ScriptHost,
  ) {
    this.master = new Master(connection);
    this.controls = new ControlQueue(connection, payloads, this.master);
    this.prepared = connection.opening;
    connection.watcher = { opened: () => void this.prepare(), portReplaced: () => this.pauseAll() };
  }

  private get isReady(): boolean {
    return !this.prepared.aborted;
  }

  start(armed: ArmedSender): void {
    if (isKind(armed, 'poll')) void poll(armed, () => this.inquiryFor(armed.config));
    else if (isKind(armed, 'modbus')) void new ModbusPoller(armed, this.master).run(() => this.isReady);
    else if (isKind(armed, 'timer') || isKind(armed, 'forward')) void this.repeat(armed);
    else if (this.isReady) this.runScript(armed);
  }

  private async prepare(): Promise<void> {
    const { opening } = this.connection;
    for (const armed of this.armed()) {
      if (!isKind(armed, 'onConnect')) continue;
      await pause(armed.config.delayMs ?? 0, armed.signal, opening);
      await this.sendOnce(armed, opening);
    }
    if (opening.aborted) return;
    this.prepared = opening;
    for (const armed of this.armed()) this.runScript(armed);
  }

  /** The browser cannot say whether the port is the same device. */
  private pauseAll(): void {
    for (const armed of this.armed()) {
      armed.isPaused = true;
      armed.disarm('The port was chosen again.');
    }
  }

  private runScript(armed: ArmedSender): void {
    if (isKind(armed, 'script')) void new ScriptRun(armed, this.payloads).run(this.scripts);
  }

  private inquiryFor({ protocol }: SenderOf<'poll'>): Inquiry | undefined {
    if (!this.isReady) return undefined;
    const { inquiry } = this;
    if (inquiry?.dialect !== DIALECTS[protocol] || inquiry.opening.aborted)
      this.inquiry = new Inquiry(this.connection, DIALECTS[protocol], inquiry);
    return this.inquiry;
  }

  private repeat(armed: ArmedSender<SenderOf<'timer' | 'forward'>>): Promise<void> {
    const { connection } = this;
    const { config, tally } = armed;
    let isBusy = false;
    return onGrid(config.everyMs, armed.signal, (skipped) => {
      if (connection.state === 'unplugged') tally.missed += skipped + 1;
      if (!this.isReady) return;
      // Bytes that waited in the port would go on arriving after a stop.
      const isBehind = isBusy || connection.idleAtMs - nowMs() > config.everyMs;
      tally.missed += skipped + Number(isBehind);
      if (isBehind)
        return void (tally.problem = problemOf(
          connection.linkKind === 'serial'
            ? 'The port cannot keep up. Send less often, or raise the baud rate.'
            : 'The link cannot keep up. Send less often.',
        ));
      isBusy = true;
      void this.sendOnce(armed, connection.opening).finally(() => (isBusy = false));
    });
  }

  private async sendOnce(
    armed: ArmedSender<SenderOf<'timer' | 'forward' | 'onConnect'>>,
    opening: AbortSignal,
  ): Promise<void> {
    const { tally, config, signal } = armed;
    try {
      const { payloads } = this;
      const messages =
        config.kind === 'forward'
          ? forwarded(config, (id) => payloads.liveValue(id))
          : [{ bytes: await payloads.bytesOf(config.payload, undefined, config.source), topic: config.payload.topic }];
      await Promise.all(
        messages.map(({ bytes, topic }) =>
          this.master.send(bytes, () => armed.write(bytes, opening, topic), [signal, opening]),
        ),
      );
      tally.sent++;
      tally.problem = undefined;
    } catch (error) {
      if (isOver([signal, opening])) return;
      tally.missed++;
      tally.problem = problemOf(error);
    }
  }
}
