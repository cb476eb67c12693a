/** A window lasts a quarter of the time so far, within these, so that jitter matters less and less. */
const SHORTEST_WINDOW_S = 10;
const LONGEST_WINDOW_S = 300;
const DRIFT_TO_CORRECT_S = 0.5;
/** A clock that is faster is dropped for its pace. One that is slower than a cheap oscillator has been taking naps. */
const GREATEST_GAIN = 0.5;
const GREATEST_LOSS = 0.03;
/** A lead is given back as fast as the device drifts, or at least this fast. */
const SLOWEST_RETURN = 1e-4;

/** How far a line was ahead of its arrival: by the device's own time, and on the axis. */
interface Lead {
  ownS: number;
  axisS: number;
  atS: number;
}

/** Measures a device's rate against the computer's, by the least delayed line of each window. */
export class Drift {
  /** Seconds on the axis for each of the device's. */
  scale = 1;
  private windowEndS: number;
  private skippedS = 0;
  private best: Lead = { ownS: NaN, axisS: -Infinity, atS: NaN };
  private earlier: Lead | undefined;
  private slopes: number[] = [];

  constructor(private readonly sinceS: number) {
    this.windowEndS = sinceS + SHORTEST_WINDOW_S;
  }

  /** The device's time and the axis have jumped by these, which says nothing of its rate. */
  skip(ownS: number, axisS: number): void {
    this.skippedS += axisS / this.scale - ownS;
  }

  take(ownS: number, timeS: number, arrivalS: number): void {
    const { best } = this;
    if (timeS - arrivalS > best.axisS) {
      best.ownS = ownS + this.skippedS - arrivalS;
      best.axisS = timeS - arrivalS;
      best.atS = arrivalS;
    }
    if (arrivalS >= this.windowEndS) this.endWindow(arrivalS);
  }

  private endWindow(arrivalS: number): void {
    const { best, earlier } = this;
    const ageS = arrivalS - this.sinceS;
    const windowS = clamp(ageS / 4, SHORTEST_WINDOW_S, LONGEST_WINDOW_S);
    if (earlier && best.atS > earlier.atS)
      this.slopes = [...this.slopes.slice(-2), (best.ownS - earlier.ownS) / (best.atS - earlier.atS)];
    this.earlier = best;
    this.best = { ownS: NaN, axisS: -Infinity, atS: NaN };
    const lastedS = arrivalS - this.windowEndS + windowS;
    this.windowEndS = arrivalS + windowS;
    // A delay or a step spoils one slope, or two in opposite ways, and so never the median.
    const [least = 0, drift = 0, greatest = 0] = this.slopes.toSorted((a, b) => a - b);
    if (this.slopes.length < 3 || drift > GREATEST_GAIN || drift < -GREATEST_LOSS) return;
    if (this.scale === 1 && Math.max(least, -greatest) * ageS < DRIFT_TO_CORRECT_S) return;
    const fastest = Math.max(Math.abs(drift), SLOWEST_RETURN);
    this.scale = (1 - clamp(best.axisS / lastedS / 4, -fastest, fastest)) / (1 + drift);
  }
}

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));
