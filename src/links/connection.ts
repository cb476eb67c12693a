import type { AuditKind } from '../core/audit/entry';
import type { Journal } from '../core/audit/journal';
import { Seat } from '../core/console/seat';
import type { ConnectionState, Grant, Hearing, InputSignals, Notice, Sender, Written } from '../core/engine/api';
import type { SourceData } from '../core/engine/sourceData';
import { LOST, UNPLUGGED } from '../core/engine/intake';
import { isSame } from '../core/isSame';
import { hasSerialLine, secondsPerByte } from '../core/lineSpeed';
import { destinationOf, hasTopics, isNetworkLink, topicFor } from '../core/network/address';
import { recordOf } from '../core/network/topicRecord';
import type { LinkConfig } from '../core/project/source';
import { bytesOf } from '../core/text';
import { Turns } from '../core/turns';
import { takesReadsAsFrames } from '../core/decode/scriptDecoder';
import type { Link, LinkListener } from './link';
import { nowMs, sleep } from './link';
import { Backoff, mayPass, whileRetrying } from './reconnection';

const UNPLUGGED_NOTICE: Notice = {
  code: 'unplugged',
  message:
    'The device was unplugged. Plug it back in and reading resumes. If it does not, the browser has forgotten it: choose the port again.',
};
const RELEASED_NOTICE: Notice = {
  code: 'released',
  message: 'The port is free for flashing. Sonde leaves it alone until you resume.',
};

/** Opening resets many boards, which then take a second or two to speak. */
const LISTENING = { leastMs: 300, mostMs: 2500, enoughBytes: 128, mostBytes: 4096 };

/** A sender that a person has armed. Its permit is a symbol, so nothing outside the engine can name one. */
export type Writer = Sender | { kind: 'armed'; permit: symbol };

/** A permit is named after its sender. */
const nameOf = (writer: Writer): string | undefined =>
  writer.kind === 'armed' ? writer.permit.description : writer.name;

/** One source's link through its life: opening, losing, releasing and reopening it, one step at a time. */
export class Connection {
  state: ConnectionState = 'disconnected';
  notice: Notice | undefined;
  /** How often the link has opened. */
  count = 0;
  /** Aborts as soon as the link begins to close, so that nothing meant for this opening reaches a later one. */
  opening: AbortSignal = AbortSignal.abort();
  /** When all that was written will have left the port. */
  idleAtMs = 0;
  /** Of the senders that are armed for this source. */
  readonly permits = new Set<symbol>();
  watcher: { opened(): void; portReplaced(): void } | undefined;
  /** A paste or a transfer that has the line to itself. It hears the bytes as they came, with no stars for an echo. */
  holder:
    | {
        sender: Sender;
        purpose: string;
        isFile: boolean;
        hear(bytes: Uint8Array): void;
        yieldToUser?(): void;
      }
    | undefined;
  /** Polls and console commands wait for their reply in turn. */
  readonly queries = new Turns();
  seat = this.seatAt(0);
  /** The kind that the link was made for. */
  linkKind: LinkConfig['kind'];
  private wasSimulated: boolean | undefined;
  private ending: AbortController | undefined;
  private readonly steps = new Turns();
  private applied: LinkConfig | undefined;
  private followed: LinkConfig;
  private grant: Grant | undefined;
  /** Aborts to end the waiting for an address, which would hold up the next step for seconds. */
  private trying = new AbortController();
  private backoff = new Backoff();

  constructor(
    readonly data: SourceData,
    private link: Link,
    private readonly originMs: number,
    private readonly journal: Journal,
  ) {
    this.followed = data.config.link;
    this.linkKind = data.config.link.kind;
  }

