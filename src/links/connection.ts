import type { Journal } from '../core/audit/journal';
import { takesReadsAsFrames } from '../core/decode/scriptDecoder';
import type { ConnectionState, Grant, Hearing, Notice } from '../core/engine/api';
import { LOST, UNPLUGGED } from '../core/engine/intake';
import type { SourceData } from '../core/engine/sourceData';
import { isSame } from '../core/isSame';
import { hasSerialLine } from '../core/lineSpeed';
import { destinationOf, isNetworkLink } from '../core/network/address';
import type { LinkConfig } from '../core/project/source';
import { Turns } from '../core/turns';
import { hear } from './hearing';
import { Inflow } from './inflow';
import type { Link, LinkListener } from './link';
import { nowMs } from './link';
import { RELEASED_NOTICE, STUCK_NOTICE, UNPLUGGED_NOTICE } from './notices';
import { unlessStuck } from './patience';
import { Backoff, mayPass, whileRetrying } from './reconnection';
import { WriteGate } from './writeGate';

/** One source's link through its life: opening, losing, releasing and reopening it, one step at a time. */
export class Connection extends WriteGate {
  state: ConnectionState = 'disconnected';
  notice: Notice | undefined;
  watcher: { opened(): void; portReplaced(): void } | undefined;
  /** The kind that the link was made for. */
  linkKind: LinkConfig['kind'];
  private wasSimulated: boolean | undefined;
  private ending: AbortController | undefined;
  /** Outlasts `ending`, since what arrives while the link closes belongs in the capture. */
  private heeding: AbortController | undefined;
  private readonly steps = new Turns();
  private readonly inflow: Inflow;
  private applied: LinkConfig | undefined;
  private followed: LinkConfig;
  private grant: Grant | undefined;
  /** Aborts to stop waiting for a link to open. A step takes its signal when it is queued, so that any later disconnect ends it. */
  private trying = new AbortController();
  private backoff = new Backoff();

  constructor(data: SourceData, link: Link, originMs: number, journal: Journal, sliceBytes = Infinity) {
    super(data, link, originMs, journal);
    this.inflow = new Inflow(data.intake, sliceBytes);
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
      const problem = await this.close(state === 'released' ? 'Port released' : 'Disconnected');
      this.become(state, problem ?? (state === 'released' ? RELEASED_NOTICE : undefined));
    });
  }

  /** Reopens after an unplug, and only then: a released port is never taken. `obstacle` is a reason not to try. */
  resume(obstacle: Notice | undefined): Promise<void> {
    const { signal } = this.trying;
    return this.steps.take(async () => {
      if (this.state !== 'unplugged' || signal.aborted) return;
      const problem = obstacle ?? (await this.open(signal));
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
    const { signal } = this.trying;
    return this.steps.take(async () => {
      const { link: config } = this.data.config;
      if (config.kind !== this.linkKind) return;
      if (this.state !== 'connected' || isSame(config, this.applied)) return;
      this.applied = config;
      if ((await unlessStuck(this.link.adjust(config))) === true)
        return this.data.intake.note(
          'setting',
          hasSerialLine(config)
            ? `DTR ${config.dtr ? 'on' : 'off'}, RTS ${config.rts ? 'on' : 'off'}`
            : 'Settings changed',
          this.axisS(nowMs()),
        );
      await this.close('Settings changed');
      if (signal.aborted) return this.become('disconnected', undefined);
      const problem = await this.open(signal);
      if (problem) this.become('failed', problem);
    });
  }

  /** Hears the port at another baud rate. It never writes, and what it hears is no part of the capture. */
  listen(baudRate: number): Promise<Hearing> {
    const { signal } = this.trying;
    return this.steps.take(async () => {
      const { link: config, name } = this.data.config;
      if (!hasSerialLine(config)) throw new Error(`${name} is not a serial port, so it has no baud rate.`);
      await this.close('Finding the baud rate');
      this.become('disconnected', undefined);
      const heard = await unlessStuck(hear(this.link, { ...config, baudRate }), signal);
      if (heard === 'stuck') throw new Error(STUCK_NOTICE.message);
      return heard;
    });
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

  private async open(signal: AbortSignal): Promise<Notice | undefined> {
    const { data, grant, link } = this;
    const config = data.config.link;
    if (isNetworkLink(config) && (signal.aborted || grant?.destination !== destinationOf(config)))
      return { code: 'allow', message: `It would contact ${config.url}, which you have not allowed yet.` };
    const startS = this.axisS(nowMs());
    // Bytes can beat the link's own answer across a thread boundary.
    let isOpen = false;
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
    // A link that was given up on may still speak.
    const heeding = (this.heeding = new AbortController());
    const wantsMessagesApart = (): boolean =>
      data.config.decoder.kind === 'script' && takesReadsAsFrames(data.config.decoder);
    const listener: LinkListener = {
      wantsMessagesApart,
      data: (bytes, atMs) => {
        if (heeding.signal.aborted) return undefined;
        markOpen();
        const taken = this.inflow.add(bytes, this.axisS(atMs), wantsMessagesApart());
        this.holder?.hear(bytes);
        return taken;
      },
      lineError: (error, atMs) => {
        if (heeding.signal.aborted) return;
        markOpen();
        data.intake.lineError(error, this.axisS(atMs));
      },
      lost: (atMs, notice) =>
        void this.steps.take(async () => heeding.signal.aborted || this.lose(atMs, notice, signal)),
    };
    const opened = link.open(config, listener, { secret: grant?.secret, signal });
    const problem = await unlessStuck(opened, signal);
    if (problem) heeding.abort();
    if (problem === 'stuck') {
      void opened.then((late) => (late ? undefined : link.close())).catch(() => undefined);
      if (isOpen) data.intake.closed(this.nowS(), 'Disconnected');
      return STUCK_NOTICE;
    }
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

  /** However the link or the disk behaves, this ends, so that the steps behind it get their turn. */
  private async close(why: string): Promise<Notice | undefined> {
    if (this.state !== 'connected') return undefined;
    this.ending?.abort();
    const closing = this.link.close().catch(() => 'stuck');
    let outcome = await unlessStuck(closing);
    // A link waits for its last read to be taken, which after a flood can be long.
    if (outcome === 'stuck' && this.inflow.pending)
      outcome = await this.inflow.pending.then(() => unlessStuck(closing));
    await this.closed(nowMs(), why);
    return outcome === 'stuck' ? STUCK_NOTICE : undefined;
  }

  private async closed(atMs: number, why: string): Promise<void> {
    this.heeding?.abort();
    this.abandonWrites();
    if (this.inflow.pending) await this.inflow.pending;
    this.journal.note(this.data.id, { kind: 'connection', what: why, who: 'Sonde' });
    this.data.intake.closed(this.axisS(atMs), why);
    // A seal that is slow goes on by itself.
    if (this.data.recorder) await unlessStuck(this.data.recorder.seal());
  }

  private become(state: ConnectionState, notice: Notice | undefined): void {
    this.state = state;
    this.notice = notice;
  }
}
