import type { ClockConfig } from '../project/decoding';

/** A time that the device printed. */
export interface Stamp {
  /** Since the start of its day. */
  seconds: number;
  /** Its day's number, for each way of reading the date; NaN where that way is impossible. Empty for a time of day alone. */
  days: readonly number[];
  /** Printed without a fraction, so several frames may carry the same one. */
  isWholeSeconds: boolean;
  hasZone: boolean;
}

/** A moment since 1970, in two parts because one double cannot hold its nanoseconds. */
export interface Instant {
  wholeS: number;
  nanos: number;
  hasZone: boolean;
}

/** What a source's times count. `dates` are seconds since `originMs`; without a zone they are written as if in UTC. */
export type TimeBasis =
  { kind: 'arrival' | 'seconds' | 'samples' } | { kind: 'dates'; originMs: number; hasZone: boolean };

/** Hears where samples are placed, so that what has only an arrival time can be drawn beside them. */
export interface Arrivals {
  readonly isEmpty: boolean;
  add(sampleS: number, arrivalS: number): void;
  /** The samples after this time have been moved. */
  forgetAfter(sampleS: number): void;
}

/**
 * Places a source's frames on its time axis. Live sources share one.
 * `position` is where a frame stands in the stream: one that a decoder held back comes late, and is no reboot.
 */
export interface Clock {
  readonly config: ClockConfig;
  readonly isFile: boolean;
  readonly arrivals?: Arrivals | undefined;
  /** Always `arrival` for a live source, whatever spaces its samples. */
  readonly basis: TimeBasis;
  /** The time of the first frame after each restart of the device's own clock. */
  readonly rebootsS: readonly number[];
  /** The time that frames without one of their own now get, if they follow those that have one. */
  readonly heldS: number | undefined;
  /** True while a file's origin could be day-first or month-first. */
  readonly isDateAmbiguous: boolean;
  /** Places a frame with no time of its own. `stream` is the same for frames that fill the same channels. */
  tick(arrivalS: number, stream: unknown): number;
  /** `track` names a run of stamps that never goes back: a device may print one variable's batch after another's. */
  place(stamp: Stamp, arrivalS: number, track: string, position: number): number;
  /** Places a reading of a counter that advances by `perSecond`. */
  count(reading: number, perSecond: number, arrivalS: number, position: number): number;
  date(instant: Instant, arrivalS: number, position: number): number;
  /** Says that the device's own time has come this far, or that it is no longer followed. */
  hold(timeS: number | undefined): void;
  noteReboot(timeS: number): void;
  /** Says what a file's times count, where the decoder knows better than the readings show. */
  declare(basis: TimeBasis): void;
  /** Forgets where the device's time sat on the axis, as after a reconnection. */
  restart(): void;
  /** Forgets every frame, because their samples were withdrawn. */
  reset(): void;
}

export const DAY_S = 86_400;
/** 1989. A count of seconds beyond this is a date, since nothing stays switched on for so long. */
export const EARLIEST_EPOCH_S = 6e8;
