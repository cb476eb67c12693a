import { isOver, pause } from '../../core/pause';
import { joinBytes } from '../../core/bytes';
import type { CaptureRecord } from '../../core/capture/format';
import { LIMITS } from '../../core/limits';
import type { SenderOf } from '../../core/project/sender';
import type { ScriptHost } from '../../core/scripts/host';
import type { Payloads } from '../../core/send/payloads';
import { bytesFrom } from '../../core/send/payloads';
import type { StepRequest } from '../../core/send/scriptSource';
import { controlProgram } from '../../core/send/scriptSource';
import { LINE_ENDINGS } from '../../core/send/template';
import { bytesOf, messageOf } from '../../core/text';
import { nowMs } from '../link';
import type { ArmedSender } from './armedSender';
import { problemOf } from './armedSender';

const LINES_KEPT = 50;
/** So that a loop of calls that return at once leaves the engine time for its ports. */
const SHORTEST_WAIT_MS = 4;
/** The most that a timer takes. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

/** One run of a control script, from its top, on one opening of the link. The script only asks: all is checked here. */
export class ScriptRun {
  private readonly opening: AbortSignal;
  private readonly signals: AbortSignal[];
  private readonly decoder = new TextDecoder();
  private unread = '';
  private arrival = new AbortController();
  private nextSendMs = 0;

  constructor(
    private readonly armed: ArmedSender<SenderOf<'script'>>,
    private readonly payloads: Payloads,
  ) {
    this.opening = armed.connection.opening;
    this.signals = [armed.signal, this.opening];
  }

  async run(scripts: ScriptHost): Promise<void> {
    const { armed, signals } = this;
    const { config, connection, tally } = armed;
    if (isOver(signals)) return;
    const script = scripts.open(config.code, controlProgram(config.code));
    const close = (): void => script.close();
    const hear = (record: CaptureRecord): void => {
      if (record.kind !== 'received') return;
      this.unread = (this.unread + this.decoder.decode(record.bytes, { stream: true })).slice(-LIMITS.lineBytes);
      this.arrival.abort();
    };
    connection.data.intake.listeners.add(hear);
    for (const signal of signals) signal.addEventListener('abort', close);
    try {
      for (let request: StepRequest = { variables: this.payloads.variablesFor(config) }; !isOver(signals);) {
        const { call, argument, printed } = (await script.run(request)) as Record<string, unknown>;
        if (isOver(signals)) return;
        if (Array.isArray(printed))
          tally.printed = [
            ...tally.printed,
            ...printed.slice(-LINES_KEPT).map((line) => String(line).slice(0, 500)),
          ].slice(-LINES_KEPT);
        if (call === 'end') return armed.disarm('The script has finished.');
        request = await this.serve(call, argument).then(
          (result) => ({ result }),
          (error: unknown) => ({ error: messageOf(error) }),
        );
      }
    } catch (error) {
      if (isOver(signals)) return;
      tally.problem = problemOf(error);
      armed.disarm('The script has failed.');
    } finally {
      connection.data.intake.listeners.delete(hear);
      for (const signal of signals) signal.removeEventListener('abort', close);
      close();
    }
  }

  private async serve(call: unknown, argument: unknown): Promise<unknown> {
    if (call === 'send') return this.send(argument);
    if (call !== 'sleep') await pause(SHORTEST_WAIT_MS, ...this.signals);
    if (call === 'read') {
      if (typeof argument !== 'string' || !this.armed.config.channels?.includes(argument))
        throw new Error(`${String(argument).slice(0, 200)} is not among the script's channels. Add it there.`);
      return this.payloads.liveValue(argument);
    }
    if (typeof argument !== 'number' || !(argument >= (call === 'sleep' ? 0 : -Infinity)))
      throw new Error('A time is a number of milliseconds, from 0 up.');
    const waitMs = Math.min(Math.max(argument, SHORTEST_WAIT_MS), LONGEST_WAIT_MS);
    if (call === 'sleep') return pause(waitMs, ...this.signals);
    this.arrival = new AbortController();
    if (this.unread === '') await pause(waitMs, ...this.signals, this.arrival.signal);
    const { unread } = this;
    this.unread = '';
    return unread;
  }

  private async send(data: unknown): Promise<void> {
    const { armed } = this;
    const ending = typeof data === 'string' ? LINE_ENDINGS[armed.config.ending ?? 'lf'] : '';
    const bytes = joinBytes([bytesFrom(data), bytesOf(ending)]);
    const waitMs = Math.max(this.nextSendMs, armed.connection.idleAtMs) - nowMs();
    if (waitMs > 0) await pause(waitMs, ...this.signals);
    this.nextSendMs = nowMs() + 1000 / LIMITS.sendsPerSecond;
    this.unread = '';
    await armed.write(bytes, this.opening);
    armed.tally.sent++;
  }
}
