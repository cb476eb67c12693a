import { LIMITS } from '../../limits';
import type { TableConfig } from '../../project/decoding';
import type { DiscoveredChannel } from '../../series/channelSet';
import { DAY_S } from '../../series/clock';
import type { LineKind } from '../../series/clockFinder';
import { ClockFinder } from '../../series/clockFinder';
import { countOf, textOf } from '../../text';
import type { DecoderOutput } from '../decoder';
import { LineCounter } from '../lineCounter';
import { quoteOf } from '../text/linePlotter';
import { endsLine } from '../text/template';
import { rebootNotices } from '../time/timeNotices';
import { cellText, INCOMPLETE } from './cellScanner';
import { isGap, readEitherWay } from './cellValues';
import { ColumnWriter } from './columnWriter';
import type { Layout } from './layout';
import { separatorByte } from './layout';
import { RowJudge, SUMMARY, wrongWidth } from './rowFaults';
import { RowReader } from './rowReader';
import type { RowOrder } from './rowStore';
import { ARRIVAL_S, BATCH_ROWS, NANOS, orderOf, RowStore, TOO_MANY_TO_REORDER, WHOLE_S } from './rowStore';
import { RowTimes } from './rowTimes';
import type { TimePlan } from './timePlan';
import { planTime } from './timePlan';

const TOO_LONG = `Longer than ${LIMITS.lineBytes / 1024} KiB.`;
const NO_TIME = 'Its time is missing or cannot be read.';
const NO_SUCH_DATE = 'Its date or time cannot be read. If it looks right, set Date order.';

/** When a byte of the stream arrived. */
export type ArrivalTimes = (position: number) => number;

/** Turns the rows under a known layout into samples, and logs each one's fate. */
export class TableBody {
  readonly plan: TimePlan;
  readonly times: RowTimes;
  readonly lines = new LineCounter();
  /** Why the next row is not to be trusted, if it is not. */
  suspicion: string | undefined;
  /** Set for a live table with no dates, whose clock is automatic. */
  readonly finder: ClockFinder | undefined;
  private readonly kind: LineKind | undefined;
  private readonly row: RowReader;
  private readonly store: RowStore;
  private readonly writer: ColumnWriter;
  private readonly judge: RowJudge;
  private readonly placed = new Float64Array(BATCH_ROWS);
  private readonly plottedReason: string;
  private otherHeaderLine = 0;
  private isOrderFound = false;
  private hasOverflowed = false;

  /** `sample` is what the layout was found in. */
  constructor(
    readonly layout: Layout,
    sample: Uint8Array,
    config: TableConfig,
    private readonly output: DecoderOutput,
    known: Map<string, DiscoveredChannel>,
  ) {
    const width = layout.columns.length;
    this.plan = planTime(layout, config, output.clock);
    this.row = new RowReader(separatorByte(layout), width);
    this.writer = new ColumnWriter(
      layout,
      this.plan.taken,
      this.row,
      output.channels,
      known,
      config.decimalMark !== undefined,
    );
    this.times = new RowTimes(this.plan, layout, this.row);
    const order = output.clock.isFile ? (config.rowOrder ?? this.orderIn(sample)) : 'as written';
    this.store = new RowStore(width, order, (values, rows) => this.write(values, rows));
    this.finder = this.plan.source.kind === 'none' ? ClockFinder.for(output, undefined) : undefined;
    this.kind = this.finder?.kindOf(
      layout.columns.map(({ name, unit, kind }) => ({ name, unit, isText: kind !== 'number' })),
    );
    this.judge = new RowJudge(layout);
    this.plottedReason = countOf(output.channels.size, 'value');
  }

  get rowOrder(): RowOrder {
    return this.store.order;
  }

  get notices(): string[] {
    const { otherHeaderLine, rowOrder } = this;
    return [
      ...this.layout.doubts,
      ...this.times.doubts,
      ...this.writer.notices,
      ...rebootNotices(this.output.clock).map(
        (notice) => `${notice} If the rows are only out of order, set Row order to by time.`,
      ),
      ...(rowOrder === 'by time' && this.isOrderFound
        ? [
            'The rows were out of order, and were sorted by time. If the device restarted instead, set Row order to as written.',
          ]
        : []),
      ...(this.store.isFull || this.hasOverflowed ? [TOO_MANY_TO_REORDER] : []),
      ...(otherHeaderLine
        ? [
            `Line ${otherHeaderLine} may begin another table, whose rows were read under the first one's names. Set Header line to read from there.`,
          ]
        : []),
    ];
  }

