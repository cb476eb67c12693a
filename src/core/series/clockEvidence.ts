import { epochUnitOf, PER_SECOND } from '../decode/time/timeReading';
import type { TimeUnit } from '../project/decoding';

/** `micros()`, MicroPython's ticks, and `millis()` kept in 16 bits. */
const WRAPS = [2 ** 32, 2 ** 30, 2 ** 16];
/** Rising in even steps. Twice as many are needed otherwise, and more after each fall. */
const RISES_TO_PROVE = 3;
const RISES_TO_GUESS_UNIT = 15;
const SHORT_RUN = 8;
const SHORT_RUNS_TO_REFUTE = 3;
/** Arrival times closer than this say nothing of the device's pace. */
export const BURST_S = 0.25;
/** Lines that share a reading of a slower clock are better placed by arrival. */
const COARSEST_TICK_S = 0.02;
/** So many lines a second, ahead of their time, are a recording being poured in. */
const FLOOD_HZ = 2000;

/** The readings since the last fall. */
interface Run {
  firstTicks: number;
  firstArrivalS: number;
  firstStrays: number;
  rises: number;
  leastStep: number;
  greatestStep: number;
  hasRepeats: boolean;
  hasFractions: boolean;
}

/** Decides from a column's values, and from when they arrive, whether it is the device's clock and in which unit. */
export class ClockEvidence {
  /** Set for as long as it counts as a clock. */
  unit: TimeUnit | undefined;
  perSecond = 0;
  /** The latest reading, unwrapped. */
  ticks = NaN;
  /** The latest rise. */
  step = 0;
  /** How many readings there have been, and which of them began the run. */
  count = 0;
  runStart = 0;
  private run!: Run;
  private arrivalS = NaN;
  private wrapped = 0;
  private falls = 0;
  private shortRuns = 0;
  private readonly refuted = new Set<TimeUnit>();
  private readonly recentArrivalsS = new Float64Array(RISES_TO_PROVE + 1);
  /** Its pace is compared with the arrivals' once a second. At 1, the doubt refutes it. */
  private readonly pace = { sinceS: 0, ticks: 0, count: 0, doubt: 0 };

  constructor(
    readonly name: string,
    private readonly statedUnit: TimeUnit | undefined,
  ) {}

  /** It rises as a clock does, but nothing shows that it is one. */
  get isDoubtful(): boolean {
    return !this.unit && this.count > 0 && this.run.rises >= SHORT_RUN * (1 + this.falls) && !this.run.hasRepeats;
  }

  /** `isRepeat`: the last line of this kind had the same reading. `strays` counts the lines that no clock could time. */
  take(reading: number, arrivalS: number, isRepeat: boolean, strays: number): void {
    const step = this.unwrap(reading, arrivalS - this.arrivalS);
    this.arrivalS = arrivalS;
    this.count++;
    if (!(step >= 0)) return this.fall(arrivalS, strays);
    const { run, pace } = this;
    pace.ticks += step;
    if (step > 0) run.rises++;
    if (arrivalS - pace.sinceS >= 1) this.checkPace(arrivalS);
    if (!this.unit) {
      run.hasRepeats ||= isRepeat;
      run.hasFractions ||= !Number.isInteger(reading);
      if (step > 0) this.weigh(step, arrivalS, strays);
    }
    if (step > 0) this.step = step;
  }

  /** The device may have other firmware by the next connection. */
  reconnect(): void {
    this.ticks = NaN;
    this.wrapped = this.falls = this.shortRuns = this.pace.doubt = 0;
    this.refuted.clear();
  }

  private unwrap(reading: number, waitedS: number): number {
    const previous = this.ticks - this.wrapped;
    let step = reading - previous;
    if (!(step >= 0)) {
      const longest = this.step > 0 ? 4 * this.step : 2 ** 12;
      const fits = (across: number, top: number): boolean =>
        across <= Math.max(longest, top / 2 ** 12) || Math.abs(across / this.perSecond - waitedS) < 1;
      const wrap = WRAPS.find((top) => previous < top && step + top > 0 && fits(step + top, top));
      // A clock keeps its wraps through a fall, which may be one damaged reading.
      this.wrapped = wrap || this.unit ? this.wrapped + (wrap ?? 0) : 0;
      step += wrap ?? 0;
    }
    this.ticks = reading + this.wrapped;
    return step;
  }

  private fall(arrivalS: number, strays: number): void {
    if (this.count > 1) {
      this.falls++;
      this.shortRuns = this.run.rises < SHORT_RUN ? this.shortRuns + 1 : 0;
      if (this.shortRuns >= SHORT_RUNS_TO_REFUTE) this.decide(undefined, arrivalS);
    }
    this.begin(this.ticks, arrivalS, strays, this.count);
  }

