import { DAY_S } from '../../series/clock';
import { DateScanner } from '../time/dateScanner';
import { isDateName, isTimeName, statedUnit, timeUnitOf } from '../time/timeNames';
import { directionOf, epochUnitOf } from '../time/timeReading';
import { readEitherWay } from './cellValues';
import type { Layout } from './layout';
import { scanDate } from './sample';

/** A spreadsheet's numbers for the years 1982 to 2064. */
export const isSerial = (value: number): boolean => value > 30_000 && value < 60_000;

/** What a column's name and its cells in the sample say about whether it tells the time. */
export class ColumnTraits {
  private readonly known: number[][] = [];

  constructor(private readonly layout: Layout) {}

  texts(column: number): string[] {
    return this.layout.data.map(({ cells }) => cells[column]?.text ?? '').filter(Boolean);
  }

  values(column: number): number[] {
    const { mark } = this.layout.columns[column]!;
    return (this.known[column] ??= this.texts(column)
      .map((text) => readEitherWay(text, mark)?.value ?? NaN)
      .filter((value) => !Number.isNaN(value)));
  }

  isInOrder(column: number): boolean {
    const values = this.values(column);
    return values.length === 1 || directionOf(values) !== 0;
  }

  isNamedClock(column: number): boolean {
    const { columns, lead, data } = this.layout;
    const { name, unit, kind, isNamed } = columns[column]!;
    if (kind !== 'number' || !isNamed || (unit && !timeUnitOf(unit) && !/^(?:utc|unix|epoch)/i.test(unit)))
      return false;
    if (this.values(column).length * 2 < data.length) return false;
    if (!isTimeName(name))
      return (
        (column === lead || name === 'X') &&
        (unit !== '' || /^(?:[mun]?s|sec\w*)$/i.test(name)) &&
        this.isInOrder(column)
      );
    // `T` may be a temperature and `loop time` a measurement, so they have to prove themselves.
    const isPlain = /^(?:t|ts|(?:time|zeit)(?:stamp)?|millis|micros)(?:[ _]?[mun]?s)?$/i.test(name) && name !== 'T';
    if (isPlain && column === lead) return true;
    const values = this.values(column);
    return this.isInOrder(column) && (column === lead || (name !== 'T' && values.at(-1)! >= values[0]!) || isPlain);
  }

  /** Where there is no telling name: the place that an oscilloscope gives its times, or numbers that are dates. */
  isUnnamedClock(column: number): boolean {
    const [first = 0] = this.values(column);
    const isEpoch = first > 1e9 && epochUnitOf(first) !== undefined;
    return this.leadsUnnamed(column) && (this.layout.sideColumns.length > 0 || isEpoch);
  }

  /** Whole numbers may be any counter, but evenly rising fractions before other columns are times. */
  risesEvenly(column: number): boolean {
    const values = this.values(column);
    const meanStep = (values.at(-1)! - values[0]!) / (values.length - 1);
    const evenSteps = values.filter((value, i) => Math.abs((value - values[i - 1]!) / meanStep - 1) < 0.5).length;
    const isEven = values.length > 2 && meanStep > 0 && evenSteps >= 0.8 * (values.length - 1);
    return isEven && this.leadsUnnamed(column) && !values.every(Number.isInteger);
  }

  /** Also numbers that stand for dates: a spreadsheet's serial days, and 20240131. */
  isDate(column: number): boolean {
    const { name, unit, kind } = this.layout.columns[column]!;
    if (kind !== 'number' || unit || !isTimeName(name) || statedUnit(name, '')) return kind === 'date';
    const values = this.values(column);
    const dates = new DateScanner();
    if (
      this.texts(column).every(
        (text) => /^(?:19|20)\d{6}(?:\d{6})?$/.test(text) && scanDate(dates, text) && dates.day('year first') > 0,
      )
    ) {
      this.layout.columns[column]!.kind = 'date';
      return true;
    }
    // Seconds are not written with the endless fractions that a time of day has as part of a day.
    const isDayFraction =
      this.texts(column).some((text) => /[.,]\d{5}/.test(text)) &&
      Math.abs(values.at(-1)! - values[0]!) < values.length;
    const isOnSeconds = values.every((value) => Math.abs(value * DAY_S - Math.round(value * DAY_S)) < 0.01);
    const isQuick = Math.abs(values.at(-1)! - values[0]!) < values.length * 1e-4;
    return values.every(isSerial) && (isDateName(name) || (isDayFraction && (isOnSeconds || isQuick)));
  }

  /** A date alone and a time alone, in two columns, are one time. */
  withPartner(column: number): number[] {
    const own = this.partOf(column);
    const wanted = own === 'day' ? 'time' : 'day';
    const partner =
      own === 'both'
        ? undefined
        : [...this.layout.columns.keys()]
            .toSorted((a, b) => Math.abs(a - column) - Math.abs(b - column))
            .find((i) => this.partOf(i) === wanted);
    return partner === undefined ? [column] : own === 'day' ? [column, partner] : [partner, column];
  }

  private leadsUnnamed(column: number): boolean {
    const { columns } = this.layout;
    const hasOthers = columns.some(({ kind }, i) => i > column && kind === 'number');
    return hasOthers && (!columns[column]!.isNamed || columns[column]!.name === 'X') && this.isInOrder(column);
  }

  private partOf(column: number): 'day' | 'time' | 'both' | undefined {
    const { name, unit } = this.layout.columns[column]!;
    if (!this.isDate(column)) {
      const isFraction =
        /^(?:time|zeit|uhrzeit|heure|hora)$/i.test(name) &&
        !unit &&
        this.texts(column).some((text) => /[.,]\d{5}/.test(text));
      return isFraction && this.values(column).every((value) => value >= 0 && value < 1) ? 'time' : undefined;
    }
    if (this.layout.columns[column]!.kind === 'number')
      return this.values(column).every(Number.isInteger) ? 'day' : 'both';
    const dates = new DateScanner();
    const parts = this.texts(column).flatMap((text) =>
      scanDate(dates, text) ? (!dates.hasDate ? 'time' : Number.isNaN(dates.seconds) ? 'day' : 'both') : [],
    );
    return parts.includes('both') ? 'both' : parts[0];
  }
}
