import type { CaptureRecord } from '../../core/capture/format';
import type { Sender } from '../../core/engine/api';
import { secondsPerByte } from '../../core/lineSpeed';
import type { Answer } from '../../core/modbus/api';
import { Exchange } from '../../core/modbus/exchange';
import type { Request } from '../../core/modbus/frames';
import { isRead, parseRequest, spellRequest } from '../../core/modbus/frames';
import type { Bus } from '../../core/modbus/registers';
import { busOf } from '../../core/modbus/registers';
import { rtuReplyBytes } from '../../core/modbus/replies';
import { isOver, pause } from '../../core/pause';
import type { Connection } from '../connection';
import { nowMs } from '../link';

/** RTU frames are apart by 3.5 characters, and above 19,200 baud by a fixed time. */
const SILENCE = { characters: 3.5, leastMs: 1.75 };
/** So that the rounding of a capture's times cannot put a request on the other side of a doubt's end. */
const DOUBT_MARGIN_MS = 5;
const LAST_TRANSACTION = 0x7f_ff;
const STOPPED = 'It was stopped, or the device was disconnected, so nothing was sent.';

/** The request that is on the line. */
interface Flight {
  request?: Request | undefined;
  answer?: Answer;
  ending: AbortController;
}

/** Asks one source's units, one request at a time. It hears nothing until it is first used. */
export class Master {
  private exchange: Exchange | undefined;
  private transaction = 0;
  private heardMs = -Infinity;
  private flight: Flight | undefined;
  /** Aborts at each reply, which may have ended a doubt. */
  private nextReply = new AbortController();

  constructor(private readonly connection: Connection) {}

  /** Whether any request has gone without its reply. */
  get isOwed(): boolean {
    return (this.exchange?.open.length ?? 0) > 0;
  }

  nextTransaction(): number {
    return (this.transaction = (this.transaction % LAST_TRANSACTION) + 1);
  }

  /** How long a request would have to wait, lest a late reply be taken for its own. */
  doubtMs(bus: Bus, frame: Uint8Array): number {
    const untilS = this.exchangeOn(bus).doubtfulUntilS(parseRequest(bus.framing, frame)!);
    return Math.max(0, 1000 * (untilS - this.connection.nowS()) + DOUBT_MARGIN_MS);
  }

  /** `write` passes the frame through the write gate. It rejects only if that does, or if a signal aborts. */
  async ask(bus: Bus, frame: Uint8Array, write: () => Promise<unknown>, signals: AbortSignal[]): Promise<Answer> {
    for (;;) {
      const answer = await this.connection.queries.take(async () => {
        await this.awaitSilence(bus, signals);
        if (isOver(signals)) throw new Error(STOPPED);
        if (this.doubtMs(bus, frame) > 0) return undefined;
        return this.exchangeOnce(bus, parseRequest(bus.framing, frame)!, write);
      });
      if (answer) return answer;
      // Out of turn, so that other units and controls go on meanwhile.
      await pause(this.doubtMs(bus, frame), ...signals, this.nextReply.signal);
    }
  }

  /** One request by a person or the assistant. */
  askFor(sender: Sender, bus: Bus, frame: Uint8Array): Promise<Answer> {
    const { connection } = this;
    const { opening } = connection;
    connection.linkFor(sender);
    return this.ask(bus, frame, () => connection.write(frame, sender, opening), [opening]);
  }

  /** For controls and senders. A request to a Modbus source waits its turn and fails with its reply. Other bytes just go. */
  async send<Result>(bytes: Uint8Array, write: () => Promise<Result>, signals: AbortSignal[]): Promise<Result> {
    const { decoder } = this.connection.data.config;
    const bus = decoder.kind === 'modbus' && busOf(decoder);
    const request = bus && parseRequest(bus.framing, bytes);
    if (!bus || !request) return write();
    let result: Result;
    const { fault } = await this.ask(bus, bytes, async () => (result = await write()), signals);
    const isBroadcast = bus.framing === 'rtu' && request.unitId === 0 && !isRead(request);
    if (fault && !isBroadcast) throw new Error(`${fault.reason} That was ${spellRequest(request)}.`);
    return result!;
  }

  private get byteMs(): number {
    const { link } = this.connection.data.config;
    return link.kind === 'serial' ? 1000 * secondsPerByte(link) : 0;
  }

  /** A line that never falls silent is talked over in the end, and the reply's fault then says so. */
  private async awaitSilence({ framing, pauseMs, timeoutMs }: Bus, signals: AbortSignal[]): Promise<void> {
    const gapMs = framing === 'rtu' ? Math.max(SILENCE.leastMs, SILENCE.characters * this.byteMs) : 0;
    const silenceMs = Math.max(pauseMs, gapMs);
    const latestMs = nowMs() + silenceMs + timeoutMs;
    const leftMs = (): number =>
      Math.min(latestMs, Math.max(this.heardMs, this.connection.idleAtMs) + silenceMs) - nowMs();
    while (leftMs() > 0 && !isOver(signals)) await pause(leftMs(), ...signals);
  }

  private async exchangeOnce(bus: Bus, request: Request, write: () => Promise<unknown>): Promise<Answer> {
    const exchange = this.exchangeOn(bus);
    const { opening } = this.connection;
    // Before the write, because a reply can beat it.
    const flight: Flight = (this.flight = { ending: new AbortController() });
    try {
      await write();
      const wireMs = (request.frame.length + rtuReplyBytes(request)) * this.byteMs;
      // A stop does not end the wait: the line is taken until the reply has come.
      await pause(bus.timeoutMs + wireMs, opening, flight.ending.signal);
    } finally {
      this.flight = undefined;
    }
    if (flight.answer) return flight.answer;
    if (opening.aborted || !exchange.pending) throw new Error('The device was disconnected before it answered.');
    return exchange.pending.hasCopy ? { data: new Uint8Array(), isUnsure: true } : { fault: exchange.fault };
  }

  private exchangeOn(bus: Bus): Exchange {
    if (this.exchange) return Object.assign(this.exchange, { bus });
    const exchange = (this.exchange = new Exchange(bus, {
      heard: (heard) => {
        if (heard.kind === 'answer') this.land(heard.request, heard.outcome);
        if (heard.kind === 'answer' || heard.kind === 'late') this.endDoubt();
      },
      // Something was sent from the terminal meanwhile.
      unanswered: (request, fault) => this.land(request, { fault }),
    }));
    this.connection.data.intake.listeners.add((record: CaptureRecord) => {
      if (record.kind === 'received') {
        this.heardMs = nowMs();
        exchange.received({ ...record, offset: 0 });
      } else if (record.kind === 'sent') {
        exchange.sent(record.bytes, record.toS);
        if (this.flight) this.flight.request ??= exchange.pending;
      } else if (record.kind === 'event' && record.event.kind === 'gap') exchange.interrupt('reopened');
    });
    return exchange;
  }

  private land(request: Request, answer: Answer): void {
    if (this.flight?.request !== request) return;
    this.flight.answer = answer;
    this.flight.ending.abort();
  }

  private endDoubt(): void {
    this.nextReply.abort();
    this.nextReply = new AbortController();
  }
}
