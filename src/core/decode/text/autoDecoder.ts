import { LIMITS } from '../../limits';
import { textOf } from '../../text';
import type { DecoderConfig } from '../../project/decoding';
import type { Arrival, Decoder, DecoderOutput, Finding, Interruption } from '../decoder';
import type { FramePlace } from '../frameLog';
import { LineCounter } from '../lineCounter';
import { ConsoleReplies } from './consoleReplies';
import { LineInterpreter } from './lineInterpreter';
import { RowBatch } from './rowBatch';
import type { DecimalMark, HeaderLine } from './syntax/line';
import { endsLine } from './template';
import { TemplateCache } from './templateCache';
import { UnfinishedLine } from './unfinishedLine';

const LINE_LIMIT = `${LIMITS.lineBytes / 1024} KiB`;
const LONG_LINES = `A line ran past ${LINE_LIMIT} and was not decoded. End each reading with a new line, as println does.`;

export interface AutoOptions {
  decimalMark?: DecimalMark | undefined;
  /** A header that came before the first byte. */
  header?: HeaderLine | undefined;
  /** Off, every line goes through the parser. Tests compare the two paths. */
  usesTemplates?: boolean;
}

/** Plots whatever text the firmware already prints. It splits lines and runs the fast path. */
export class AutoDecoder implements Decoder {
  private readonly limitsReached = new Set<string>();
  private readonly lines = new LineCounter();
  private hasEnded = false;
  private isSharing = false;
  private readonly interpreter: LineInterpreter;
  private readonly batch: RowBatch;
  private readonly templates = new TemplateCache();
  private readonly replies = new ConsoleReplies();
  private readonly unfinished = new UnfinishedLine();
  private nextLine: 'whole' | 'mayBeCut' | 'damaged';
  private latestS = 0;

  constructor(
    private readonly output: DecoderOutput,
    private readonly options: AutoOptions = {},
  ) {
    this.nextLine = output.clock.isFile ? 'whole' : 'mayBeCut';
    this.interpreter = new LineInterpreter(output, options.decimalMark, this.limitsReached, () =>
      this.templates.clear(),
    );
    this.batch = new RowBatch(output, this.interpreter.times);
    if (options.header) this.interpreter.rows.recall(options.header);
  }

  get formats(): string[] {
    return [...this.interpreter.formats];
  }

  get format(): string {
    return this.formats.join(', ') || 'unknown';
  }

  get notices(): ReadonlySet<string> {
    return new Set([...this.limitsReached, ...this.interpreter.times.notices(this.hasEnded)]);
  }

  get understood(): Finding[] {
    return this.interpreter.times.understood;
  }

  get learned(): HeaderLine | undefined {
    return this.interpreter.rows.header;
  }

  get isGuessing(): boolean {
    return this.interpreter.isGuessing;
  }

  push({ bytes, offset, fromS, toS }: Arrival): void {
    const secondsPerByte = (toS - fromS) / bytes.length;
    const { finder } = this.interpreter.times;
    if (finder) finder.readS = toS;
    let end = bytes.length;
    while (end > 0 && !endsLine(bytes[end - 1]!)) end--;
    let start = 0;
    if (end > 0 && (this.unfinished.length > 0 || this.nextLine !== 'whole')) {
      while (!endsLine(bytes[start++]!));
      this.unfinished.add(bytes, offset, 0, start - 1);
      this.readLine(this.unfinished.take(), this.unfinished.offset, fromS + start * secondsPerByte);
      this.lines.pass(bytes[start - 1]!, offset + start - 1);
    }
    this.readWholeLines(bytes, start, end, offset, fromS, secondsPerByte);
    this.batch.flush();
    this.unfinished.add(bytes, offset, end);
    if (this.unfinished.isTooLong) this.limitsReached.add(LONG_LINES);
    this.latestS = toS;
    this.interpreter.plotter.settleTimes();
    if (!this.isSharing) this.interpreter.guess();
  }

  finish(): void {
    if (this.unfinished.length > 0) this.readLine(this.unfinished.take(), this.unfinished.offset, this.latestS);
    this.batch.flush();
    this.interpreter.plotter.settleTimes();
    if (!this.isSharing) this.interpreter.guess();
    this.interpreter.settle();
    this.hasEnded = true;
  }