  private begin(firstTicks: number, firstArrivalS: number, firstStrays: number, runStart: number): void {
    this.runStart = runStart;
    this.recentArrivalsS[0] = firstArrivalS;
    this.run = {
      firstTicks,
      firstArrivalS,
      firstStrays,
      rises: 0,
      leastStep: Infinity,
      greatestStep: 0,
      hasRepeats: false,
      hasFractions: false,
    };
  }

  private weigh(step: number, arrivalS: number, strays: number): void {
    const { recentArrivalsS } = this;
    if (this.run.rises === 2 && this.step > 16 * step) {
      // The first reading had lost its leading digits, or was left in a buffer long ago.
      this.begin(this.ticks - step, recentArrivalsS[1]!, strays, this.count - 1);
      this.run.rises = 1;
    }
    const { run } = this;
    recentArrivalsS[run.rises % recentArrivalsS.length] = arrivalS;
    run.leastStep = Math.min(run.leastStep, step);
    run.greatestStep = Math.max(run.greatestStep, step);
    const isEven = run.greatestStep < 1.5 * run.leastStep;
    if (run.rises < RISES_TO_PROVE * (isEven ? 1 : 2) * (1 + this.falls)) return;
    if (strays - run.firstStrays > this.count - this.runStart) return;
    const isBurst = arrivalS - recentArrivalsS[(run.rises + 1) % recentArrivalsS.length]! < BURST_S;
    const unit = this.unitOf(arrivalS - run.firstArrivalS, isBurst, isEven);
    if (unit && !(run.hasRepeats && run.leastStep / PER_SECOND[unit] > COARSEST_TICK_S)) this.decide(unit, arrivalS);
  }

  private unitOf(spanS: number, isBurst: boolean, isEven: boolean): TimeUnit | undefined {
    const { run, refuted } = this;
    const ownS = (unit: TimeUnit): number => (this.ticks - run.firstTicks) / PER_SECOND[unit];
    const keepsPace = (unit: TimeUnit, factor: number): boolean => mismatch(ownS(unit), spanS) < factor;
    const known = this.statedUnit ?? epochUnitOf(run.firstTicks - this.wrapped);
    if (known) {
      // A burst excuses being ahead. One that has long been behind is a setting that is being turned up.
      const isExcused = isBurst && (spanS < BURST_S || ownS(known) > spanS);
      return !refuted.has(known) && (isExcused || keepsPace(known, 2)) ? known : undefined;
    }
    if (run.rises < RISES_TO_GUESS_UNIT) return undefined;
    // A count of lines that come about a thousand times a second is not milliseconds.
    const [leastSpanS, factor] = run.greatestStep === 1 && !run.hasRepeats ? [3, 1.02] : [0.5, 1.2];
    const paced = spanS >= leastSpanS && (['s', 'ms', 'us', 'ns'] as const).find((unit) => keepsPace(unit, factor));
    // Nothing but seconds is printed in small, even fractions.
    const unit = paced || (isBurst && isEven && run.hasFractions && run.greatestStep < 0.051 ? 's' : undefined);
    return unit && !refuted.has(unit) ? unit : undefined;
  }

  private checkPace(arrivalS: number): void {
    const { pace, unit } = this;
    const spanS = arrivalS - pace.sinceS;
    if (unit) {
      const ownS = pace.ticks / this.perSecond;
      const factor = ownS > spanS && this.count - pace.count > FLOOD_HZ * spanS ? 1 : mismatch(ownS, spanS);
      // Twice too fast or slow is borne for some 20 seconds, and a hundred times for 4.
      pace.doubt = factor < 1.5 ? 0 : pace.doubt + Math.min(0.34, Math.log(factor) / 15);
      if (pace.doubt >= 1) {
        this.refuted.add(unit);
        this.decide(undefined, arrivalS);
      }
    }
    Object.assign(pace, { sinceS: arrivalS, ticks: 0, count: this.count });
  }

  private decide(unit: TimeUnit | undefined, arrivalS: number): void {
    this.unit = unit;
    this.perSecond = unit ? PER_SECOND[unit] : 0;
    Object.assign(this.pace, { sinceS: arrivalS, ticks: 0, count: this.count, doubt: 0 });
  }
}

/** How many times the longer of two spans is the shorter. */
const mismatch = (aS: number, bS: number): number => Math.max(aS / bS, bS / aS);
