/** A reading may be this much further on than its arrival explains. */
const LONGEST_LEAP_S = 2;
const LONGEST_RECORDED_GAP_S = 3600;
/** A reading that stays the same for longer belongs to a clock that has stopped. */
const LONGEST_STANDSTILL_S = 0.5;
/** Further behind the arrivals than this, the clock stood still, as in sleep. */
const LONGEST_LAG_S = 5;
/** One that starts over sooner, or always at the same reading, is more likely a stopwatch. */
const SHORTEST_UPTIME_S = 10;
const DRIFT_TO_CORRECT_S = 1;
/** Beyond a cheap oscillator's error. */
const GREATEST_DRIFT = 0.03;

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
  private readonly previous: Point;
  /** A reading that did not fit. The next one shows whether it was damaged, or the clock has jumped. */
  private stranger: Point | undefined;
  /** Seconds on the axis for each of the device's. */
  private scale = 1;
  /** How far the device is ahead, by the least delayed line of this second, and of the first. */
  private leadS = -Infinity;
  private leadSinceS: number;
  private firstLead: { leadS: number; atS: number } | undefined;
  private origin: Point;
  /** The reading from which it last started over. */
  private topS = 0;

  constructor(
    first: Point,
    private stepS: number,
  ) {
    this.anchor = this.origin = first;
    this.previous = { ...first };
    this.leadSinceS = first.arrivalS;
  }

  /** `latestS` is how far the axis has come. */
  place(ownS: number, arrivalS: number, latestS: number): number {
    const { previous, stranger } = this;
    this.rebootS = this.stranger = undefined;
    if (ownS === previous.ownS && arrivalS - previous.arrivalS <= LONGEST_STANDSTILL_S) return previous.timeS;
    if (!this.follows(previous, ownS, arrivalS)) {
      if (!stranger || !this.follows(stranger, ownS, arrivalS)) {
        const waitedS = arrivalS - (stranger ?? previous).arrivalS;
        const timeS = Math.max(arrivalS, latestS + (ownS === previous.ownS ? waitedS : this.stepS));
        return (this.stranger = { ownS, timeS, arrivalS }).timeS;
      }
      if (stranger.ownS < previous.ownS) {
        const isCycle = Math.abs(previous.ownS / this.topS - 1) < 0.05;
        if (previous.ownS >= SHORTEST_UPTIME_S && !isCycle) this.rebootS = stranger.timeS;
        this.topS = previous.ownS;
      }
      this.startAt(stranger);
    } else if (stranger?.ownS === previous.ownS) this.startAt(stranger);
    this.stepS = ownS - previous.ownS;
    previous.ownS = ownS;
    previous.arrivalS = arrivalS;
    previous.timeS = this.anchor.timeS + (ownS - this.anchor.ownS) * this.scale;
    if (ownS - arrivalS > this.leadS) this.leadS = ownS - arrivalS;
    if (arrivalS - this.leadSinceS >= 1) this.keepInStep();
    return previous.timeS;
  }

  private follows(earlier: Point, ownS: number, arrivalS: number): boolean {
    const leapS = ownS - earlier.ownS - (arrivalS - earlier.arrivalS);
    if (ownS <= earlier.ownS) return false;
    if (leapS <= LONGEST_LEAP_S || leapS <= 16 * this.stepS) return true;
    // A recording has its gaps at once. A stray digit would make the reading ten times as large.
    const { origin } = this;
    const isRecording = earlier.ownS - origin.ownS > 2 * (arrivalS - origin.arrivalS);
    return isRecording && leapS < Math.min(4 * earlier.ownS, LONGEST_RECORDED_GAP_S);
  }

  private startAt(point: Point): void {
    this.anchor = this.origin = point;
    Object.assign(this.previous, point);
    this.firstLead = undefined;
    this.leadS = -Infinity;
  }

  private keepInStep(): void {
    const { previous, leadS } = this;
    const { ownS, timeS, arrivalS } = previous;
    const first = (this.firstLead ??= { leadS, atS: arrivalS });
    const driftS = leadS - first.leadS;
    const drift = driftS / (arrivalS - first.atS);
    if (ownS - leadS - timeS > LONGEST_LAG_S) this.startAt({ ownS, timeS: arrivalS, arrivalS });
    else if (Math.abs(driftS) > DRIFT_TO_CORRECT_S && Math.abs(drift) < GREATEST_DRIFT) {
      this.anchor = { ...previous };
      this.scale = 1 / (1 + drift);
    }
    this.leadS = -Infinity;
    this.leadSinceS = arrivalS;
  }
}
