import type { Input } from '../computed/reader';
import type { Channel } from '../engine/catalog';
import type { Decoding } from '../engine/decoding';
import type { SourceData } from '../engine/sourceData';
import { isSame } from '../isSame';
import { sourceOf } from '../project/keys';
import type { Series } from '../series/series';

/** Samples that come while a capture is decoded again wait this long for the new decoder. Then the old one's count. */
const REDECODING_PATIENCE_S = 2;

export interface Surroundings {
  source(id: string): SourceData | undefined;
  channel(id: string): Channel | undefined;
}

/**
 * An alarm's place in one channel. The series under it is replaced when a decoder, a guess or a computation changes. It
 * then finds its place in the new one, so that each live sample is seen once and the past never.
 */
export class Follower {
  source: SourceData | undefined;
  channel: Channel | undefined;
  /** Set while there is a place to read on from, which is its `firstIndex`. */
  input: (Input & { firstIndex: number }) | undefined;
  /** Samples may have arrived that cannot be read yet. */
  isBehind = false;
  private series: Series | undefined;
  private index = 0;
  /** The time of the last sample that is not to be seen again. */
  private seenS = -Infinity;
  private seenValue: number | undefined;
  /** All that arrived up to here has been dealt with. */
  private arrivalS: number;
  private decoding: Decoding | undefined;
  private recorder: SourceData['recorder'];
  private redecodingSinceS: number | undefined;

  constructor(
    readonly id: string,
    private readonly around: Surroundings,
    nowS: number,
  ) {
    const source = around.source(sourceOf(id));
    this.arrivalS = source?.recorder ? source.decoding.latestArrivalS : nowS;
    this.locate(nowS);
    const { channel } = this;
    // A device's clock may be ahead of the arrivals.
    if (!source?.recorder || !channel) return;
    if (channel.isLagging) this.seenS = Math.max(this.seenS, source.decoding.newestS);
    else this.settleAt(channel.series, channel.series.count);
  }

  get problem(): string | undefined {
    const { id, source, channel } = this;
    if (!source) return `There is no source ${sourceOf(id)}. Add it, or change the alarm.`;
    const { name, link } = source.config;
    if (link.kind === 'capture') return `${name} is a recording, and only live data is watched.`;
    if (!source.intake.open) return `${name} is not connected.`;
    if (!channel) return `${id} has not been received.`;
    return channel.problem && `${id}: ${channel.problem}`;
  }

  /** To be called before each reading. */
  locate(nowS: number): void {
    const source = (this.source = this.around.source(sourceOf(this.id)));
    const channel = (this.channel = this.around.channel(this.id));
    this.input = undefined;
    if (!source?.recorder) return;
    if (source.decoding !== this.decoding) this.moveTo(source);
    this.redecodingSinceS = source.progress && (this.redecodingSinceS ?? nowS);
    const isHeld = nowS - (this.redecodingSinceS ?? -Infinity) < REDECODING_PATIENCE_S;
    const isLagging = channel?.isLagging ?? false;
    this.isBehind = isHeld || isLagging || source.lagBytes + (source.decoding.decoder.backlogBytes ?? 0) > 0;
    if (isHeld) return;
    if (!this.isBehind) this.arrivalS = Math.max(this.arrivalS, source.decoding.latestArrivalS);
    if (!channel || (channel.series !== this.series && !this.seek(channel.series, isLagging))) return;
    const { series, calibration, isFlowing = source.intake.open !== undefined } = channel;
    const firstIndex = Math.max(this.index, series.start);
    this.input = { series, source: source.id, calibration, shiftS: 0, isFlowing, isLagging, firstIndex };
  }

  /** Notes that the samples before `index` have been seen. */
  advance(index: number): void {
    if (index <= this.input!.firstIndex) return;
    this.settleAt(this.series!, index);
    const source = this.source!;
    if (this.isBehind)
      this.arrivalS = Math.max(this.arrivalS, Math.min(source.decoding.latestArrivalS, source.toArrival(this.seenS)));
  }

  /** A channel that is missing now may come back with a past, which must not count. */
  forgetMissed(): void {
    const { source, channel } = this;
    if (source?.recorder && !source.progress && (!channel || channel.series.count === 0))
      [this.seenS, this.seenValue] = [Math.max(this.seenS, source.decoding.newestS), undefined];
  }

  private settleAt(series: Series, index: number): void {
    this.series = series;
    this.index = index;
    if (index > series.start) [this.seenS, this.seenValue] = [series.timeAt(index - 1), series.valueAt(index - 1)];
  }

  private moveTo(source: SourceData): void {
    const { decoding, recorder } = source;
    const isRedecoded = recorder === this.recorder;
    const arrivedS = source.toAxis(this.arrivalS);
    const hasSameTimes = isRedecoded && isSame(decoding.clock.config, this.decoding!.clock.config);
    this.seenS = hasSameTimes ? Math.max(this.seenS, arrivedS) : arrivedS;
    // A device's clock may be behind the arrivals, and what it sends from now on must count.
    const isPast = isRedecoded || recorder!.entry.startS < this.arrivalS;
    if (isPast && decoding.newestS > -Infinity) this.seenS = Math.min(this.seenS, decoding.newestS);
    if (!isPast) this.seenS = -Infinity;
    if (!isRedecoded) this.index = 0;
    this.seenValue = undefined;
    [this.decoding, this.recorder] = [decoding, recorder];
  }

  /** Returns false while the series has yet to reach the place. */
  private seek(series: Series, isLagging: boolean): boolean {
    const { index, seenS } = this;
    // Samples may share a time, or have been moved to a clock that was found, so the index is the better guide where the
    // two series agree.
    const agrees =
      index > series.start &&
      index <= series.count &&
      (series.timeAt(index - 1) === seenS || Object.is(series.valueAt(index - 1), this.seenValue));
    if (!agrees && isLagging && series.latestS <= seenS) return false;
    this.series = series;
    if (agrees) this.settleAt(series, index);
    else this.index = series.range(undefined, seenS)[1];
    return true;
  }
}
