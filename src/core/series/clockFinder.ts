import type { DecoderOutput, Finding } from '../decode/decoder';
import { isClockName, statedUnit } from '../decode/time/timeNames';
import type { ChannelSet } from './channelSet';
import type { Clock } from './clock';
import { BURST_S, ClockEvidence } from './clockEvidence';
import { ClockFollower } from './clockFollower';
import { moveSamples } from './clockMoves';
import { POSSIBLE_CLOCK } from './deviceClock';

const MOST_CANDIDATES = 16;
/** Samples are placed again only this soon after a connection's first reading, and only while they are few. */
const OPENING_LINES = 8192;
const OPENING_S = 20;
const MOST_SAMPLES_MOVED = 2 ** 20;
/** A line that comes later than this after the time was not printed in the same pass of the loop. */
const LONGEST_PASS_S = 0.5;
/** Keeps the opening's times apart, so that each tells which line a sample came from. */
const HAIR_S = 1e-9;
/** A live device that is further ahead than this began with lines that had waited in a buffer. */
const SHORTEST_BACKLOG_S = 1;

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
  /** Where it belongs. `timeS`, which its samples have, differs until they are moved. */
  rightS: number;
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
  private isOpening = true;
  private opening: Entry[] = [];
  /** Where the axis stood before the opening, and how long before its arrival the first line was printed. */
  private start = { latestS: -Infinity, backlogS: 0 };
  /** Set while samples are waiting to be moved: the last time that was handed out, which only tells lines apart. */
  private staleS: number | undefined;
  /** The last line's arrival, and its read's. */
  private last = { arrivalS: NaN, readS: NaN };
  /** How far ahead the device was a second or more ago. */
  private lead = { aheadS: NaN, atS: -Infinity };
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
    if (this.readS !== this.last.readS) this.endRead();
    if (this.isOpening) this.checkOpening(arrivalS);
    const readings: Entry['readings'] | undefined = this.isOpening || this.staleS !== undefined ? [] : undefined;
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
      if (perSecond !== before) this.reconsider(evidence);
      if (perSecond > 0) clock ??= evidence;
      isRising ||= perSecond > 0 || count === 1 || count > evidence.runStart;
      readings?.push({ evidence, count, ticks, step, perSecond });
    }
    const isInPass = kind.pass !== this.pass;
    if (isRising) this.pass++;
    else if (!isInPass) this.strays++;
    kind.pass = this.pass;
    this.last.arrivalS = arrivalS;
    const rightS = clock ? this.placeTimed(clock, clock, arrivalS, arrivalS) : this.placeUntimed(isInPass, arrivalS);
    if (!readings) return rightS;
    const timeS = this.staleS === undefined ? rightS : (this.staleS += HAIR_S);
    this.opening.push({ timeS, rightS, arrivalS, isInPass, readings });
    return timeS;
  }

  /** For a line that may be plotted later than it is read. */
  momentOf(kind: LineKind, readings: number[], arrivalS: number): Moment {
    const timeS = this.place(kind, readings, 0, [...readings.keys()], arrivalS);
    return this.opening.at(-1) ?? { timeS };
  }

  /**
   * To be called after each read, once its rows are in the channels. Returns true if the samples were placed again:
   * then each channel has been replaced by another with the same slug.
   */
  settle(): boolean {
    this.noteArrival();
    if (this.staleS === undefined) return false;
    this.staleS = undefined;
    const moves = new Map<number, number>();
    for (const entry of this.opening) {
      if (!moves.has(entry.timeS)) moves.set(entry.timeS, entry.rightS);
      entry.timeS = entry.rightS;
    }
    if (!this.isOpening) this.opening = [];
    moveSamples(this.channels, moves);
    return true;
  }

  /** The connection has ended, and the clock has been restarted. */
  reconnect(): void {
    this.opening = [];
    this.isOpening = true;
    if (this.followers.size > 0) this.clock.hold(this.latestS);
    this.followers.clear();
    for (const evidence of this.candidates.values()) evidence.reconnect();
  }

  /** Everything is placed by arrival from here on. */
  stop(): void {
    this.clock.hold(undefined);
    if (this.latestS > -Infinity) this.clock.arrivals?.forgetAfter(-Infinity);
  }

  private noteArrival(): void {
    const { arrivals } = this.clock;
    if (arrivals && (this.followers.size > 0 || !arrivals.isEmpty)) arrivals.add(this.latestS, this.last.arrivalS);
  }

  private endRead(): void {
    this.noteArrival();
    this.last.readS = this.readS;
    if (this.isOpening && this.opening.length > 0) this.checkLead();
  }

  /** A device that stays ahead by the same amount is live, so its newest line belongs in the present. */
  private checkLead(): void {
    const { aheadS, lead, start, opening } = this;
    const atS = this.last.arrivalS;
    if (atS - lead.atS < 1) return;
    this.lead = { aheadS, atS };
    const isSteady = Math.abs(aheadS - lead.aheadS) < 0.2 * (atS - lead.atS);
    const backlogS = Math.min(aheadS, opening[0]!.arrivalS - start.latestS);
    if (!isSteady || start.backlogS > 0 || backlogS < SHORTEST_BACKLOG_S) return;
    const first = opening.find(({ readings }) => readings.some(({ perSecond }) => perSecond > 0));
    if (!first || first.arrivalS - opening[0]!.arrivalS > BURST_S) return;
    start.backlogS = backlogS;
    this.replay();
  }

  private checkOpening(arrivalS: number): void {
    const { opening, channels } = this;
    if (opening.length === 0) {
      const all = channels.all().map(({ series }) => series);
      this.latestS = Math.max(this.latestS, ...all.map(({ latestS }) => latestS));
      this.aheadS = Math.max(0, this.latestS - arrivalS);
      this.start = { latestS: this.latestS, backlogS: 0 };
      this.lead = { aheadS: NaN, atS: -Infinity };
      this.isOpening = all.reduce((sum, { count }) => sum + count, 0) < MOST_SAMPLES_MOVED;
      return;
    }
    const mostLines = Math.min(OPENING_LINES, MOST_SAMPLES_MOVED / channels.size);
    this.isOpening = opening.length < mostLines && arrivalS - opening[0]!.arrivalS <= OPENING_S;
    if (!this.isOpening && this.staleS === undefined) this.opening = [];
  }

  private reconsider(evidence: ClockEvidence): void {
    const { perSecond, runStart } = evidence;
    this.followers.delete(evidence);
    if (this.followers.size === 0) this.clock.hold(undefined);
    if (!this.isOpening || this.opening.length === 0) return;
    for (const { readings } of this.opening)
      for (const reading of readings)
        if (reading.evidence === evidence) reading.perSecond = reading.count >= runStart ? perSecond : 0;
    this.start.backlogS = 0;
    this.replay();
  }

  /** Works out again where each line of the opening belongs. `settle` moves the samples. */
  private replay(): void {
    const { opening, start } = this;
    this.staleS ??= this.latestS;
    this.latestS = start.latestS;
    this.aheadS = Math.max(0, start.latestS - opening[0]!.arrivalS);
    this.followers.clear();
    this.clock.arrivals?.forgetAfter(start.latestS);
    for (const entry of opening) {
      const { arrivalS, isInPass, readings } = entry;
      const printedS = this.followers.size > 0 ? arrivalS : arrivalS - start.backlogS;
      const timed = readings.find(({ perSecond }) => perSecond > 0);
      entry.rightS = timed
        ? this.placeTimed(timed.evidence, timed, arrivalS, printedS)
        : this.placeUntimed(isInPass, printedS);
      this.last.arrivalS = arrivalS;
      this.noteArrival();
    }
  }

  /** A clock's first reading goes at `firstS`. */
  private placeTimed(
    evidence: ClockEvidence,
    { ticks, step, perSecond }: Pick<ClockEvidence, 'ticks' | 'step' | 'perSecond'>,
    arrivalS: number,
    firstS: number,
  ): number {
    const follower = this.followers.get(evidence);
    const ownS = ticks / perSecond;
    // The samples so far stay where they arrived, however far ahead this clock gets.
    if (!follower && this.clock.arrivals?.isEmpty) this.clock.arrivals.add(this.latestS, this.latestS - this.aheadS);
    const timeS = follower?.place(ownS, arrivalS, this.latestS) ?? Math.max(firstS, this.latestS + HAIR_S);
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
    const timeS = Math.max(arrivalS + this.aheadS, this.latestS + (this.isOpening ? HAIR_S : 0));
    return (this.latestS = timeS);
  }
}