  /** Reads the rows from `from` on. `bytes` end in a line end. Returns where the first row that is not whole yet starts. */
  read(bytes: Uint8Array, from: number, offset: number, arrivalOf: ArrivalTimes, isFinal: boolean): number {
    const { row, store, lines, times, writer } = this;
    const { frames } = this.output;
    const width = row.marks.length;
    row.scanner.isFinal = isFinal;
    let start = from;
    for (; start < bytes.length; start++) {
      if (!endsLine(bytes[start]!)) {
        const { values, used } = store;
        const end = row.read(bytes, start, values, used);
        if (end === INCOMPLETE) break;
        if (row.emptyCount < row.cellCount) {
          const arrivalS = arrivalOf(offset + end);
          const fault = this.faultOf(bytes, start, end, values, used);
          if (fault) this.setAside(bytes, start, end, offset, arrivalS, fault);
          else {
            if (row.emptyCount > 0 || row.cellCount < width) writer.hasEmpties = true;
            if (row.oddCount > 0) writer.readOddCells(bytes, values, used, lines.line);
            store.keep(times.wholeS, times.nanos, arrivalS);
            frames.plotted(offset + start, offset + end, arrivalS, this.plottedReason);
          }
        }
        for (let at = start; row.hasQuotes && at < end; at++)
          if (endsLine(bytes[at]!)) lines.pass(bytes[at]!, offset + at);
        start = end;
      }
      this.suspicion = undefined;
      lines.pass(bytes[start]!, offset + start);
    }
    store.flush();
    if (this.finder?.settle()) writer.renewChannels();
    return start;
  }

  /** Whether a file's last line, which had no line end of its own, stops short. */
  isCut(line: Uint8Array): boolean {
    this.row.scanner.isFinal = true;
    return this.judge.isCut(this.row.scanner.split(line, 0)!.texts, textOf(line));
  }

  finish(): void {
    this.hasOverflowed = this.store.isFull;
    this.store.finish();
  }

  private faultOf(
    bytes: Uint8Array,
    start: number,
    end: number,
    values: Float64Array,
    first: number,
  ): string | undefined {
    const { row, layout } = this;
    const { source } = this.plan;
    let fault = end - start > LIMITS.lineBytes ? TOO_LONG : this.suspicion;
    if (row.cellCount < layout.fewestCells || row.hasExtra) fault ??= wrongWidth(row.cellCount, layout);
    if (!fault && row.oddCount > 0 && this.plan.taken.length === 0) fault = this.wordFault(bytes);
    if (fault) return fault;
    if (!this.times.read(bytes, values, first)) return source.kind === 'dates' ? NO_SUCH_DATE : NO_TIME;
    return this.store.isFull ? 'Too many rows to put in order.' : undefined;
  }

  /** With no time to vouch for a row, a word in its first place marks it as a remark or a footer. */
  private wordFault(bytes: Uint8Array): string | undefined {
    const { row, layout } = this;
    for (let i = 0; i < row.oddCount && row.odd[i]! <= layout.lead; i++) {
      const column = row.odd[i]!;
      const text = cellText(bytes, row.starts[column]!, row.ends[column]!);
      const { kind } = layout.columns[column]!;
      if (kind === 'number' && !isGap(text) && !readEitherWay(text, '.'))
        return 'Has text where the other rows have their first number.';
      if (SUMMARY.test(text) && !layout.data[0]?.cells.some((cell) => SUMMARY.test(cell.text)))
        return 'Sums up the other rows.';
    }
    return undefined;
  }

  private setAside(bytes: Uint8Array, start: number, end: number, offset: number, timeS: number, fault: string): void {
    const texts = fault === TOO_LONG ? undefined : this.row.scanner.split(bytes, start)!.texts;
    const { fate, reason, isOtherHeader } = texts
      ? this.judge.judge(texts, fault)
      : { fate: 'rejected' as const, reason: fault, isOtherHeader: false };
    if (isOtherHeader) this.otherHeaderLine ||= this.lines.line;
    if (fate === 'rejected') this.times.skip();
    const length = Math.min(end - start, LIMITS.lineBytes);
    const quote = quoteOf(textOf(bytes.subarray(start, start + Math.min(length, 1024))));
    const line = this.output.clock.isFile ? this.lines.line : undefined;
    this.output.frames.note({ start: offset + start, end: offset + start + length, timeS, line, fate, reason, quote });
  }

  private write(values: Float64Array, rows: number): void {
    const { placed, times, kind } = this;
    const { clock } = this.output;
    const { stride } = this.store;
    for (let row = 0, at = this.row.marks.length; row < rows; row++, at += stride) {
      const arrivalS = values[at + ARRIVAL_S]!;
      const timeS = kind
        ? this.finder!.place(kind, values, row * stride, kind.columns, arrivalS)
        : times.place(clock, values[at + WHOLE_S]!, values[at + NANOS]!, arrivalS);
      placed[row] = row > 0 && timeS < placed[row - 1]! ? placed[row - 1]! : timeS;
    }
    times.describeTo(clock);
    this.writer.write(placed, rows, values, stride);
  }

  private orderIn(sample: Uint8Array): RowOrder {
    const { layout, row } = this;
    if (this.plan.source.kind === 'none') return 'as written';
    const trial = new RowTimes(this.plan, layout, row);
    const values = new Float64Array(row.marks.length);
    row.scanner.isFinal = true;
    this.isOrderFound = true;
    const times = layout.data.flatMap(({ start }) => {
      row.read(sample, start, values, 0);
      return trial.read(sample, values, 0) ? trial.wholeS + trial.nanos / 1e9 : [];
    });
    return orderOf(times, this.plan.source.kind === 'dates' && !trial.hasDates ? DAY_S : 2 ** 32);
  }
}
