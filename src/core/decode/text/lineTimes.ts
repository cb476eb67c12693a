import type { LineKind, Moment } from '../../series/clockFinder';
import { ClockFinder } from '../../series/clockFinder';
import type { Series } from '../../series/series';
import { bytesOf } from '../../text';
import type { DecoderOutput, Finding } from '../decoder';
import { isChosenColumn, statedUnit } from '../time/timeNames';
import { AMBIGUOUS_DATES, COLUMN_NOT_SEEN, rebootNotices } from '../time/timeNotices';
import { TimeReading } from '../time/timeReading';
import type { DataLine } from './linePlotter';
import type { Field } from './syntax/line';

/** The name by which a clock chooses the number in a log's prefix. */
export const UPTIME = 'uptime';
/** A column may be on a line of its own, so its absence means little at first. */
const LINES_TO_MISS_COLUMN = 16;

const MOST_KINDS = 4096;
/** ESP-IDF's `I (1200)` and a kernel's `[ 12.345]`. A whole number in brackets may count anything. */
const BEFORE_UPTIME = /[EWIDV] \($|\[ *$/;

/** What the automatic clock made of a line: its kind, where each candidate's number starts, and its time. */
export interface FoundTime {
  kind: LineKind;
  starts: number[];
  moment: Moment;
}

/** Finds the clock's column among the fields of lines, and gives lines without it the time that came before them. */
export class LineTimes {
  /** Set once the column has been seen. */
  reading: TimeReading | undefined;
  /** Set for a live source whose clock is automatic. */
  finder: ClockFinder | undefined;
  private readonly kinds = new Map<string, LineKind>();
  private latestTimed: DataLine | undefined;

  constructor(private readonly output: DecoderOutput) {
    this.retune();
  }

  get understood(): Finding[] {
    const { config } = this.output.clock;
    if (config.kind !== 'column' || !this.reading) return this.finder?.understood ?? [];
    return [{ label: 'Time', value: `${config.column} (${this.reading.description})` }];
  }

  get usesStamps(): boolean {
    const { kind } = this.output.clock.config;
    return kind === 'auto' || (kind === 'column' && !this.reading);
  }

  notices(hasEnded: boolean): string[] {
    const { clock, frames } = this.output;
    const isMissing =
      clock.config.kind === 'column' && !this.reading && (hasEnded || frames.counts.plotted >= LINES_TO_MISS_COLUMN);
    return [
      ...rebootNotices(clock),
      ...(isMissing ? [COLUMN_NOT_SEEN] : []),
      ...(clock.isDateAmbiguous ? [`${AMBIGUOUS_DATES} They were read day-first; the intervals hold either way.`] : []),
    ];
  }

  retune(): void {
    this.reading = undefined;
    this.finder = ClockFinder.for(this.output, this.finder);
    this.kinds.clear();
  }

  /** A protocol's frames are placed by arrival, and so are the lines among them. */
  stopFinding(): void {
    this.finder?.stop();
    this.finder = undefined;
  }

  /** Each line is shown to the automatic clock once, however often it is plotted. */
  find(line: DataLine, fields: Field[]): FoundTime | undefined {
    const { finder, kinds } = this;
    if (line.found || !finder || (line.parsed.stamp ?? fields[0]?.stamp)) return line.found;
    const uptime = uptimeOf(line);
    const lead = uptime && BEFORE_UPTIME.exec(line.text.slice(0, uptime.start))?.[0];
    const columns = lead && lead.endsWith('(') === (uptime.unit === 'ms') ? [...fields, uptime] : fields;
    const key = columns.map(({ scope, label, unit }) => `${scope}\n${label}\n${unit}`).join('\n');
    if (kinds.size >= MOST_KINDS) kinds.clear();
    const kind =
      kinds.get(key) ?? finder.kindOf(columns.map(({ label, unit, scope }) => ({ name: label, unit, scope })));
    kinds.set(key, kind);
    const candidates = kind.columns.map((column) => columns[column]!);
    const readings = candidates.map(({ value }) => value);
    const starts = candidates.map(({ start }) => start);
    return (line.found = { kind, starts, moment: finder.momentOf(kind, readings, line.timeS) });
  }

  columnOf(line: DataLine, fields: Field[]): Field | undefined {
    const { config } = this.output.clock;
    if (config.kind !== 'column') return undefined;
    const field = fields.find(({ label, unit, scope }) => isChosenColumn(config, label, unit, scope));
    return field ?? (config.column === UPTIME ? uptimeOf(line) : undefined);
  }

  /** Called as each line is read, because by the time that it is plotted the clock may have moved on. */
  follow<Line extends DataLine>(line: Line): Line {
    const { latestTimed } = this;
    const { heldS } = this.output.clock;
    line.timedBy = latestTimed?.record?.fate === 'waiting' ? latestTimed : { placedS: heldS };
    if (line.parsed.kind !== 'labelled') return line;
    if (this.columnOf(line, line.parsed.fields)) this.latestTimed = line;
    this.find(line, line.parsed.fields);
    return line;
  }

  placeByColumn(line: DataLine, { label, unit, value, start, end }: Field): number {
    const { clock } = this.output;
    const chosenUnit = clock.config.kind === 'column' ? clock.config.unit : undefined;
    const reading = (this.reading ??= new TimeReading(value, chosenUnit ?? statedUnit(label, unit)));
    const digits = bytesOf(line.text.slice(start, end));
    if (!reading.needsDigits || !reading.readDigits(digits, 0, digits.length)) reading.readValue(value);
    return (line.placedS = reading.place(clock, line.timeS, line.start));
  }

  placeUntimed(line: DataLine, stream: Series | undefined): number {
    return line.found?.moment.timeS ?? line.timedBy?.placedS ?? this.output.clock.tick(line.timeS, stream);
  }
}

function uptimeOf({ text, parsed }: DataLine): Field | undefined {
  const [start, end] = parsed.counters?.[0] ?? [];
  if (start === undefined || end === undefined) return undefined;
  const digits = text.slice(start, end);
  return { label: UPTIME, scope: '', unit: digits.includes('.') ? 's' : 'ms', value: Number(digits), start, end };
}