  /** Rejects with the notice's message if the link does not open. */
  connect(grant?: Grant): Promise<void> {
    const { signal } = this.trying;
    return this.steps.take(async () => {
      if (this.state === 'connected') return;
      this.grant = grant;
      this.backoff = new Backoff();
      const { name, link } = this.data.config;
      if (link.kind === 'capture') throw new Error(`${name} is a recording, so there is nothing to connect.`);
      const before = this.state;
      this.state = 'connecting';
      const problem = await this.open(signal);
      if (!problem) return;
      if (isNetworkLink(link) && signal.aborted) return this.become('disconnected', undefined);
      // A board that has just been flashed may not be back yet, and is then waited for.
      const isAwaited = before === 'unplugged' || (before === 'released' && problem.code === 'pick');
      const isHopeless = isNetworkLink(link) && !mayPass(problem);
      this.become(isAwaited && !isHopeless ? 'unplugged' : 'failed', problem);
      throw new Error(problem.message);
    });
  }

  disconnect(state: 'disconnected' | 'released'): Promise<void> {
    this.stopTrying();
    return this.steps.take(async () => {
      this.grant = undefined;
      await this.close(state === 'released' ? 'Port released' : 'Disconnected');
      this.become(state, state === 'released' ? RELEASED_NOTICE : undefined);
    });
  }

  /** Reopens after an unplug, and only then: a released port is never taken. `obstacle` is a reason not to try. */
  resume(obstacle: Notice | undefined): Promise<void> {
    return this.steps.take(async () => {
      if (this.state !== 'unplugged') return;
      const problem = obstacle ?? (await this.open());
      if (problem) this.notice = problem;
    });
  }

  async obstacle(): Promise<Notice | undefined> {
    return this.link.obstacle?.();
  }

  /** Brings an open link in line with the source's settings. */
  followSettings(): Promise<void> {
    const { followed } = this;
    const wanted = (this.followed = this.data.config.link);
    if (isSame(wanted, followed)) return Promise.resolve();
    // No edit, and no undo, makes it contact another address.
    if (isNetworkLink(wanted) && isNetworkLink(followed) && destinationOf(wanted) !== destinationOf(followed))
      return this.disconnect('disconnected');
    return this.steps.take(async () => {
      const { link: config } = this.data.config;
      if (config.kind !== this.linkKind) return;
      if (this.state !== 'connected' || isSame(config, this.applied)) return;
      this.applied = config;
      if (await this.link.adjust(config))
        return this.data.intake.note(
          'setting',
          hasSerialLine(config)
            ? `DTR ${config.dtr ? 'on' : 'off'}, RTS ${config.rts ? 'on' : 'off'}`
            : 'Settings changed',
          this.axisS(nowMs()),
        );
      await this.close('Settings changed');
      const problem = await this.open();
      if (problem) this.become('failed', problem);
    });
  }

  /** Hears the port at another baud rate. It never writes, and what it hears is no part of the capture. */
  async listen(baudRate: number): Promise<Hearing> {
    const hearing = { parts: [] as number[], lineErrors: 0, firstMs: Infinity };
    await this.steps.take(async () => {
      const { link: config, name } = this.data.config;
      if (!hasSerialLine(config)) throw new Error(`${name} is not a serial port, so it has no baud rate.`);
      await this.close('Finding the baud rate');
      this.become('disconnected', undefined);
      const problem = await this.link.open(
        { ...config, baudRate },
        {
          data(bytes, atMs) {
            hearing.firstMs = Math.min(hearing.firstMs, atMs);
            hearing.parts.push(...bytes.subarray(0, LISTENING.mostBytes - hearing.parts.length));
          },
          lineError: () => void hearing.lineErrors++,
          lost: () => undefined,
        },
      );
      if (problem) throw new Error(problem.message);
      const hasHeard = (): boolean =>
        hearing.parts.length >= LISTENING.enoughBytes && nowMs() - hearing.firstMs > LISTENING.leastMs;
      for (const endMs = nowMs() + LISTENING.mostMs; nowMs() < endMs && !hasHeard();) await sleep(50);
      await this.link.close();
    });
    return { bytes: Uint8Array.from(hearing.parts), lineErrors: hearing.lineErrors };
  }

