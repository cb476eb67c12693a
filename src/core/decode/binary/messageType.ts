import type { Clock } from '../../series/clock';
import type { FieldSpan } from '../decoder';
import type { Unplotted } from '../frames/frameFormat';
import type { MessageWriter } from '../messageWriter';
import { Shape } from '../messageWriter';
import type { Column } from './columns';
import { columnsOf, readNumbers, textAt } from './columns';
import type { PlacedMessage } from './placement';

/** A wait between batches is a pause, with no samples in it, if it is longer than this and than twice the wait before. */
const SHORTEST_PAUSE_S = 1;
const MOST_SAMPLES_EXPLAINED = 256;

/** One type of message: it writes a frame's fields as a row, and each sample of its batch as another. */
export class MessageType {
  readonly label: string;
  /** The shortest frame that holds it. */
  readonly length: number;
  /** Whether its batch has as many samples as fit. */
  readonly isOpen: boolean;
  private readonly columns: Column[];
  private readonly sampleColumns: Column[];
  private readonly hasText: boolean;
  private readonly shape: Shape;
  private readonly sampleShape: Shape;
  private readonly nothingToPlot: Unplotted;
  private previous: { clock: Clock; timeS: number; waitS: number } | undefined;

  /** `isShared` tells whether another type has a field of that name, so that this one's needs a prefix. */
  constructor(
    private readonly placed: PlacedMessage,
    private readonly trailerBytes: number,
    isShared: (name: string) => boolean,
  ) {
    const { message, fields, batch } = placed;
    this.label = message.name || (message.id === undefined ? 'frame' : `type ${message.id}`);
    this.length = placed.length;
    this.isOpen = batch !== undefined && batch.count === undefined;
    this.columns = columnsOf(fields);
    this.sampleColumns = columnsOf(batch?.fields ?? []);
    this.hasText = [...this.columns, ...this.sampleColumns].some(({ isText }) => isText);
    const shapeOf = (columns: Column[]): Shape =>
      new Shape(
        columns.map(({ name, unit, isText }) => ({
          name: isShared(name.replace(/\[\d+\]$/, '')) ? `${this.label}.${name}` : name,
          column: name,
          unit,
          isText,
        })),
      );
    this.shape = shapeOf(this.columns);
    this.sampleShape = shapeOf(this.sampleColumns);
    this.nothingToPlot = { fate: 'header', reason: `${this.label}: it has no values to plot.` };
  }

  /** Whether its fields fill a frame of this length exactly. */
  fills(length: number): boolean {
    const { batch } = this.placed;
    if (!batch || !this.isOpen) return length === this.length;
    return length >= this.length && (length - this.trailerBytes - batch.offset) % batch.stride === 0;
  }

  write(
    view: DataView,
    start: number,
    length: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string | Unplotted {
    const { columns } = this;
    const samples = this.samplesIn(length);
    if (columns.length > 0) {
      this.fillRow(view, start, columns, writer, writer.begin(this.shape));
      writer.end(arrivalS, position);
    } else if (samples === 0) return this.nothingToPlot;
    if (samples > 0) this.writeBatch(view, start, samples, writer, arrivalS, position);
    return this.label;
  }

  explain(view: DataView, length: number): FieldSpan[] {
    const { offset = 0, stride = 0 } = this.placed.batch ?? {};
    const samples = Array.from({ length: Math.min(this.samplesIn(length), MOST_SAMPLES_EXPLAINED) }, (_, i) =>
      spansOf(view, offset + i * stride, this.sampleColumns, ` #${i + 1}`),
    );
    const present = this.columns.filter((column) => column.offset + column.size <= length - this.trailerBytes);
    return [...spansOf(view, 0, present), ...samples.flat()];
  }

  private fillRow(view: DataView, base: number, columns: Column[], writer: MessageWriter, first: number): void {
    const { values } = writer;
    readNumbers(view, base, columns, values, first);
    for (let i = 0; this.hasText && i < columns.length; i++)
      if (columns[i]!.isText)
        values[first + i] = writer.textValue(i, textAt(view, base, columns[i]!, values[first + i]!));
  }

  private samplesIn(length: number): number {
    const { batch } = this.placed;
    if (!batch || this.sampleColumns.length === 0) return 0;
    const fitting = Math.floor((length - this.trailerBytes - batch.offset) / batch.stride);
    return Math.max(0, Math.min(fitting, batch.count ?? Infinity));
  }

  private writeBatch(
    view: DataView,
    start: number,
    samples: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): void {
    const { sampleShape, sampleColumns } = this;
    const { offset, stride } = this.placed.batch!;
    writer.begin(sampleShape);
    const clock = sampleShape.clock!;
    const isCounted = clock.heldS === undefined && (clock.isFile || clock.config.kind === 'rate');
    // Otherwise the clock has only one time for the whole frame.
    const isEachTimed = isCounted || sampleShape.timeColumn >= 0;
    const lastS = isEachTimed ? 0 : clock.tick(arrivalS, sampleShape);
    const stepS = isEachTimed ? 0 : this.spanUntil(clock, lastS) / samples;
    for (let i = 0; i < samples; i++) {
      this.fillRow(view, start + offset + i * stride, sampleColumns, writer, writer.begin(sampleShape));
      if (isEachTimed) writer.end(arrivalS, position);
      else writer.endAt(lastS - (samples - 1 - i) * stepS);
    }
  }

  /** The samples of a batch were taken since the batch before. */
  private spanUntil(clock: Clock, timeS: number): number {
    const previous = this.previous?.clock === clock ? this.previous : { timeS, waitS: 0 };
    const waitS = Math.max(0, timeS - previous.timeS);
    this.previous = { clock, timeS, waitS };
    const isPause = previous.waitS > 0 && waitS > Math.max(SHORTEST_PAUSE_S, 2 * previous.waitS);
    return isPause ? previous.waitS : waitS;
  }
}

function spansOf(view: DataView, base: number, columns: Column[], suffix = ''): FieldSpan[] {
  const numbers = new Float64Array(columns.length);
  readNumbers(view, base, columns, numbers, 0);
  return columns.map((column, i) => {
    const start = base + column.offset;
    const number = numbers[i]!;
    const digits = Number.isInteger(number) ? number : Number(number.toPrecision(column.size > 4 ? 15 : 10));
    const value = column.isText ? textAt(view, base, column, number) : `${digits} ${column.unit ?? ''}`.trim();
    return { start, end: start + column.size, name: column.name + suffix, value };
  });
}
