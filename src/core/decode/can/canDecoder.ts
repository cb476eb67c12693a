import { hasAt, joinBytes, LF } from '../../bytes';
import { indexFor } from '../../can/indexFor';
import { LIMITS } from '../../limits';
import type { CanConfig } from '../../project/can';
import type { DecoderConfig } from '../../project/decoding';
import { countOf, grouped } from '../../text';
import type { Arrival, Decoder, DecoderOutput, FieldSpan, Finding, Interruption } from '../decoder';
import type { Unplotted } from '../frames/frameFormat';
import type { TextSink } from '../frames/gaps';
import { textAt } from '../protocols/ascii';
import { quoteOf } from '../text/linePlotter';
import type { Shared } from './bus';
import { Bus } from './bus';
import { CanChannels } from './canChannels';
import { parseCandump } from './candump';
import { CanFrame } from './canFrame';
import { CanLines, endsLine } from './canLines';
import { dbcFindings, frameSpans, idFindings } from './findings';
import { FrameTimes } from './frameTimes';
import { adapterReply, BELL, parseSlcan } from './slcan';

const rejected = (reason: string): Unplotted => ({ fate: 'rejected', reason });
const CUT = rejected('Part of a line that is too long for a frame, or that lost some bytes.');
const DAMAGED = rejected('It looks like a CAN frame, but its id, length or data are wrong.');
const ERROR_FRAME = rejected('An error frame. Check the bit rate, the termination and the wiring.');
const REFUSED: Unplotted = {
  fate: 'text',
  reason: 'A bell: the adapter refused a command. One is usual on opening, from closing what was not open.',
};
const TOO_MANY = rejected(
  `A source can have ${grouped(LIMITS.canIds)} CAN ids on ${LIMITS.canBuses} buses, so further ones are not decoded.`,
);
const NOTHING_MATCHES =
  'None of the ids on the bus is in the DBC. Check that it is the right file, or match by PGN in the decoder.';
const FRAMES_TO_MISS_DBC = 100;
const FRAME_LIKE = /^[tTrRdDbB][\da-fA-F]{4}|[\da-fA-F]{3}#|[\da-fA-F]{3} +\[\d\d?\]/;
const BYTE_ORDER_MARK = Uint8Array.of(0xef, 0xbb, 0xbf);

/** SLCAN and candump lines, to signals by a DBC or else to each id's rate and bytes. */
export class CanDecoder implements Decoder {
  readonly isGuessing = false;
  readonly learned = undefined;
  /** How many valid frames there have been. */
  frameCount = 0;
  private readonly counts = { SLCAN: 0, candump: 0, bells: 0, errors: 0 };
  private readonly limitsReached = new Set<string>();
  private readonly frame = new CanFrame();
  private readonly shared: Shared;
  private readonly lines = new CanLines(
    (bytes, start, end, position, arrivalS) => this.takeLine(bytes, start, end, position, arrivalS),
    (bytes, start, end, position, arrivalS) =>
      this.setAside(CUT, end - start, position, arrivalS, textAt(bytes, start, end)),
  );
  private times = new FrameTimes();
  /** A file's first frames, until it is known whether their stamps are times or intervals. */
  private readonly undated: Parameters<CanDecoder['takeFrame']>[] = [];
  private buses: Bus[] = [];
  private dbcName = '';
  private isFirstLine = true;

  /** `textSink` takes the lines that have nothing to do with CAN. Without it they are only logged. */
  constructor(
    private readonly output: DecoderOutput,
    config: CanConfig,
    private readonly textSink?: TextSink,
  ) {
    const { limitsReached: notices } = this;
    this.shared = { index: undefined, channels: new CanChannels(output.channels, notices), notices, ids: 0 };
    this.retune(config);
  }

  get formats(): string[] {
    return (['SLCAN', 'candump'] as const).filter((name) => this.counts[name] > 0).map((name) => `CAN (${name})`);
  }

  get format(): string {
    return this.formats.join(', ') || 'unknown';
  }

  get notices(): ReadonlySet<string> {
    const isUnmatched = this.shared.index && this.frameCount >= FRAMES_TO_MISS_DBC && this.shared.channels.size === 0;
    return new Set([...this.limitsReached, ...(isUnmatched ? [NOTHING_MATCHES] : [])]);
  }

  get understood(): Finding[] {
    const { index } = this.shared;
    const { bells, errors } = this.counts;
    return [
      ...(index ? dbcFindings(this.dbcName, index) : [{ label: 'DBC', value: 'None. Drop one to see signals.' }]),
      ...(bells > 0 ? [{ label: 'Refused by the adapter', value: countOf(bells, 'command') }] : []),
      ...(errors > 0 ? [{ label: 'Bus errors', value: countOf(errors, 'error frame') }] : []),
      ...idFindings(this.buses, this.hasSeconds),
    ];
  }

  /** A log with no times only counts its frames. */
  private get hasSeconds(): boolean {
    const { clock } = this.output;
    return !clock.isFile || clock.basis.kind !== 'samples';
  }

  push(arrival: Arrival): void {
    this.lines.push(arrival);
  }

  finish(): void {
    this.lines.end(this.output.clock.isFile);
    this.takeUndated();
  }

