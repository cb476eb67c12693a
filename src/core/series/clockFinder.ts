import type { DecoderOutput, Finding } from '../decode/decoder';
import { isClockName, statedUnit } from '../decode/time/timeNames';
import { slugOf } from '../text';
import type { ChannelSet } from './channelSet';
import type { Clock } from './clock';
import { ClockEvidence } from './clockEvidence';
import { ClockFollower } from './clockFollower';
import { POSSIBLE_CLOCK } from './deviceClock';
import { readPoints, UNCALIBRATED } from './trace';

const MOST_CANDIDATES = 16;
/** Samples are placed again only this soon after the first reading, and only while they are few. */
const OPENING_LINES = 8192;
const OPENING_S = 20;
const MOST_SAMPLES_MOVED = 2 ** 20;
/** A line that comes later than this after the time was not printed in the same pass of the loop. */
const LONGEST_PASS_S = 0.5;
/** Keeps the opening's times apart, so that each tells which line a sample came from. */
const HAIR_S = 1e-9;

interface NamedColumn {
  name: string;
  unit?: string | undefined;
  scope?: string | undefined;
  isText?: boolean | undefined;
}

/** Lines that have the same columns. */
export interface LineKind {
  /** The places of those that may be a clock. */
  columns: number[];
  candidates: { evidence: ClockEvidence; reading: number }[];
  /** The pass of the device's loop in which one last came. */
  pass: number;
}

/** Where a line is on the axis. It may move during the opening. */
export interface Moment {
  timeS: number;
}

interface Entry extends Moment {
  arrivalS: number;
  /** It is the first of its kind since a line had a time. */
  isInPass: boolean;
  readings: { evidence: ClockEvidence; count: number; ticks: number; step: number; perSecond: number }[];
}

/**
 * The automatic clock of a live source whose columns have names. Lines are placed by arrival until a column such as
 * `millis` proves to be the device's clock. The lines of the opening are kept, and placed again when that changes.
 */
export class ClockFinder {
  /** When the present read came. Its lines are spread over their time on the wire, which is no evidence of a pace. */
  readS = 0;
  private readonly candidates = new Map<string, ClockEvidence>();
  private readonly followers = new Map<ClockEvidence, ClockFollower>();
  private opening: Entry[] | undefined;
  /** Where the axis stood before the opening. */
  private start = { latestS: -Infinity, aheadS: 0 };
  private isStale = false;
  private latestS = -Infinity;
  private aheadS = 0;
  private heldS = NaN;
  private heldArrivalS = NaN;
  private pass = 0;
  private strays = 0;

  /** Returns `known` if it is for this clock, and nothing where the clock is not to be found. */
  static for({ clock, channels }: DecoderOutput, known: ClockFinder | undefined): ClockFinder | undefined {
    if (clock.isFile || clock.config.kind !== 'auto') return undefined;
    return known?.clock === clock ? known : new ClockFinder(clock, channels);
  }

  private constructor(
    private readonly clock: Clock,
    private readonly channels: ChannelSet,
  ) {}

  get understood(): Finding[] {
    const all = [...this.candidates.values()];
    const clocks = all.flatMap(({ name, unit }) => (unit ? `${name} (${unit})` : []));
    if (clocks.length > 0) return [{ label: 'Time', value: [...new Set(clocks)].join(', ') }];
    const doubtful = all.find(({ isDoubtful }) => isDoubtful);
    return doubtful ? [{ label: POSSIBLE_CLOCK, value: doubtful.name }] : [];
  }

  /** The rows before such a line must have reached their channels. */
  kindOf(columns: readonly NamedColumn[]): LineKind {
    const { candidates } = this;
    const kind: LineKind = { columns: [], candidates: [], pass: -1 };
    for (const [column, { name, unit = '', scope = '', isText }] of columns.entries()) {
      if (isText || !isClockName(name, unit)) continue;
      const key = `${scope}\n${name}\n${unit}`;
      if (!candidates.has(key) && candidates.size < MOST_CANDIDATES)
        candidates.set(key, new ClockEvidence(name, statedUnit(name, unit)));
      const evidence = candidates.get(key);
      if (!evidence) continue;
      kind.columns.push(column);
      kind.candidates.push({ evidence, reading: NaN });
    }
    return kind;
  }

  /** The value of a line's `i`th candidate is `values[first + places[i]]`. */
  place(kind: LineKind, values: ArrayLike<number>, first: number, places: readonly number[], arrivalS: number): number {
    if (this.candidates.size === 0) return this.clock.tick(arrivalS, kind);
    if (this.latestS === -Infinity) this.open(arrivalS);
    if (this.opening && !this.isStale && !this.isOpen(arrivalS)) this.opening = undefined;
    const readings: Entry['readings'] | undefined = this.opening && [];
    let clock: ClockEvidence | undefined;
    let isRising = false;
    for (let i = 0; i < places.length; i++) {
      const candidate = kind.candidates[i]!;
      const { evidence } = candidate;
      const reading = values[first + places[i]!]!;
      if (!Number.isFinite(reading)) continue;
      const { perSecond: before } = evidence;
      evidence.take(reading, this.readS, reading === candidate.reading, this.strays);
      candidate.reading = reading;
      const { count, ticks, step, perSecond } = evidence;
      if (perSecond !== before) this.reconsider(evidence, arrivalS);
      if (perSecond > 0) clock ??= evidence;
      isRising ||= perSecond > 0 || count === 1 || count > evidence.runStart;
      readings?.push({ evidence, count, ticks, step, perSecond });
    }
    const isInPass = kind.pass !== this.pass;
    if (isRising) this.pass++;
    else if (!isInPass) this.strays++;
    kind.pass = this.pass;
    const timeS = this.isStale
      ? (this.latestS += HAIR_S)
      : clock
        ? this.placeTimed(clock, clock, arrivalS)
        : this.placeUntimed(isInPass, arrivalS);
    this.opening?.push({ timeS, arrivalS, isInPass, readings: readings! });
    return timeS;
  }

