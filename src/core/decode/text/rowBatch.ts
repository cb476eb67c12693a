import { LIMITS } from '../../limits';
import type { DecoderOutput } from '../decoder';
import type { LineTimes } from './lineTimes';
import type { LineTemplate } from './template';

const MOST_ROWS = 256;
/** Room for the widest line there can be, where every other byte is a number. */
const CAPACITY = LIMITS.lineBytes;
/** Below this, copying column by column costs more than it saves. */
const FEWEST_ROWS_TO_COPY = 8;

/** Gathers consecutive lines of one template, so that each column is then written in one tight run. */
export class RowBatch {
  private readonly values = new Float64Array(CAPACITY);
  private readonly times = new Float64Array(MOST_ROWS);
  private template: LineTemplate | undefined;
  private bytes: Uint8Array | undefined;
  private rows = 0;
  private used = 0;

  constructor(
    private readonly output: DecoderOutput,
    private readonly lineTimes: LineTimes,
  ) {}

  /** Reads a line into the next row, which counts only once `keep` is called. Returns where the line ends, or -1. */
  read(template: LineTemplate, bytes: Uint8Array, start: number): number {
    if (template !== this.template || this.rows === MOST_ROWS || this.used > CAPACITY / 2) this.flush();
    this.template = template;
    if (template.column) {
      this.bytes = bytes;
      template.columnStart = template.columnEnd = 0;
    }
    return template.match(bytes, start, this.values, this.used);
  }

  /** `start` and `end` are the line's place in the stream. */
  keep(start: number, end: number, arrivalS: number): void {
    const template = this.template!;
    const timeS = this.timeOf(template, arrivalS, start);
    this.times[this.rows] = this.rows > 0 ? Math.max(timeS, this.times[this.rows - 1]!) : timeS;
    this.rows++;
    this.used += template.targets.length;
    this.output.frames.plotted(start, end, arrivalS, template.reason);
  }

  flush(): void {
    const { template, times, values, rows } = this;
    if (!template || rows === 0) return;
    const { targets, fixed } = template;
    const width = targets.length;
    for (let column = 0; column < width; column++) {
      const series = targets[column];
      if (rows >= FEWEST_ROWS_TO_COPY) series?.appendRun(times, rows, values, column, width);
      else for (let row = 0; row < rows; row++) series?.append(times[row]!, values[row * width + column]!);
    }
    for (const { series, value } of fixed) for (let row = 0; row < rows; row++) series?.append(times[row]!, value);
    this.rows = this.used = 0;
  }

  private timeOf(template: LineTemplate, arrivalS: number, position: number): number {
    const { clock } = this.output;
    const { found } = template;
    if (found) return this.lineTimes.finder!.place(found.kind, this.values, this.used, found.places, arrivalS);
    if (template.timing) return this.stampedTime(template, arrivalS, position);
    if (!template.column) return clock.tick(arrivalS, template.stream);
    const { index, reading } = template.column;
    if (!reading.needsDigits || !reading.readDigits(this.bytes!, template.columnStart, template.columnEnd))
      reading.readValue(this.values[this.used + index]!);
    return reading.place(clock, arrivalS, position);
  }

  private stampedTime({ timing, weightsS }: LineTemplate, arrivalS: number, position: number): number {
    const { stamp, track } = timing!;
    let printedS = 0;
    for (let i = 0; i < weightsS.length; i++)
      if (weightsS[i] !== 0) printedS += weightsS[i]! * this.values[this.used + i]!;
    const { days, isWholeSeconds, hasZone, baseS } = stamp;
    return this.output.clock.place(
      { seconds: baseS + printedS, days, isWholeSeconds, hasZone },
      arrivalS,
      track,
      position,
    );
  }
}
