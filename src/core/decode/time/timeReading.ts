import type { TimeUnit } from '../../project/decoding';
import type { Clock, Instant } from '../../series/clock';
import { DAY_S, EARLIEST_EPOCH_S } from '../../series/clock';
import { COMMA, isDigit, POINT, POWERS_OF_TEN, ZERO } from '../text/numberBytes';

export const PER_SECOND = {
  s: 1,
  ms: 1e3,
  us: 1e6,
  ns: 1e9,
  min: 1 / 60,
  h: 1 / 3600,
  days: 1 / DAY_S,
  'serial date': 1 / DAY_S,
};
/** The year 2050. */
const LATEST_EPOCH_S = 2.53e9;
/** A spreadsheet's number for 1 January 1970. */
export const SERIAL_1970 = 25_569;

/** Past any 64-bit counter. Near the largest double, the times that follow a step back would be infinite. */
const FARTHEST_TIME = 1e20;

export const mayBeTime = (value: number): boolean => Math.abs(value) < FARTHEST_TIME;

/** The unit in which a number would be a date of our times. */
export const epochUnitOf = (value: number): TimeUnit | undefined =>
  (['s', 'ms', 'us', 'ns'] as const).find(
    (unit) => value / PER_SECOND[unit] > EARLIEST_EPOCH_S && value / PER_SECOND[unit] < LATEST_EPOCH_S,
  );

/** 1 if nearly every step rises, -1 if nearly every one falls, and otherwise 0. A reboot is allowed for. */
export function directionOf(values: number[]): number {
  const rises = values.filter((value, i) => value > values[i - 1]!).length;
  const falls = values.filter((value, i) => value < values[i - 1]!).length;
  return Number(rises > 4 * falls) - Number(falls > 4 * rises);
}

/** The latest number of a time column. Its first one shows whether they count from 1970. */
export class TimeReading implements Instant {
  /** For numbers that are not dates, the number itself. */
  wholeS = 0;
  nanos = 0;
  hasZone: boolean;
  /** Its unit, in words. */
  readonly description: string;
  readonly isDate: boolean;
  /** Whether `readDigits` is worth calling: a double would round these numbers. */
  readonly needsDigits: boolean;
  private readonly perSecond: number;
  private readonly digitsBelowSecond: number;

  constructor(first: number, unit: TimeUnit | undefined) {
    const knownUnit = unit ?? epochUnitOf(first);
    this.perSecond = PER_SECOND[knownUnit ?? 's'];
    this.digitsBelowSecond = Math.round(Math.log10(this.perSecond));
    const isEpoch = knownUnit !== undefined && this.perSecond >= 1 && first / this.perSecond > EARLIEST_EPOCH_S;
    this.hasZone = this.needsDigits = isEpoch;
    this.isDate = isEpoch || unit === 'serial date';
    this.description = isEpoch ? `${knownUnit} since 1970` : (knownUnit ?? 's, assumed');
  }

  /** Of a number that is not a date. */
  get seconds(): number {
    return this.wholeS / this.perSecond;
  }

  readValue(value: number): void {
    if (!this.isDate) this.wholeS = value;
    else if (this.needsDigits) this.setSeconds(value / this.perSecond, 1e6);
    else this.setSeconds((value - SERIAL_1970) * DAY_S, 1e3);
  }

  /** Rounds to `stepsPerSecond`, below which a double of that size is only noise. */
  private setSeconds(seconds: number, stepsPerSecond: number): void {
    this.wholeS = Math.floor(seconds);
    this.nanos = Math.round((seconds - this.wholeS) * stepsPerSecond) * (1e9 / stepsPerSecond);
  }

  /** Reads plain digits exactly. Returns false for any other spelling, which `readValue` can take. */
  readDigits(bytes: Uint8Array, start: number, end: number): boolean {
    let point = start;
    while (point < end && isDigit(bytes[point]!)) point++;
    const secondsEnd = point - this.digitsBelowSecond;
    if (secondsEnd - start < 9 || (point < end && bytes[point] !== POINT && bytes[point] !== COMMA)) return false;
    let wholeS = 0;
    let nanos = 0;
    let places = 0;
    for (let at = start; at < secondsEnd; at++) wholeS = wholeS * 10 + (bytes[at]! - ZERO);
    for (let at = secondsEnd; at < end; at++) {
      if (at === point) continue;
      if (!isDigit(bytes[at]!)) return false;
      if (places === 9) continue;
      nanos = nanos * 10 + (bytes[at]! - ZERO);
      places++;
    }
    this.wholeS = wholeS;
    this.nanos = nanos * POWERS_OF_TEN[9 - places]!;
    return true;
  }

  place(clock: Clock, arrivalS: number, position: number): number {
    // A table has rejected such a row, but a line of a log is plotted whatever its time.
    if (!mayBeTime(this.wholeS)) this.wholeS = Math.sign(this.wholeS) * FARTHEST_TIME;
    const { wholeS, perSecond } = this;
    if (this.isDate) return clock.date(this, arrivalS, position);
    return perSecond < 1
      ? clock.count(wholeS * Math.round(1 / perSecond), 1, arrivalS, position)
      : clock.count(wholeS, perSecond, arrivalS, position);
  }
}
