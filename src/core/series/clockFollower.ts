import { Drift } from './clockDrift';
import { BURST_S } from './clockEvidence';

/** A reading may be this much further on than its arrival explains. */
const LONGEST_LEAP_S = 2;
const LONGEST_RECORDED_GAP_S = 3600;
/** A reading that stays the same for longer belongs to a clock that has stopped. */
const LONGEST_STANDSTILL_S = 0.5;
/** Further behind the arrivals than this, the clock stood still, as in sleep. */
const LONGEST_LAG_S = 5;
/** One that falls by less, or always by the same, is more likely a stopwatch. */
const SHORTEST_UPTIME_S = 10;
/** With lines further apart than this, each one's lag is judged as it comes. */
const SLOW_STEP_S = 0.5;
/** The last interval stands in for one that is unknown, up to this. More could put the axis ahead for good. */
const LONGEST_GUESSED_STEP_S = 0.05;

interface Point {
  ownS: number;
  timeS: number;
  arrivalS: number;
}

/**
 * Lays a clock that nobody has vouched for onto the live axis. It keeps the device's intervals, but no damaged reading,
 * stop or drift can take the axis away from the present.
 */
export class ClockFollower {
  /** The time of the restart that the last reading confirmed, if it did. */
  rebootS: number | undefined;
  private anchor: Point;
  private origin: Point;
  private readonly previous: Point;
  /** A reading that did not fit. The next one shows whether it was damaged, or the clock has jumped. */
  private stranger: Point | undefined;
  private readonly drift: Drift;
  /** A line that came too late. Those after it show whether the device slept, or the link is catching up. */
  private late: Point | undefined;
  /** The same, where it has been taken for sleep without waiting for them. */
  private woken: Point | undefined;
  /** How late lines have been seen to come with no fault of the clock, as from a device that sends batches. */
  private slackS: number;
  /** When a line last came on time without it. */
  private promptS: number;
  /** How far it fell when it last started over. */
  private fallS = 0;

  constructor(
    first: Point,
    private stepS: number,
  ) {
    this.anchor = this.origin = first;
    this.previous = { ...first };
    this.slackS = Math.max(0, lagOf(first));
    this.promptS = first.arrivalS;
    this.drift = new Drift(first.arrivalS);
  }

  /** `latestS` is how far the axis has come. */
  place(ownS: number, arrivalS: number, latestS: number): number {
    const { previous, stranger } = this;
    this.rebootS = this.stranger = undefined;
    const backS = previous.ownS - ownS;
    if (backS === 0 && arrivalS - previous.arrivalS <= LONGEST_STANDSTILL_S) return previous.timeS;
    if (!stranger && backS > 0 && backS < Math.min(this.stepS, LONGEST_LEAP_S)) {
      // It follows the reading before the last, so the last was damaged or out of turn.
      previous.ownS -= this.stepS;
    } else if (!this.follows(previous, ownS, arrivalS)) {
      if (!stranger || !this.follows(stranger, ownS, arrivalS)) {
        const dueS = Math.min(arrivalS, latestS + arrivalS - (stranger ?? previous).arrivalS);
        const timeS = Math.max(dueS, latestS + Math.min(this.stepS, LONGEST_GUESSED_STEP_S));
        return (this.stranger = { ownS, timeS, arrivalS }).timeS;
      }
      this.startAt(stranger);
    } else if (stranger?.ownS === previous.ownS) this.startAt(stranger);
    this.stepS = ownS - previous.ownS;
    previous.ownS = ownS;
    previous.arrivalS = arrivalS;
    previous.timeS = this.anchor.timeS + (ownS - this.anchor.ownS) * this.drift.scale;
    this.keepInStep(latestS);
    return previous.timeS;
  }

  private follows(earlier: Point, ownS: number, arrivalS: number): boolean {
    if (ownS <= earlier.ownS) return false;
    const waitedS = arrivalS - earlier.arrivalS;
    const leapS = ownS - earlier.ownS - waitedS;
    // A batch may have lost some lines. One that comes in its own time has no such excuse.
    if (leapS <= LONGEST_LEAP_S || leapS <= this.stepS * (waitedS < this.stepS / 2 ? 16 : 0.5)) return true;
    const isCatchingUp = leapS <= lagOf(earlier) + LONGEST_LEAP_S;
    if (isCatchingUp) return true;
    // A recording has its gaps at once. A stray digit would make the reading ten times as large.
    const { origin } = this;
    const isRecording = waitedS < 1 && earlier.ownS - origin.ownS > 2 * (arrivalS - origin.arrivalS);
    return isRecording && leapS < Math.min(4 * earlier.ownS, LONGEST_RECORDED_GAP_S);
  }

  private startAt({ ownS, timeS, arrivalS }: Point): void {
    const fallS = this.previous.ownS - ownS;
    if (fallS >= SHORTEST_UPTIME_S) {
      if (Math.abs(fallS - this.fallS) > 0.05 * fallS + 2 * Math.min(this.stepS, 1)) this.rebootS = timeS;
      this.fallS = fallS;
    }
    this.previous.arrivalS = arrivalS;
    this.jumpTo(ownS, Math.max(timeS, arrivalS));
    this.origin = this.anchor;
  }

  /** May move the reading that has just been placed. */
  private keepInStep(latestS: number): void {
    const { previous, drift, woken } = this;
    const { ownS, timeS, arrivalS } = previous;
    const lagS = arrivalS - timeS;
    if (lagS <= LONGEST_LAG_S) this.promptS = arrivalS;
    else if (arrivalS - this.promptS > 2 * this.slackS) this.slackS = 0;
    if (lagS > LONGEST_LAG_S + this.slackS) return this.judgeLag();
    this.late = undefined;
    if (woken && arrivalS - woken.arrivalS >= 1) this.woken = undefined;
    else if (woken && timeS > arrivalS) {
      // They had been held back after all, and the next batch may be as late.
      if (timeS - arrivalS > this.stepS / 2) this.slackS = Math.max(this.slackS, lagOf(woken));
      return this.jumpTo(ownS, Math.max(arrivalS, latestS));
    }
    const { scale } = drift;
    drift.take(ownS, timeS, arrivalS);
    if (drift.scale !== scale) this.anchor = { ...previous };
  }

  private judgeLag(): void {
    const { previous, late } = this;
    const waitedS = previous.arrivalS - (late?.arrivalS ?? NaN);
    if (waitedS < BURST_S) return;
    const isSlow = !late && this.stepS >= SLOW_STEP_S;
    if (isSlow) this.woken = { ...previous };
    if (isSlow || (late && lagOf(late) - lagOf(previous) < 0.1 * waitedS))
      this.jumpTo(previous.ownS, previous.arrivalS);
    else this.late = { ...previous };
  }

  private jumpTo(ownS: number, timeS: number): void {
    const { previous } = this;
    this.drift.skip(ownS - previous.ownS, timeS - previous.timeS);
    this.anchor = { ...Object.assign(previous, { ownS, timeS }) };
    this.late = undefined;
  }
}

const lagOf = ({ timeS, arrivalS }: Point): number => arrivalS - timeS;
