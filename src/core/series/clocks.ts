import type { ClockConfig } from '../project/decoding';
import type { Arrivals, Clock, Instant, Stamp, TimeBasis } from './clock';
import { Axis } from './clockAxis';
import { CounterTime } from './clockCounter';
import { StampTime } from './clockStamps';
import { Ticks } from './clockTicks';

/** A `file` has no arrival times: every read of it spans 0 to 0. */
export function createClock(config: ClockConfig, origin: 'live' | 'file', arrivals?: Arrivals): Clock {
  return new SourceClock(config, origin === 'file', arrivals);
}

class SourceClock implements Clock {
  heldS: number | undefined;
  private axis!: Axis;
  private counter!: CounterTime;
  private stamps!: StampTime;
  private ticks!: Ticks;
  private firstTickS: number | undefined;
  private firstInstant: Instant | undefined;
  private declared: TimeBasis | undefined;

  constructor(
    readonly config: ClockConfig,
    readonly isFile: boolean,
    readonly arrivals: Arrivals | undefined,
  ) {
    this.reset();
  }

  get basis(): TimeBasis {
    if (!this.isFile) return { kind: 'arrival' };
    return this.declared ?? (this.config.kind === 'rate' ? { kind: 'seconds' } : this.axis.basis);
  }

  get rebootsS(): readonly number[] {
    return this.axis.rebootsS;
  }

  get isDateAmbiguous(): boolean {
    return this.stamps.isAmbiguous;
  }

  tick(arrivalS: number, stream: unknown): number {
    const { config, axis } = this;
    if (this.heldS !== undefined) return this.heldS;
    if (config.kind !== 'rate') return axis.reach(this.isFile ? this.ticks.next(stream) : arrivalS);
    this.firstTickS ??= axis.begin(0, arrivalS);
    return axis.reach(this.firstTickS + this.ticks.next(stream) / config.rateHz);
  }

  place(stamp: Stamp, arrivalS: number, track: string, position: number): number {
    const timeS = this.stamps.place(stamp, arrivalS, track, position);
    if (this.isFile) this.heldS = this.axis.latestS;
    return timeS;
  }

  count(reading: number, perSecond: number, arrivalS: number, position: number): number {
    if (this.heldS === undefined) this.axis.basis = { kind: 'seconds' };
    return this.advance(this.counter.place(reading, perSecond, arrivalS, position, true));
  }

  date(instant: Instant, arrivalS: number, position: number): number {
    const first = this.firstInstant ?? { ...instant };
    const nanos = (instant.wholeS - first.wholeS) * 1e9 + (instant.nanos - first.nanos);
    const timeS = this.counter.place(nanos, 1e9, arrivalS, position, false);
    if (!this.firstInstant) {
      this.firstInstant = first;
      const originMs = (first.wholeS - timeS) * 1000 + first.nanos / 1e6;
      this.axis.basis = { kind: 'dates', originMs, hasZone: first.hasZone };
    }
    return this.advance(timeS);
  }

  hold(timeS: number | undefined): void {
    this.heldS = timeS;
  }

  noteReboot(timeS: number): void {
    this.axis.noteReboot(timeS);
  }

  declare(basis: TimeBasis): void {
    this.declared = basis;
  }

  restart(): void {
    this.counter = new CounterTime(this.axis);
    this.stamps = new StampTime(this.axis);
    this.ticks = new Ticks();
    this.heldS = this.firstTickS = this.firstInstant = undefined;
  }

  reset(): void {
    this.axis = new Axis(this.isFile);
    this.restart();
  }

  private advance(timeS: number): number {
    if (!(timeS < this.heldS!)) this.heldS = timeS;
    return timeS;
  }
}
