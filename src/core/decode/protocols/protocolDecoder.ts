import type { DecoderConfig } from '../../project/decoding';
import type { ProtocolConfig } from '../../project/protocols';
import { countOf, grouped } from '../../text';
import type { Arrival, Decoder, DecoderOutput, FieldSpan, Finding, Interruption } from '../decoder';
import { FramedDecoder } from '../frames/framedDecoder';
import type { FrameFormat } from '../frames/frameFormat';
import { CUT_OPENING, WRONG_CHECKSUM } from '../frames/frameFormat';
import type { TextSink } from '../frames/gaps';
import { OwnTime } from './ownTime';
import { protocolFormats } from './protocolFormats';

const MOST_TYPES_LISTED = 40;
const LONGEST_CUT_FRAME = 2048;

type Tally = Map<string, { count: number }>;

/** Decodes one protocol, or a family that shares a port, and counts its messages by type. */
export class ProtocolDecoder implements Decoder {
  readonly isGuessing = false;
  readonly learned = undefined;
  /** How many valid frames there have been. */
  frameCount = 0;
  private readonly tallies = new Map<string, Tally>();
  private readonly frames: FramedDecoder;
  /** Where the connection began and with which byte, until its first frame. */
  private opening: { offset: number; byte: number } | 'awaited' | 'passed' = 'awaited';
  private checkedStarts: number[] = [];

  constructor(
    private readonly output: DecoderOutput,
    private config: ProtocolConfig,
    textSink?: TextSink,
  ) {
    const time = new OwnTime(output);
    const formatsFor = (): FrameFormat[] => {
      const formats = protocolFormats(this.config, time, output.clock.isFile);
      this.checkedStarts = formats.flatMap(({ hasChecksum, firstBytes = [] }) => (hasChecksum ? firstBytes : []));
      for (const { name } of formats) if (!this.tallies.has(name)) this.tallies.set(name, new Map());
      return formats;
    };
    this.frames = new FramedDecoder(output, config, {
      formatsFor,
      textSink,
      onRead: (format, type, position) => this.count(format, type, position),
    });
  }

  get formats(): string[] {
    return [...this.tallies].filter(([, tally]) => tally.size > 0).map(([name]) => name);
  }

  get format(): string {
    return this.formats.join(', ') || 'unknown';
  }

  get notices(): ReadonlySet<string> {
    return this.frames.notices;
  }

  get understood(): Finding[] {
    return this.formats.map((label) => {
      const types = [...this.tallies.get(label)!].toSorted(([, a], [, b]) => b.count - a.count);
      const total = types.reduce((sum, [, { count }]) => sum + count, 0);
      const listed = types.slice(0, MOST_TYPES_LISTED).map(([type, { count }]) => `${type} × ${grouped(count)}`);
      return {
        label,
        value: `${countOf(total, 'frame')}: ${listed.join(', ')}${types.length > listed.length ? ', …' : ''}`,
      };
    });
  }

  push(arrival: Arrival): void {
    if (this.opening === 'awaited') this.opening = { offset: arrival.offset, byte: arrival.bytes[0]! };
    this.frames.push(arrival);
  }

  finish(): void {
    this.frames.finish();
  }

  interrupt(interruption: Interruption): void {
    this.frames.interrupt(interruption);
    if (interruption === 'damaged') return;
    this.opening = 'awaited';
    // What the formats remember, such as a frame's length, may not hold for the next connection.
    this.frames.retune(this.config);
  }

  retune(config: DecoderConfig): void {
    this.config = config as ProtocolConfig;
    this.frames.retune(config);
  }

  explain(frame: Uint8Array): FieldSpan[] {
    return this.frames.explain(frame);
  }

  /** Frames vary in length, so whatever precedes the first one may be the end of another, unless it begins like a whole one. */
  private excuseOpening(firstFrame: number): void {
    const { opening } = this;
    const { frames } = this.output;
    this.opening = 'passed';
    if (typeof opening === 'string' || firstFrame - opening.offset > LONGEST_CUT_FRAME) return;
    // MAVLink lists 0 only for the stamps of a log.
    if (opening.byte !== 0 && this.checkedStarts.includes(opening.byte)) return;
    for (const record of frames.recent(Infinity, 'unplotted'))
      if (record.fate === 'rejected' && record.start >= opening.offset && record.reason !== WRONG_CHECKSUM.reason)
        frames.revise(record, CUT_OPENING.fate, CUT_OPENING.reason);
  }

  private count({ name }: FrameFormat, type: string, position: number): void {
    if (this.opening !== 'passed') this.excuseOpening(position);
    this.frameCount++;
    const tally = this.tallies.get(name)!;
    (tally.get(type) ?? tally.set(type, { count: 0 }).get(type)!).count++;
  }
}
