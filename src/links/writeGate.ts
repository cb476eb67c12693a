import type { AuditKind } from '../core/audit/entry';
import type { Journal } from '../core/audit/journal';
import { Seat } from '../core/console/seat';
import type { InputSignals, Sender, Written } from '../core/engine/api';
import type { SourceData } from '../core/engine/sourceData';
import { hasSerialLine, onlyReads, secondsPerByte } from '../core/lineSpeed';
import { hasTopics, topicFor } from '../core/network/address';
import { recordOf } from '../core/network/topicRecord';
import { bytesOf } from '../core/text';
import { Turns } from '../core/turns';
import type { Link } from './link';
import { nowMs } from './link';

/** A sender that a person has armed. Its permit is a symbol, so nothing outside the engine can name one. */
export type Writer = Sender | { kind: 'armed'; permit: symbol };

/** A permit is named after its sender. */
const nameOf = (writer: Writer): string | undefined =>
  writer.kind === 'armed' ? writer.permit.description : writer.name;

/** The only way to a source's device. It knows who asked, and which opening of the link the bytes were meant for. */
export class WriteGate {
  /** How often the link has opened. */
  count = 0;
  /** Aborts as soon as the link begins to close, so that nothing meant for this opening reaches a later one. */
  opening: AbortSignal = AbortSignal.abort();
  /** When all that was written will have left the port. */
  idleAtMs = 0;
  /** Of the senders that are armed for this source. */
  readonly permits = new Set<symbol>();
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
  private readonly unfinished = new Set<(error: Error) => void>();

  constructor(
    readonly data: SourceData,
    protected link: Link,
    private readonly originMs: number,
    protected readonly journal: Journal,
  ) {}

  /** Throws unless this sender may use the link now. */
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
    if (onlyReads(config)) throw new Error(`${name} only reads. To send, use a WebSocket or MQTT.`);
    if (topic !== undefined && !hasTopics(config))
      throw new Error(`${name} is not an MQTT broker, so it has no topics.`);
    if (topic === undefined && hasTopics(config))
      throw new Error(`A message to ${name} needs a topic. Name one, or set "Publish to" in its settings.`);
    const record = topic === undefined ? bytes : bytesOf(recordOf(topic, bytes));
    if (!this.holder?.isFile) seat.send(record, sender.kind);
    const sentS = this.nowS();
    const timeS = this.data.toAxis(sentS);
    if (hasSerialLine(config))
      this.idleAtMs = Math.max(this.idleAtMs, nowMs()) + 1000 * bytes.length * secondsPerByte(config);
    // Before the write, so that an echo cannot come first.
    const isWithheld = this.data.intake.sent(record, sentS, this.holder?.isFile);
    const isBurst = this.holder !== undefined || (record.length === 1 && sender.kind === 'user');
    this.journal.wrote(this.data.id, {
      who: nameOf(sender),
      control: sender.kind === 'armed' ? undefined : sender.control,
      bytes: isWithheld || this.holder?.isFile ? undefined : record,
      length: record.length,
      pace: sender.kind === 'armed' ? 'armed' : isBurst ? 'burst' : 'single',
    });
    const writing = topic !== undefined && link.publish ? link.publish(topic, bytes) : link.write(record);
    await new Promise((resolve, reject) => {
      this.unfinished.add(reject);
      void writing.then(resolve, reject).finally(() => this.unfinished.delete(reject));
    });
    return { timeS, ...(isWithheld && { isWithheld }) };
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

  /** For when the link has closed, after which a driver may never answer. */
  protected abandonWrites(): void {
    const message = `${this.data.config.name} was closed or unplugged while sending, so some bytes may not have reached it.`;
    for (const reject of this.unfinished) reject(new Error(message));
    this.unfinished.clear();
  }

  protected seatAt(offset: number): Seat {
    return new Seat(() => this.data.decoding.raw, offset, nowMs);
  }

  private openLink(): Link {
    if (this.opening.aborted) throw new Error(`${this.data.config.name} is not connected. Connect it first.`);
    return this.link;
  }

  protected axisS(atMs: number): number {
    return (atMs - this.originMs) / 1000;
  }
}