  /** For a line that may be plotted later than it is read. */
  momentOf(kind: LineKind, readings: number[], arrivalS: number): Moment {
    const timeS = this.place(kind, readings, 0, [...readings.keys()], arrivalS);
    return this.opening?.at(-1) ?? { timeS };
  }

  /**
   * To be called after each read, once its rows are in the channels. Returns true if the samples were placed again:
   * then each channel has been replaced by another with the same slug.
   */
  settle(): boolean {
    const { opening, channels } = this;
    if (!this.isStale || !opening) return false;
    const moves = this.replay(opening);
    // A very long name's slug would not come out the same again.
    if (channels.all().some(({ slug }) => slugOf(slug) !== slug)) return false;
    const copies = channels.all().map(({ series, ...channel }) => ({
      channel,
      restarts: series.restarts,
      ...readPoints(series, series.start, series.count, UNCALIBRATED),
    }));
    channels.clear();
    for (const { channel, restarts, times, values } of copies) {
      if (channels.get(channel.slug)) continue;
      const { series } = Object.assign(channels.add(channel.slug, channel.name, channel.unit)!, channel);
      for (let i = 0; i < times.length; i++) series.append(moves.get(times[i]!) ?? times[i]!, values[i]!);
      series.restarts.push(...restarts);
    }
    return true;
  }

  /** The connection has ended, and the clock has been restarted. */
  reconnect(): void {
    this.opening = undefined;
    if (this.followers.size > 0) this.clock.hold(this.latestS);
    this.followers.clear();
    for (const evidence of this.candidates.values()) evidence.reconnect();
  }

  private open(arrivalS: number): void {
    const all = this.channels.all().map(({ series }) => series);
    this.latestS = Math.max(arrivalS - 1, ...all.map(({ latestS }) => latestS));
    this.aheadS = Math.max(0, this.latestS - arrivalS);
    this.start = { latestS: this.latestS, aheadS: this.aheadS };
    if (all.reduce((sum, { count }) => sum + count, 0) < MOST_SAMPLES_MOVED) this.opening = [];
  }

  private isOpen(arrivalS: number): boolean {
    const opening = this.opening!;
    const lines = Math.min(OPENING_LINES, MOST_SAMPLES_MOVED / this.channels.size);
    return opening.length < lines && !(arrivalS - (opening[0]?.arrivalS ?? NaN) > OPENING_S);
  }

  private reconsider(evidence: ClockEvidence, arrivalS: number): void {
    const { perSecond, runStart } = evidence;
    this.followers.delete(evidence);
    if (this.followers.size === 0) this.clock.hold(undefined);
    if (!this.opening || !this.isOpen(arrivalS)) return;
    this.isStale = true;
    for (const { readings } of this.opening)
      for (const reading of readings)
        if (reading.evidence === evidence) reading.perSecond = reading.count >= runStart ? perSecond : 0;
  }

  /** Returns each line's new time by its old one. */
  private replay(opening: Entry[]): Map<number, number> {
    const moves = new Map<number, number>();
    Object.assign(this, this.start);
    this.isStale = false;
    this.followers.clear();
    for (const entry of opening) {
      const { arrivalS, isInPass, readings, timeS: oldS } = entry;
      const timed = readings.find(({ perSecond }) => perSecond > 0);
      entry.timeS = timed ? this.placeTimed(timed.evidence, timed, arrivalS) : this.placeUntimed(isInPass, arrivalS);
      if (!moves.has(oldS)) moves.set(oldS, entry.timeS);
    }
    return moves;
  }

  private placeTimed(
    evidence: ClockEvidence,
    { ticks, step, perSecond }: Pick<ClockEvidence, 'ticks' | 'step' | 'perSecond'>,
    arrivalS: number,
  ): number {
    const follower = this.followers.get(evidence);
    const ownS = ticks / perSecond;
    const timeS = follower?.place(ownS, arrivalS, this.latestS) ?? Math.max(arrivalS, this.latestS + HAIR_S);
    if (!follower)
      this.followers.set(evidence, new ClockFollower({ ownS, timeS, arrivalS }, (step || evidence.step) / perSecond));
    else if (follower.rebootS !== undefined) this.clock.noteReboot(follower.rebootS);
    if (timeS > this.latestS) this.latestS = timeS;
    this.aheadS = Math.max(0, timeS - arrivalS);
    this.heldS = timeS;
    this.heldArrivalS = arrivalS;
    this.clock.hold(timeS);
    return timeS;
  }

  private placeUntimed(isInPass: boolean, arrivalS: number): number {
    if (isInPass && this.followers.size > 0 && arrivalS - this.heldArrivalS < LONGEST_PASS_S) return this.heldS;
    const timeS = Math.max(arrivalS + this.aheadS, this.latestS + (this.opening ? HAIR_S : 0));
    return (this.latestS = timeS);
  }
}
