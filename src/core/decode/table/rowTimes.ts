import type { Clock } from '../../series/clock';
import { DAY_S } from '../../series/clock';
import type { DateOrder } from '../time/dateScanner';
import { DateScanner } from '../time/dateScanner';
import { mayBeTime, SERIAL_1970, TimeReading } from '../time/timeReading';
import { cellText } from './cellScanner';
import { readEitherWay } from './cellValues';
import type { Layout } from './layout';
import type { RowReader } from './rowReader';
import { EMPTY, NOT_NUMBERS } from './rowReader';
import type { TimePlan } from './timePlan';
import { openDateOrder } from './timePlan';

/** Reads each row's own time, and later puts it on the clock. In between it is two numbers, so rows can be sorted. */
export class RowTimes {
  wholeS = 0;
  nanos = 0;
  /** False for times of day alone. */
  hasDates = false;
  private dateOrder: DateOrder;
  private isOrderOpen: boolean;
  private readonly isNamedUtc: boolean;
  private reading: TimeReading | undefined;
  private readonly dates = new DateScanner();
  private dateKey = NaN;
  private day = NaN;
  /** The first date, read each way, for as long as it is the only one. */
  private firstDays: Record<string, number> | undefined;
  private hasDateChanged = false;
  /** What the times have been off by, since the first date turned out to be written the other way round. */
  private correctionS = 0;
  private isOriginCorrected = false;
  /** Some date could be read more than one way. */
  private doesOrderMatter = false;
  private hasFractions = false;
  private readonly instant = { wholeS: 0, nanos: 0, hasZone: false };
  private rowIndex = 0;
  private previousS = NaN;
  private midnightsS = 0;
  private origin: { originMs: number; hasZone: boolean } | undefined;

  constructor(
    private readonly plan: TimePlan,
    private readonly layout: Layout,
    private readonly row: RowReader,
  ) {
    this.dateOrder = plan.dateOrder;
    this.isOrderOpen = plan.isOrderOpen;
    this.isNamedUtc = plan.taken.some((i) =>
      /(?:utc|gmt)\W*$/i.test(`${layout.columns[i]!.name} ${layout.columns[i]!.unit}`),
    );
  }

  get doubts(): string[] {
    return [...this.plan.doubts, ...(this.isOrderOpen ? [openDateOrder(this.dateOrder)] : [])];
  }

  get description(): string {
    const { source } = this.plan;
    const nameOf = (column: number): string => this.layout.columns[column]!.name;
    if (source.kind === 'none') return '';
    if (source.kind === 'steps') return `from ${source.startS} s in steps of ${source.stepS} s`;
    if (source.kind === 'numbers')
      return source.isSampleNumber
        ? nameOf(source.column)
        : `${nameOf(source.column)} (${this.reading?.description ?? 's'})`;
    const order = this.doesOrderMatter ? `, ${this.dateOrder}` : '';
    return `${source.dateColumns.map(nameOf).join(' and ')} (${this.hasDates ? `dates${order}` : 'time of day'})`;
  }

  /** Reads the time of the row that was just read into `values` from `first` on. Returns whether it has one. */
  read(bytes: Uint8Array, values: Float64Array, first: number): boolean {
    const { source } = this.plan;
    if (source.kind === 'none') return true;
    if (source.kind === 'dates') return this.readDate(source.dateColumns, bytes, values, first);
    if (source.kind === 'steps') {
      const index = source.column === undefined ? this.rowIndex++ : this.numberAt(source.column, bytes, values, first);
      return mayBeTime((this.wholeS = source.startS + index * source.stepS));
    }
    const { row } = this;
    const { column } = source;
    const { reading } = this;
    if (
      !reading?.needsDigits ||
      values[first + column] === EMPTY ||
      !reading.readDigits(bytes, row.starts[column]!, row.ends[column]!)
    ) {
      const value = this.numberAt(column, bytes, values, first);
      if (!mayBeTime(value)) return false;
      if (!reading) return this.begin(value, bytes, values, first);
      reading.readValue(value);
    }
    this.wholeS = reading.wholeS;
    this.nanos = reading.nanos;
    return mayBeTime(this.wholeS);
  }

  /** Counts a row that could not be read, which still took its turn. */
  skip(): void {
    this.rowIndex++;
  }

  place(clock: Clock, wholeS: number, nanos: number, arrivalS: number): number {
    const { source } = this.plan;
    const { reading, instant } = this;
    if (source.kind === 'none') return clock.tick(arrivalS, this);
    if (source.kind === 'steps') return clock.count(wholeS, 1, arrivalS, 0);
    if (reading) {
      reading.wholeS = wholeS;
      reading.nanos = nanos;
      return reading.place(clock, arrivalS, 0);
    }
    if (!clock.isFile) {
      const stamp = {
        seconds: wholeS + nanos / 1e9,
        days: this.hasDates ? [0] : [],
        isWholeSeconds: !this.hasFractions,
        hasZone: false,
      };
      return clock.place(stamp, arrivalS, '', 0);
    }
    if (this.hasDates) {
      instant.wholeS = wholeS;
      instant.nanos = nanos;
      return clock.date(instant, arrivalS, 0);
    }
    if (wholeS < this.previousS - DAY_S / 2 && this.previousS < DAY_S) this.midnightsS += DAY_S;
    this.previousS = wholeS;
    return clock.count((this.midnightsS + wholeS) * 1e9 + nanos, 1e9, arrivalS, 0);
  }