  replaceLink(link: Link): Promise<void> {
    const { kind } = this.data.config.link;
    const why = kind === 'serial' && kind === this.linkKind ? 'Another port was chosen' : 'Another link was chosen';
    this.linkKind = kind;
    this.followed = this.data.config.link;
    this.stopTrying();
    return this.steps.take(async () => {
      this.grant = undefined;
      await this.close(why);
      this.link = link;
      this.permits.clear();
      this.watcher?.portReplaced();
      this.become('disconnected', undefined);
    });
  }

  /** The write gate: the only way to the device, and it knows who asked. */
  linkFor(sender: Writer): Pick<Link, 'write' | 'publish' | 'sendBreak' | 'adjust'> {
    const link = this.openLink();
    if (this.holder && this.holder.sender !== sender)
      throw new Error(`${this.data.config.name} is busy with ${this.holder.purpose}. Wait for it, or cancel it.`);
    if (sender.kind === 'armed' && !this.permits.has(sender.permit))
      throw new Error('The sender is not armed, so nothing was sent.');
    if (sender.kind === 'assistant' && sender.approvedConnection !== this.count) {
      throw new Error('The device has reconnected since this was approved, so nothing was sent. Ask again.');
    }
    if (sender.kind === 'assistant' && !this.holder) this.seat.admit(undefined);
    return link;
  }

  /** Nothing is awaited between the gate and the link. `opening` is the one that the bytes were meant for. */
  async write(bytes: Uint8Array, sender: Writer, opening = this.opening, named?: string): Promise<Written> {
    const { holder, seat } = this;
    if (sender.kind === 'user' && holder && holder.sender !== sender && seat.interject(bytes, holder.sender))
      holder.yieldToUser?.();
    const link = this.linkFor(sender);
    if (opening.aborted) throw new Error('The device has reconnected in the meantime, so nothing was sent.');
    const { link: config, name } = this.data.config;
    const topic = topicFor(config, named);
    if (config.kind === 'http' || config.kind === 'sse')
      throw new Error(`${name} only reads. To send, use a WebSocket or MQTT.`);
    if (topic !== undefined && !hasTopics(config))
      throw new Error(`${name} is not an MQTT broker, so it has no topics.`);
    if (topic === undefined && hasTopics(config))
      throw new Error(`A message to ${name} needs a topic. Name one, or set "Publish to" in its settings.`);
    const record = topic === undefined ? bytes : bytesOf(recordOf(topic, bytes));
    if (!this.holder?.isFile) seat.send(record, sender.kind);
    const timeS = this.nowS();
    if (hasSerialLine(config))
      this.idleAtMs = Math.max(this.idleAtMs, nowMs()) + 1000 * bytes.length * secondsPerByte(config);
    // Before the write, so that an echo cannot come first.
    const isWithheld = this.data.intake.sent(record, timeS, this.holder?.isFile);
    const isBurst = this.holder !== undefined || (record.length === 1 && sender.kind === 'user');
    this.journal.wrote(this.data.id, {
      who: nameOf(sender),
      control: sender.kind === 'armed' ? undefined : sender.control,
      bytes: isWithheld || this.holder?.isFile ? undefined : record,
      length: record.length,
      pace: sender.kind === 'armed' ? 'armed' : isBurst ? 'burst' : 'single',
    });
    await (topic !== undefined && link.publish ? link.publish(topic, bytes) : link.write(record));
    return { timeS, isWithheld };
  }

  log(kind: AuditKind, what: string, writer?: Writer): void {
    this.journal.note(this.data.id, { kind, what, who: writer && nameOf(writer) });
  }

  nowS(): number {
    return this.axisS(nowMs());
  }

  signals(): Promise<InputSignals> {
    const link = this.openLink();
    if (!link.signals) throw new Error(`${this.data.config.name} is not a serial port, so it has no signal lines.`);
    return link.signals();
  }

  private seatAt(offset: number): Seat {
    return new Seat(() => this.data.decoding.raw, offset, nowMs);
  }

