import type { CaptureInfo, Period } from '../capture/entry';
import type { CaptureEvent, CaptureRecord } from '../capture/format';
import type { Decoder, DecoderOutput } from '../decode/decoder';
import { idleDecoder, problemWith, startDecoder } from '../decode/decoderStart';
import { FrameLog } from '../decode/frameLog';
import { transcoder } from '../files/transcoder';
import type { ScriptHost } from '../scripts/host';
import { RepliesDecoder } from '../send/replies/repliesDecoder';
import { ChannelSet } from '../series/channelSet';
import type { Clock } from '../series/clock';
import { createClock } from '../series/clocks';
import type { PageStore } from '../series/pages';
import { countOf, messageOf } from '../text';
import { ArrivalMap } from './arrivalMap';
import { ByteTimes } from './byteTimes';
import { EventLog } from './eventLog';
import { RawLog } from './rawLog';

export const OVERRUN = 'Overrun error';

export type Origin = Pick<CaptureInfo, 'kind' | 'learned' | 'encoding'>;

/** A file's encoding is a guess, which must not change the bytes that a binary decoder gets. */
const readsText = (decoder: Period['decoder']): boolean =>
  decoder.kind === 'script'
    ? !decoder.code.includes('parseBytes') && !decoder.studio
    : ['auto', 'table', 'scpi', 'regex', 'gnss', 'can'].includes(decoder.kind);

export interface Means {
  pages: PageStore;
  scripts?: ScriptHost | undefined;
}

/**
 * All that is derived from a capture's records. Live and stored records take this one path, so they give the same.
 * A record is first observed and then decoded, which for a slow script may be much later.
 */
export class Decoding implements DecoderOutput {
  readonly raw = new RawLog();
  readonly log = new EventLog();
  readonly frames = new FrameLog();
  readonly channels: ChannelSet;
  readonly arrivals: ArrivalMap;
  readonly byteTimes: ByteTimes;
  readonly rebootsS: number[] = [];
  clock: Clock;
  /** Counts of the capture's bytes: observed, and handed to the decoder. */
  received = 0;
  decoded = 0;
  missingBytes = 0;
  overruns = 0;
  /** Where the last connection's bytes begin. */
  connectionOffset = 0;
  latestArrivalS = 0;
  private readonly decoders: Decoder[] = [];
  private readonly transcode: (bytes: Uint8Array) => Uint8Array;
  private period: Period;
  /** The decoder's place in `raw`. */
  private position = 0;
  private framesBeforeConnection = 0;
  private reboots = 0;
  private isResuming = false;

  constructor(
    readonly origin: Origin,
    /** Those that have not begun may still be changed. */
    public periods: Period[],
    private readonly means: Means,
  ) {
    const { decoder } = (this.period = periods[0]!);
    this.channels = new ChannelSet(means.pages);
    this.arrivals = new ArrivalMap(means.pages);
    this.byteTimes = new ByteTimes(means.pages);
    this.clock = this.clockFor(this.period);
    this.decoders.push(startDecoder(decoder, this, origin.learned?.[decoder.kind], means.scripts));
    this.transcode = transcoder(readsText(decoder) ? origin.encoding : undefined);
  }

  get decoder(): Decoder {
    return this.decoders.at(-1)!;
  }

  get replies(): RepliesDecoder | undefined {
    return this.decoder instanceof RepliesDecoder ? this.decoder : undefined;
  }

  /** How many frames of the last connection were plotted. */
  get connectionFrames(): number {
    return Math.max(0, this.frames.counts.plotted - this.framesBeforeConnection);
  }

  /** The time of its newest sample. */
  get newestS(): number {
    return Math.max(...this.channels.all().map(({ series }) => series.latestS));
  }

  /** What a decoding of the bytes that follow needs to know. */
  get learned(): Origin['learned'] {
    const { learned } = this.decoder;
    return learned === undefined ? this.origin.learned : { [this.period.decoder.kind]: learned };
  }

  /** Resolves once scripts have answered for all that they have been handed so far. */
  async answered(): Promise<void> {
    for (const { pending } of this.decoders) await pending;
    this.noteReboots();
  }

  apply(record: CaptureRecord): void {
    this.decode(record, this.observe(record));
  }

  /** Returns received bytes as the decoder needs them. */
  observe(record: CaptureRecord): Uint8Array | undefined {
    if (record.kind !== 'received') this.raw.note(record);
    if (record.kind === 'event') return void this.note(record.event, record.toS);
    if (record.kind === 'sent') return void this.noteSend(record.bytes, record.toS);
    if (this.isResuming) this.log.add({ timeS: record.fromS, kind: 'connect', text: 'The capture goes on' });
    this.isResuming = false;
    this.byteTimes.add(this.received, this.received + record.bytes.length, record.fromS, record.toS);
    this.received += record.bytes.length;
    this.latestArrivalS = record.toS;
    const bytes = this.transcode(record.bytes);
    this.raw.add(bytes);
    return bytes;
  }

