import { LF } from '../../bytes';
import { LIMITS } from '../../limits';
import type { DecoderConfig } from '../../project/decoding';
import { textOf } from '../../text';
import { CanDecoder } from '../can/canDecoder';
import type { Arrival, Decoder, DecoderOutput, FieldSpan, Finding, Interruption } from '../decoder';
import { indexIn } from '../protocols/ascii';
import { ProtocolDecoder } from '../protocols/protocolDecoder';
import type { AutoOptions } from '../text/autoDecoder';
import { AutoDecoder } from '../text/autoDecoder';
import { quoteOf } from '../text/linePlotter';
import type { Signature } from './signatures';
import type { Sighting } from './sniffer';
import { KEPT_BYTES, partOf, Sniffer } from './sniffer';

/** A protocol that has no frame in this many bytes gives the stream back, at the next line end. */
const PATIENCE_BYTES = 16_384;
const LONGEST_WAIT_FOR_LINE_END = 1024;

/** While a protocol has the stream. */
interface Hold {
  protocols: ProtocolDecoder | CanDecoder;
  ownLine: RegExp | undefined;
  /** The text decoder has had the lines before this place already. */
  textSeenUntil: number;
  checkAt: number;
  framesAtCheck: number;
}

/** Where a connection began, and the log at that point. */
interface Opening {
  offset: number;
  total: number;
  plotted: number;
}

/**
 * The `auto` decoder. Text is decoded at once, with nothing held back. When the same bytes prove a protocol, what was
 * made of them is taken back, and they are decoded again as frames.
 */
export class DetectingDecoder implements Decoder {
  private readonly sniffer = new Sniffer();
  private text: AutoDecoder;
  /** The text decoder has had only this connection's bytes, so another can replace it. */
  private isTextReplaceable = true;
  private protocols: ProtocolDecoder | undefined;
  private can: CanDecoder | undefined;
  private hold: Hold | undefined;
  private opening: Opening | undefined;

  constructor(
    private readonly output: DecoderOutput,
    private options: AutoOptions,
  ) {
    this.text = new AutoDecoder(output, options);
  }

  /** The decoders of the protocols that have been seen. */
  private get found(): Hold['protocols'][] {
    return [this.protocols, this.can].filter((decoder) => decoder !== undefined);
  }

  get format(): string {
    return [...this.found, this.text].flatMap(({ formats }) => formats).join(', ') || 'unknown';
  }

  get notices(): ReadonlySet<string> {
    return new Set([this.text, ...this.found].flatMap(({ notices }) => [...notices]));
  }

  get understood(): Finding[] {
    return [...this.found, this.text].flatMap(({ understood }) => understood);
  }

  get learned(): AutoDecoder['learned'] {
    return this.text.learned;
  }

  get isGuessing(): boolean {
    return this.text.isGuessing;
  }

  push(arrival: Arrival): void {
    const { frames } = this.output;
    this.opening ??= { offset: arrival.offset, total: frames.total, plotted: frames.counts.plotted };
    for (let rest: Arrival | undefined = arrival; rest && rest.bytes.length > 0;)
      rest = this.hold ? this.pushFrames(rest, this.hold) : this.pushText(rest);
  }

  finish(): void {
    const sighting = this.sniffer.finish();
    if (sighting) this.handOver(sighting);
    this.hold?.protocols.finish();
    this.text.finish();
  }

  interrupt(interruption: Interruption): void {
    for (const decoder of this.found) decoder.interrupt(interruption);
    this.text.interrupt(interruption);
    if (interruption === 'damaged' || !this.opening) return;
    this.hold = this.opening = undefined;
    this.sniffer.restart();
    this.isTextReplaceable = this.found.length > 0 && this.text.formats.length === 0;
    if (!this.isTextReplaceable) return;
    this.output.channels.settle();
    this.options = { ...this.options, header: this.text.learned };
    this.text = new AutoDecoder(this.output, this.options);
  }

  retune(config: DecoderConfig): void {
    if (config.kind === 'auto') this.options = { ...this.options, decimalMark: config.decimalMark };
    this.text.retune(config);
  }

  explain(frame: Uint8Array): FieldSpan[] {
    return this.found.flatMap((decoder) => decoder.explain(frame));
  }

  /** Returns what is left of the read. */
  private pushText(arrival: Arrival): Arrival | undefined {
    const sighting = this.sniffer.watch(arrival);
    if (!sighting) return void this.text.push(arrival);
    // Up to the same byte whatever the reads were, so that the same is left of it.
    if (sighting.end > arrival.offset) this.text.push(partOf(arrival, arrival.offset, sighting.end));
    this.handOver(sighting);
    return partOf(arrival, sighting.end);
  }

  private handOver({ signature, start, end }: Sighting): void {
    const { output, sniffer } = this;
    const { frames } = output;
    const opening = this.opening!;
    this.text.share();
    const isEarly = end - opening.offset <= KEPT_BYTES && frames.total - opening.total < LIMITS.framesLogged;
    const replacesText = isEarly && this.isTextReplaceable;
    const from = replacesText || (isEarly && frames.counts.plotted <= opening.plotted) ? opening.offset : start;
    frames.forgetFrom(from);
    if (replacesText) {
      output.channels.clear();
      output.clock.reset();
      (this.text = new AutoDecoder(output, this.options)).share();
    }
    const protocols = this.decoderFor(signature.config);
    const textSeenUntil = replacesText ? 0 : end;
    this.hold = {
      protocols,
      ownLine: signature.ownLine,
      textSeenUntil,
      checkAt: end + PATIENCE_BYTES,
      framesAtCheck: 0,
    };
    for (const arrival of sniffer.replay(from, end)) protocols.push(arrival);
    this.hold.framesAtCheck = protocols.frameCount;
    sniffer.restart();
  }

  private decoderFor(config: Signature['config']): Hold['protocols'] {
    const takeLine = (line: Arrival): void => this.takeLine(line);
    if (config.kind === 'can') return (this.can ??= new CanDecoder(this.output, config, takeLine));
    this.protocols?.retune(config);
    return (this.protocols ??= new ProtocolDecoder(this.output, config, takeLine));
  }

  private pushFrames(arrival: Arrival, hold: Hold): Arrival | undefined {
    const { bytes, offset } = arrival;
    const { protocols, checkAt } = hold;
    const last = checkAt + LONGEST_WAIT_FOR_LINE_END - offset;
    const lineEnd = indexIn(bytes, LF, Math.max(0, checkAt - offset), Math.min(bytes.length, last));
    if (lineEnd >= bytes.length) return void protocols.push(arrival);
    const end = offset + lineEnd + 1;
    protocols.push(partOf(arrival, offset, end));
    if (protocols.frameCount === hold.framesAtCheck) {
      protocols.finish();
      this.hold = undefined;
    }
    hold.checkAt = end + PATIENCE_BYTES;
    hold.framesAtCheck = protocols.frameCount;
    return partOf(arrival, end);
  }

  private takeLine(line: Arrival): void {
    const { bytes, offset: start, toS: timeS } = line;
    const { ownLine, textSeenUntil } = this.hold!;
    const isOwn = ownLine?.test(textOf(bytes));
    if (!isOwn && start >= textSeenUntil) return this.text.push(line);
    const reason = isOwn ? 'Part of a frame that was cut or damaged.' : 'Text between frames.';
    const quote = quoteOf(textOf(bytes).trim());
    this.output.frames.note({ start, end: start + bytes.length, timeS, fate: 'text', reason, quote });
  }
}