  interrupt(interruption: Interruption): void {
    const wasMidLine = this.unfinished.length > 0;
    if (wasMidLine)
      this.reject(this.unfinished.take(), this.unfinished.offset, this.latestS, 'Cut off before its end.');
    this.nextLine = interruption === 'damaged' && (wasMidLine || this.nextLine === 'damaged') ? 'damaged' : 'mayBeCut';
    this.templates.clear();
    if (interruption === 'damaged') return;
    this.replies.end();
    this.output.clock.restart();
    this.interpreter.times.finder?.reconnect();
    this.output.channels.markRestart();
  }

  retune(config: DecoderConfig): void {
    if (config.kind === 'auto') this.interpreter.setDecimalMark(config.decimalMark);
    this.interpreter.times.retune();
    if (this.isSharing) this.interpreter.times.stopFinding();
    this.templates.clear();
  }

  /**
   * A protocol has taken the stream, with the line in progress, and will pass on the lines between its frames.
   * There are no more guesses, because withdrawing one would clear the protocol's channels too.
   */
  share(): void {
    this.unfinished.take();
    this.nextLine = 'whole';
    this.interpreter.withdrawGuess();
    this.interpreter.times.stopFinding();
    this.templates.clear();
    this.isSharing = true;
  }

  private readWholeLines(
    bytes: Uint8Array,
    from: number,
    to: number,
    offset: number,
    fromS: number,
    secondsPerByte: number,
  ): void {
    const { templates, batch, lines } = this;
    for (let start = from; start < to; start++) {
      if (endsLine(bytes[start]!)) {
        lines.pass(bytes[start]!, offset + start);
        continue;
      }
      const expected = templates.latest?.next;
      let end = expected ? batch.read(expected, bytes, start) : -1;
      if (end >= 0 && end - start <= LIMITS.lineBytes) {
        batch.keep(offset + start, offset + end, fromS + (end + 1) * secondsPerByte);
        templates.latest = expected;
      } else {
        for (end = start; !endsLine(bytes[end]!);) end++;
        this.readLine(bytes.subarray(start, end + 1), offset + start, fromS + (end + 1) * secondsPerByte);
      }
      lines.pass(bytes[end]!, offset + end);
      start = end;
    }
  }

  /** `line` includes its line end. */
  private readLine(line: Uint8Array, start: number, timeS: number): void {
    const condition = this.nextLine;
    this.nextLine = 'whole';
    if (line.length === 1) return;
    if (line.length - 1 > LIMITS.lineBytes) {
      this.limitsReached.add(LONG_LINES);
      return this.reject(line, start, timeS, `Longer than ${LINE_LIMIT}.`);
    }
    if (condition === 'damaged') return this.reject(line, start, timeS, 'A line error damaged its beginning.');

    const end = start + line.length - 1;
    if (this.templates.find(line, (template) => this.batch.read(template, line, 0) >= 0))
      return this.batch.keep(start, end, timeS);
    this.batch.flush();
    const place = this.placeOf(start, end, timeS);
    if (this.interpreter.rejectsAsNoise(line, place)) return;
    const text = textOf(line.subarray(0, -1));
    const listing = this.replies.reasonFor(text);
    if (listing) {
      this.templates.clear();
      return void this.interpreter.note(text, place, 'rejected', listing);
    }
    const learned = this.interpreter.read(text, place, condition === 'mayBeCut');
    if (learned && this.options.usesTemplates !== false) this.templates.add(line, learned);
  }

  private reject(line: Uint8Array, start: number, timeS: number, reason: string): void {
    const length = Math.min(line.length - 1, LIMITS.lineBytes);
    const beginning = textOf(line.subarray(0, Math.min(length, 1024)));
    this.interpreter.note(beginning, this.placeOf(start, start + length, timeS), 'rejected', reason);
  }

  private placeOf(start: number, end: number, timeS: number): FramePlace {
    return { start, end, timeS, line: this.output.clock.isFile && !this.isSharing ? this.lines.line : undefined };
  }
}