  /** Tells the clock what it cannot see from the readings. Called after rows have been placed. */
  describeTo(clock: Clock): void {
    const { source } = this.plan;
    const { basis } = clock;
    if (source.kind === 'numbers' && source.isSampleNumber) clock.declare({ kind: 'samples' });
    else if (this.origin) clock.declare({ kind: 'dates', ...this.origin });
    else if (basis.kind === 'dates' && this.correctionS !== 0 && !this.isOriginCorrected) {
      clock.declare({ ...basis, originMs: basis.originMs + this.correctionS * 1000 });
      this.isOriginCorrected = true;
    }
  }

  private begin(value: number, bytes: Uint8Array, values: Float64Array, first: number): boolean {
    const source = this.plan.source as TimePlan['source'] & { kind: 'numbers' };
    const { row } = this;
    // An export's own dates give its origin, so its times are never taken for dates, however large.
    const isOwnAxis = source.isSampleNumber || (this.layout.own && source.dateColumns.length > 0);
    const reading = (this.reading = new TimeReading(isOwnAxis ? 0 : value, source.unit));
    reading.readValue(value);
    if (reading.needsDigits) {
      // From now on the digits are read, not the double. This row is read again to find them.
      row.marks[source.column] = NOT_NUMBERS;
      row.read(bytes, row.start, values, first);
    }
    if (
      !reading.isDate &&
      source.dateColumns.length > 0 &&
      this.readDate(source.dateColumns, bytes, values, first) &&
      this.hasDates
    ) {
      const originMs = Math.round((this.wholeS - reading.seconds) * 1000 + this.nanos / 1e6);
      this.origin = { originMs, hasZone: this.instant.hasZone };
    }
    return this.read(bytes, values, first);
  }

  private numberAt(column: number, bytes: Uint8Array, values: Float64Array, first: number): number {
    const { row } = this;
    const value = values[first + column]!;
    if (!Number.isNaN(value) || !row.isOdd(column)) return value;
    const { mark, unit } = this.layout.columns[column]!;
    const quantity = readEitherWay(cellText(bytes, row.starts[column]!, row.ends[column]!), mark);
    return quantity && (!quantity.unit || quantity.unit === unit) ? quantity.value : NaN;
  }

  private readDate(columns: number[], bytes: Uint8Array, values: Float64Array, first: number): boolean {
    const { dates, row, layout } = this;
    dates.clear();
    let serial = 0;
    for (let i = 0; i < columns.length; i++) {
      const column = columns[i]!;
      if (layout.columns[column]!.kind === 'number') serial += this.numberAt(column, bytes, values, first);
      else if (values[first + column] === EMPTY || !dates.scan(bytes, row.starts[column]!, row.ends[column]!))
        return false;
    }
    if (dates.hasDate && dates.dateKey !== this.dateKey) this.enterDate();
    const serialMs = Math.round((serial >= 1 ? serial - SERIAL_1970 : serial) * DAY_S * 1000);
    const serialS = Math.floor(serialMs / 1000);
    this.wholeS = (dates.hasDate ? this.day * DAY_S - this.correctionS : 0) + (dates.seconds || 0) + serialS;
    this.nanos = dates.nanos + (serialMs - serialS * 1000) * 1e6;
    if (!mayBeTime(this.wholeS) || (this.hasDates && !dates.hasDate && serial < 1)) return false;
    if (!this.hasDates) {
      this.hasDates = (dates.hasDate && !dates.isYearless) || serial >= 1;
      this.instant.hasZone = dates.hasZone || this.isNamedUtc;
    }
    this.hasFractions ||= dates.hasFraction;
    return true;
  }

  /** A day of fast logging can fill the whole sample, so the first change of date may be the first evidence of its order. */
  private enterDate(): void {
    const { dates, dateOrder, firstDays } = this;
    const days = { 'day first': dates.day('day first'), 'month first': dates.day('month first') };
    const other = dateOrder === 'day first' ? 'month first' : 'day first';
    if (firstDays && !this.hasDateChanged && this.plan.isSingleDate && dateOrder !== 'year first') {
      const distance = (order: keyof typeof days): number => Math.abs(days[order] - firstDays[order]!);
      if (distance(other) < distance(dateOrder) || (Number.isNaN(distance(dateOrder)) && distance(other) >= 0)) {
        this.correctionS = (firstDays[other]! - firstDays[dateOrder]!) * DAY_S;
        this.dateOrder = other;
      }
      this.isOrderOpen ||= days['day first'] !== days['month first'];
    }
    this.hasDateChanged = firstDays !== undefined;
    this.firstDays ??= days;
    this.dateKey = dates.dateKey;
    this.day = dates.day(this.dateOrder);
    if (days['day first'] !== days['month first']) this.doesOrderMatter = true;
    if (
      this.dateOrder !== 'year first' &&
      Number.isNaN(days['day first'] + days['month first']) &&
      !Number.isNaN(this.day)
    )
      this.isOrderOpen = false;
  }
}
