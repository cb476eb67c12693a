// What a column's name says about time.
import type { ClockConfig, TimeUnit } from '../../project/decoding';
import { slugOf } from '../../text';

const UNIT_WORDS: [TimeUnit, RegExp][] = [
  ['s', /^(?:s|secs?|seconds?|sekunden?)$/],
  ['ms', /^(?:ms|msecs?|millis|milliseconds?)$/],
  ['us', /^(?:[uµμ]s|[uµμ]secs?|micros|microseconds?)$/],
  ['ns', /^(?:ns|nsecs?|nanos|nanoseconds?)$/],
  ['min', /^(?:mins?|minutes?)$/],
  ['h', /^(?:h|hrs?|hours?)$/],
  ['days', /^(?:d|days?)$/],
];
const DATE_WORD = /^(?:date|datetime|datum|fecha)$/;
const TIME_WORD =
  /^(?:t|ts|time(?:stamp)?(?:[mun]?s)?|uptime|elapsed|epoch|unix(?:time)?|utc|millis|micros|(?:uhr)?zeit(?:stempel)?|temps|heure|tiempo|hora|tempo|tijd|tid|czas|время|时间|時間|時刻)$/;

const wordsOf = (name: string): string[] =>
  slugOf(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '))
    .toLowerCase()
    .split('_');

export const isDateName = (name: string): boolean => wordsOf(name).some((word) => DATE_WORD.test(word));

/** `Time` and `t_us` are such names, and so is `loop time`: only the values can show whether one is the clock. */
export const isTimeName = (name: string): boolean =>
  /^x[-_ ](?:axis|value)$/i.test(name) || isDateName(name) || wordsOf(name).some((word) => TIME_WORD.test(word));

export const timeUnitOf = (word: string): TimeUnit | undefined =>
  UNIT_WORDS.find(([, pattern]) => pattern.test(word.toLowerCase()))?.[0];

/** With these, whatever else the name says is whose clock it is. */
const CLOCK_WORD = /^(?:timestamp|uptime|millis|micros)$/;
const FILLER_WORD = /^(?:boot|since|sys|system|device|now|ticks?|stamp|up|run|sample|t[mun]s)$/;

/**
 * `ms`, `t_us` and `imu.time` may name a clock. `loop time`, `dt_ms` and `T` do not, nor does `t` in °C.
 * `s`, `min` and `hour` alone are as often something else, or one part of a time.
 */
export function isClockName(name: string, unit = ''): boolean {
  const own = name.slice(name.lastIndexOf('.') + 1);
  if ((unit ? !timeUnitOf(unit) : own === 'T') || /^(?:[shd]|sec|second|mins?|minutes?|hrs?|hours?|days?)$/i.test(own))
    return false;
  const words = wordsOf(own);
  const isOfTime = (word: string): boolean => TIME_WORD.test(word) || timeUnitOf(word) !== undefined;
  return (
    words.some((word) => CLOCK_WORD.test(word)) ||
    (words.some((word) => isOfTime(word) || /^t[mun]s$/.test(word)) &&
      words.every((word) => isOfTime(word) || FILLER_WORD.test(word)))
  );
}

/** The unit that a column states, beside its name or in it. */
export const statedUnit = (name: string, unit: string): TimeUnit | undefined =>
  timeUnitOf(unit) ??
  wordsOf(name)
    .map((word) => timeUnitOf(word.replace(/^t(?:ime(?:stamp)?)?(?=[mun]s$)/, '')))
    .findLast(Boolean);

/** Whether the clock names this column: by name, with its unit or scope, or as in a channel's id. */
export function isChosenColumn(clock: ClockConfig, name: string, unit: string, scope = ''): boolean {
  if (clock.kind !== 'column') return false;
  const { column } = clock;
  return (
    column === name || [name, `${name} ${unit}`, `${scope} ${name}`].map(slugOf).includes(slugOf(column) || column)
  );
}