  private openLink(): Link {
    if (this.opening.aborted) throw new Error(`${this.data.config.name} is not connected. Connect it first.`);
    return this.link;
  }

  private async open(signal = this.trying.signal): Promise<Notice | undefined> {
    const { data, grant } = this;
    const config = data.config.link;
    if (isNetworkLink(config) && (signal.aborted || grant?.destination !== destinationOf(config)))
      return { code: 'allow', message: `It would contact ${config.url}, which you have not allowed yet.` };
    const startS = this.axisS(nowMs());
    // Bytes can beat the link's own answer across a thread boundary.
    let isOpen = false;
    const count = this.count + 1;
    const markOpen = (): void => {
      if (isOpen) return;
      isOpen = true;
      // A simulation never shares a capture with a real device.
      const isSimulated = config.kind === 'demo';
      if (this.wasSimulated === !isSimulated) data.clear(startS);
      this.wasSimulated = isSimulated;
      data.intake.opened(startS);
      this.seat = this.seatAt(data.decoding.raw.end);
    };
    const listener: LinkListener = {
      wantsMessagesApart: () => {
        const { decoder } = this.data.config;
        return decoder.kind === 'script' && takesReadsAsFrames(decoder);
      },
      data: (bytes, atMs) => {
        markOpen();
        data.intake.receive(bytes, this.axisS(atMs));
        this.holder?.hear(bytes);
      },
      lineError: (error, atMs) => {
        markOpen();
        data.intake.lineError(error, this.axisS(atMs));
      },
      lost: (atMs, notice) => void this.steps.take(async () => this.count === count && this.lose(atMs, notice, signal)),
    };
    const problem = await this.link.open(config, listener, { secret: grant?.secret, signal });
    if (problem) return problem;
    markOpen();
    this.applied = config;
    this.count++;
    this.backoff.opened();
    this.ending = new AbortController();
    this.opening = this.ending.signal;
    this.idleAtMs = 0;
    this.become('connected', undefined);
    this.journal.note(this.data.id, { kind: 'connection', what: 'Connected', who: 'Sonde' });
    this.watcher?.opened();
    return undefined;
  }

  private async lose(atMs: number, notice: Notice | undefined, signal: AbortSignal): Promise<void> {
    if (this.state !== 'connected') return;
    this.ending?.abort();
    this.backoff.lost();
    if (notice && isNetworkLink(this.data.config.link)) {
      this.data.intake.note('setting', notice.message, this.axisS(atMs));
      this.keepTrying(notice, signal);
    } else this.become('unplugged', notice ?? UNPLUGGED_NOTICE);
    await this.closed(atMs, isNetworkLink(this.data.config.link) ? LOST : UNPLUGGED);
  }

  private keepTrying(problem: Notice, signal: AbortSignal): void {
    if (!mayPass(problem)) return this.become('failed', problem);
    this.become('unplugged', whileRetrying(problem));
    const { count } = this;
    const retry = async (): Promise<void> => {
      if (signal.aborted || this.state !== 'unplugged' || this.count !== count) return;
      const next = await this.open(signal);
      if (next && !signal.aborted) this.keepTrying(next, signal);
    };
    void this.backoff.wait(this.data.config.link, signal).then(() => this.steps.take(retry));
  }

  private stopTrying(): void {
    this.trying.abort();
    this.trying = new AbortController();
  }

  private async close(why: string): Promise<void> {
    if (this.state !== 'connected') return;
    this.ending?.abort();
    await this.link.close();
    await this.closed(nowMs(), why);
  }

  private async closed(atMs: number, why: string): Promise<void> {
    this.journal.note(this.data.id, { kind: 'connection', what: why, who: 'Sonde' });
    this.data.intake.closed(this.axisS(atMs), why);
    await this.data.recorder?.seal();
  }

  private become(state: ConnectionState, notice: Notice | undefined): void {
    this.state = state;
    this.notice = notice;
  }

  private axisS(atMs: number): number {
    return (atMs - this.originMs) / 1000;
  }
}