  /** A fault in a decoder must not reach the port's reader, which would end the capture. */
  decode(record: CaptureRecord, transcoded?: Uint8Array): void {
    try {
      this.feed(record, transcoded);
    } catch (error) {
      this.decoders.push(
        idleDecoder(`Its decoder has failed, but the capture goes on. Choose another decoder. ${messageOf(error)}`),
      );
    }
  }

  private feed(record: CaptureRecord, transcoded: Uint8Array | undefined): void {
    if (record.kind === 'event') {
      const { kind } = record.event;
      if (kind === 'connect') this.framesBeforeConnection = this.frames.counts.plotted;
      if (kind === 'gap' || kind === 'error') this.decoder.interrupt(kind === 'gap' ? 'reopened' : 'damaged');
      return;
    }
    const period = this.periods.findLast(({ offset }) => offset <= this.decoded) ?? this.period;
    const { decoder } = period;
    const readsSends =
      decoder.kind === 'script' ? decoder.studio?.carrier : ['replies', 'modbus'].includes(decoder.kind);
    if (record.kind === 'sent' && !readsSends) return;
    if (period.offset > this.period.offset) this.begin(period);
    if (record.kind === 'sent') this.decoder.sent?.(record.bytes, record.toS);
    else {
      const bytes = transcoded ?? record.bytes;
      this.decoded += record.bytes.length;
      this.position += bytes.length;
      if (bytes.length > 0)
        this.decoder.push({ bytes, offset: this.position - bytes.length, fromS: record.fromS, toS: record.toS });
      this.noteReboots();
      this.noteArrival(record.toS);
    }
  }

  /** The next record comes after this many received bytes, of which some may be missing. */
  skipTo(offset: number): void {
    const missing = offset - this.decoded;
    if (missing > 0 && this.decoded < this.received) {
      // They were observed, but a script lagged until they had left a demo's ring.
      this.decoder.interrupt('reopened');
      this.position += missing;
    } else if (missing > 0 && this.received > 0) {
      const text = `${countOf(missing, 'byte')} not stored, or damaged`;
      for (const kind of ['error', 'gap'] as const)
        this.apply({ kind: 'event', event: { kind, text }, fromS: this.latestArrivalS, toS: this.latestArrivalS });
      this.missingBytes += missing;
      this.isResuming = true;
    }
    this.decoded = offset;
    this.received = Math.max(this.received, offset);
  }

  finish(): void {
    this.decoder.finish();
    this.noteReboots();
  }

  dispose(): void {
    for (const decoder of this.decoders) decoder.close?.();
    this.channels.dispose();
    this.arrivals.dispose();
    this.byteTimes.dispose();
  }

  private note({ kind, text }: CaptureEvent, timeS: number): void {
    if (kind === 'connect') this.connectionOffset = this.received;
    if (kind === 'error' && text === OVERRUN) this.overruns++;
    // The catalogue has the markers as they now stand.
    if (kind !== 'marker') this.log.add({ timeS, kind, text });
  }

  /** A poll's queries would bury every other mark, and their replies show when they were sent. */
  private noteSend(bytes: Uint8Array, timeS: number): void {
    if (!this.decoder.isPolled?.(bytes)) this.log.addSend(bytes, timeS);
  }

  /** A script's samples come later, so their writer notes them. A clock that was found notes its own. */
  private noteArrival(arrivalS: number): void {
    const { config, isFile, heldS } = this.clock;
    if (isFile || this.decoder.script) return;
    const isChosen = config.kind === 'column' || config.kind === 'rate';
    if (isChosen || (heldS === undefined && !this.arrivals.isEmpty)) this.arrivals.add(this.newestS, arrivalS);
  }

  private noteReboots(): void {
    for (const { rebootsS } = this.clock; this.reboots < rebootsS.length; this.reboots++) {
      this.rebootsS.push(rebootsS[this.reboots]!);
      this.channels.markRestart(rebootsS[this.reboots]);
    }
  }

  private begin(period: Period): void {
    this.clock = this.clockFor(period);
    this.reboots = 0;
    // A decoder that is still guessing would withdraw the earlier samples along with its guess.
    if (
      period.decoder.kind === this.period.decoder.kind &&
      !this.decoder.isGuessing &&
      !problemWith(period.decoder) &&
      !problemWith(this.period.decoder)
    )
      this.decoder.retune(period.decoder);
    else {
      this.decoder.interrupt('reopened');
      this.channels.settle();
      this.decoders.push(startDecoder(period.decoder, this, undefined, this.means.scripts));
    }
    this.period = period;
  }

  private clockFor({ clock }: Period): Clock {
    return createClock(clock, this.origin.kind === 'file' ? 'file' : 'live', this.arrivals);
  }
}