  interrupt(interruption: Interruption): void {
    this.takeUndated();
    for (const bus of this.buses) bus.interrupt();
    if (interruption === 'damaged') return this.lines.damage();
    this.lines.end(false);
    this.times = new FrameTimes();
    this.output.clock.restart();
    this.isFirstLine = true;
  }

  retune(config: DecoderConfig): void {
    if (config.kind !== 'can') return;
    Object.assign(this.shared, { index: indexFor(config), ids: 0 });
    this.dbcName = config.dbc?.name ?? '';
    this.buses = this.buses.map(({ name, prefix }) => new Bus(name, prefix, this.shared));
  }

  explain(line: Uint8Array): FieldSpan[] {
    const frame = new CanFrame();
    const end = line.findLastIndex((byte) => !endsLine(byte)) + 1;
    const isFrame = parseSlcan(line, 0, end, frame) || parseCandump(line, 0, end, frame);
    return isFrame ? frameSpans(frame, new Bus(line, '', this.shared)) : [];
  }

  private takeLine(bytes: Uint8Array, from: number, end: number, position: number, arrivalS: number): void {
    const { frame, counts, isFirstLine } = this;
    const { clock } = this.output;
    const start = isFirstLine && hasAt(bytes, from, BYTE_ORDER_MARK) ? from + BYTE_ORDER_MARK.length : from;
    const length = end - from;
    this.isFirstLine = false;
    if (parseSlcan(bytes, start, end, frame)) counts.SLCAN++;
    else if (!parseCandump(bytes, start, end, frame))
      return this.takeText(bytes.subarray(from, end), position, arrivalS);
    // candump puts something before the bus, so a connection that opens with that may have cut its name.
    else if (isFirstLine && !clock.isFile && frame.busStart === start)
      return this.setAside(CUT, length, position, arrivalS);
    else counts.candump++;

    this.frameCount++;
    if (frame.kind === 'error') {
      counts.errors++;
      return this.setAside(ERROR_FRAME, length, position, arrivalS);
    }
    const busIndex = this.busIndexOf(bytes);
    if (this.times.preview(frame, busIndex) && clock.isFile)
      return void this.undated.push([frame.copy(), busIndex, length, position, arrivalS]);
    if (this.undated.length > 0) this.takeUndated();
    this.takeFrame(frame, busIndex, length, position, arrivalS);
  }

  private takeUndated(): void {
    for (const held of this.undated.splice(0)) this.takeFrame(...held);
  }

  private takeFrame(frame: CanFrame, busIndex: number, length: number, position: number, arrivalS: number): void {
    const { clock, frames } = this.output;
    const bus = this.buses[busIndex];
    const route = bus?.routeOf(frame);
    if (!route) {
      this.limitsReached.add(TOO_MANY.reason);
      return this.setAside(TOO_MANY, length, position, arrivalS);
    }
    const timeS = this.times.place(frame, route, clock, arrivalS, position);
    const verdict = bus!.take(frame, route, timeS, this.hasSeconds);
    if (typeof verdict === 'string') frames.plotted(position, position + length + 1, timeS, verdict);
    else this.setAside(verdict, length, position, timeS);
  }

  private takeText(line: Uint8Array, position: number, arrivalS: number): void {
    const note = (verdict: Unplotted, quote?: string): void =>
      this.setAside(verdict, line.length, position, arrivalS, quote);
    if (line[0] === BELL) {
      this.counts.bells++;
      return this.setAside(REFUSED, 0, position, arrivalS);
    }
    const text = textAt(line, 0, line.length);
    const reply = adapterReply(text);
    if (reply) note({ fate: 'header', reason: reply }, text);
    else if (/^\s*(?:#|$)/.test(text)) note({ fate: 'header', reason: 'A comment.' }, text);
    else if (FRAME_LIKE.test(text)) note(DAMAGED, text);
    else if (this.textSink)
      this.textSink({ bytes: joinBytes([line, Uint8Array.of(LF)]), offset: position, fromS: arrivalS, toS: arrivalS });
    else note({ fate: 'text', reason: 'It is no SLCAN or candump frame.' }, text);
  }

  private setAside({ fate, reason }: Unplotted, length: number, start: number, timeS: number, text?: string): void {
    this.output.frames.note({
      start,
      end: start + length + 1,
      timeS,
      fate,
      reason,
      ...(text && { quote: quoteOf(text) }),
    });
  }

  /** The channels of a bus such as can0 get no prefix, so that they have the same ids as an adapter's. */
  private busIndexOf(bytes: Uint8Array): number {
    const { buses } = this;
    const { busStart, busEnd } = this.frame;
    for (let i = 0; i < buses.length; i++)
      if (buses[i]!.name.length === busEnd - busStart && hasAt(bytes, busStart, buses[i]!.name)) return i;
    if (buses.length === LIMITS.canBuses) return -1;
    const name = textAt(bytes, busStart, busEnd);
    const isPlain = /^\D*0?$/.test(name) && buses.every(({ prefix }) => prefix);
    return buses.push(new Bus(bytes.slice(busStart, busEnd), isPlain ? '' : name || 'adapter', this.shared)) - 1;
  }
}
