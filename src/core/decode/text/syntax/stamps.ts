import { dayNumber, NO_YEAR } from '../../time/calendar';
import type { PrintedStamp, Value } from './line';

/** Fills the place of a date or time, so that its colons and dashes are not read as separators or signs. */
export const STAMP_MASK = '\uE000';

const MONTHS = 'Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec';
const DATE = new RegExp(
  '(?<![\\w.:/-])(?:(\\d{4})([-/.])(1[0-2]|0?[1-9])\\2(3[01]|[12]\\d|0?[1-9])' +
    `|\\d{1,2}([-/.])\\d{1,2}\\5(?:19|20)\\d\\d|\\d\\d([/.])\\d\\d\\6\\d\\d(?=[ ,;\\t]+\\d\\d?:\\d\\d)` +
    `|\\d{1,2}[- ](?:${MONTHS})[- ]\\d{4}|(?:[A-Z][a-z]{2} )?(?:${MONTHS}) +\\d{1,2}(?:,? \\d{4})?(?= \\d\\d:))(?![\\d/]|\\.\\d)`,
);
const FRACTION_AND_ZONE =
  '(?:\\.(\\d+)(?:,(\\d{3})(?=\\]))?)?(?: ?([AaPp])[Mm]\\b)?(?:Z| UTC|([+-])(\\d\\d):?(\\d\\d))?(?: (?:19|20)\\d\\d(?=[,;:\\]]| \\D))?(?!:?\\d)';
/** After a date, a time may drop its padding or its seconds. */
const TIME_AFTER_DATE = new RegExp(
  `^((?: \\([A-Za-z]+\\))?(?:[T_-]| ?[ ,;\\t|] *))(2[0-3]|[01]?\\d):([0-5]?\\d)(?::([0-5]?\\d))?${FRACTION_AND_ZONE}`,
);
const TIME_ALONE = new RegExp(`(?<![\\w.]|\\d:)()(\\d{1,2}):([0-5]\\d):([0-5]\\d)${FRACTION_AND_ZONE}`);
/** A time after any other label, such as `alarm=07:00:00`, says nothing about when the line was printed. */
const OTHER_LABEL = /(?<!\b(?:t|ts|time|timestamp|date|datetime|now|rtc|utc|clock|uptime)["']? ?)[:=] *["']?$/i;

/** Masks the line's first date and time, and returns what they say. */
export function maskStamp(text: string): { text: string; stamp: PrintedStamp | undefined } {
  const date = DATE.exec(text);
  const dateEnd = date ? date.index + date[0].length : 0;
  const adjacent = date && TIME_AFTER_DATE.exec(text.slice(dateEnd, dateEnd + 64));
  let masked = date ? mask(text, date.index, dateEnd) : text;
  const time = adjacent ?? TIME_ALONE.exec(masked);
  if (!time) return { text: masked, stamp: undefined };

  const timeStart = adjacent ? dateEnd : time.index;
  // A separator between the two keeps them two columns.
  const joint = /[,;\t|]/.test(time[1]!) ? time[1]!.length : 0;
  masked = mask(masked, timeStart + joint, timeStart + time[0].length);
  const start = adjacent ? date.index : timeStart;
  const isClock = !OTHER_LABEL.test(text.slice(Math.max(0, start - 16), start));
  return { text: masked, stamp: isClock ? stampOf(date, time, timeStart + time[1]!.length) : undefined };
}

/** A time that is printed as one number, each unit of which lasts `weightS`. */
export const countedStamp = ({ value, start, end }: Omit<Value, 'unit'>, weightS: number): PrintedStamp => ({
  seconds: weightS * value,
  baseS: 0,
  parts: [{ start, end, weightS }],
  days: [0],
  isWholeSeconds: weightS === 1,
  hasZone: true,
});

function mask(text: string, start: number, end: number): string {
  return text.slice(0, start) + STAMP_MASK.repeat(end - start) + text.slice(end);
}

function daysOf(date: string): number[] {
  const [a = 0, b = 0, c = 0] = date.match(/\d+/g)!.map(Number);
  const month = MONTHS.split('|').findIndex((name) => date.includes(name)) + 1;
  if (month > 0) return [dayNumber(b || NO_YEAR, month, a)];
  return a > 31 ? [dayNumber(a, b, c)] : [dayNumber(c, b, a), dayNumber(c, a, b)];
}

function stampOf(date: RegExpExecArray | null, time: RegExpExecArray, start: number): PrintedStamp {
  const [, , hours = '', minutes = '', seconds, fraction, micros, half, zoneSign, zoneHours, zoneMinutes] = time;
  const zoneS = zoneSign ? Number(`${zoneSign}1`) * (Number(zoneHours) * 3600 + Number(zoneMinutes) * 60) : 0;
  const halfDays = half ? Number(half.toLowerCase() === 'p') - Number(hours === '12') : 0;
  const baseS = halfDays * 12 * 3600 - zoneS;

  const printed = [hours, minutes, fraction && seconds ? `${seconds}.${fraction}` : seconds, micros];
  const parts = [];
  let printedS = 0;
  for (const [i, weightS] of [3600, 60, 1, 1e-6].entries()) {
    const digits = printed[i];
    if (digits === undefined) break;
    const partStart: number = i === 0 ? start : parts[i - 1]!.end + 1;
    parts.push({ start: partStart, end: partStart + digits.length, weightS });
    printedS += weightS * Number(digits);
  }
  return {
    seconds: baseS + printedS,
    baseS,
    parts: half ? undefined : parts,
    days: date ? daysOf(date[0]) : [],
    isWholeSeconds: !fraction,
    hasZone: Boolean(zoneSign) || /Z|UTC/.test(time[0]),
  };
}
