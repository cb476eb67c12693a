import type { DecoderOutput } from '../decoder';
import type { Fate, FramePlace, FrameRecord } from '../frameLog';
import { KnownMessages } from './knownMessages';
import { LabelGate } from './labelGate';
import type { DataLine } from './linePlotter';
import { LinePlotter, quoteOf } from './linePlotter';
import { LineTimes } from './lineTimes';
import { RowGate } from './rowGate';
import { numberRepeatedLabels } from './syntax/labels';
import type { DecimalMark, LabelledLine, RowLine } from './syntax/line';
import { isPlainlyNoise, NOT_TEXT } from './syntax/parseLine';
import { labelsOfRow } from './table';
import type { Outcome } from './template';
import { LineTemplate } from './template';

const FORMATS = { pairs: 'name:value', words: 'name value', json: 'JSON lines', teleplot: 'Teleplot' };
/** Noise counts as ongoing while unreadable lines lead by this many. */
const NOISY = 2;
const NOISIEST = 16;

/** The slow path: parses a line, and decides from the lines before it what to do with it. */
export class LineInterpreter {
  readonly formats = new Set<string>();
  readonly plotter: LinePlotter;
  private readonly labels: LabelGate;
  readonly rows: RowGate;
  readonly times: LineTimes;
  /** The frame count at which the noise seen so far will have been outweighed. */
  private quietAt = 0;
  private heldSinceNoise: DataLine[] = [];
  private heading = '';
  private isGuessStale = false;
  private messages: KnownMessages;

  constructor(
    private readonly output: DecoderOutput,
    decimalMark: DecimalMark | undefined,
    notices: Set<string>,
    forgetTemplates: () => void,
  ) {
    this.messages = new KnownMessages(decimalMark);
    this.times = new LineTimes(output);
    this.plotter = new LinePlotter(output, notices, this.times, forgetTemplates);
    this.labels = new LabelGate(this.plotter, notices);
    this.rows = new RowGate(this.plotter, output.frames);
  }

  get isGuessing(): boolean {
    return this.plotter.isGuessing;
  }

  private get noiseLevel(): number {
    return Math.max(0, this.quietAt - this.output.frames.total);
  }

  setDecimalMark(mark: DecimalMark | undefined): void {
    this.messages = new KnownMessages(mark);
  }

  /** Returns a template for further lines like this one, if it was plotted. */
  read(text: string, place: FramePlace, mayBeCut: boolean): LineTemplate | undefined {
    const parsed = this.messages.parse(text);
    if (parsed.kind === 'noise') this.discardBetweenNoise();
    switch (parsed.kind) {
      case 'blank':
        return undefined;
      case 'noise':
      case 'rejected':
      case 'text':
        // The text was what the heading announced: `IP address:`, then the address.
        if (this.heading && /\d/.test(text)) this.enterHeading('');
        this.note(text, place, parsed.kind === 'text' ? 'text' : 'rejected', parsed.reason);
        return undefined;
      case 'heading':
        this.enterHeading(parsed.name);
        this.note(text, place, 'text', 'A heading, which names the lines under it.');
        return undefined;
      case 'header':
        this.withdrawGuess();
        if (parsed.columns.length > 1 && parsed.separator !== ' ') this.enterHeading('');
        this.rows.offerHeader(parsed, this.note(text, place, 'text', 'No numbers in it.'));
        return undefined;
      case 'row':
      case 'labelled':
        this.withdrawGuess();
        return this.readData({ ...place, text, mayBeCut, isAmidNoise: this.noiseLevel >= NOISY }, parsed);
    }
  }

  /** In a flood of noise, rejects one more such line without making a string of it. The Frames tab quotes the raw bytes. */
  rejectsAsNoise(line: Uint8Array, place: FramePlace): boolean {
    if (this.noiseLevel < NOISIEST / 2 || !isPlainlyNoise(line)) return false;
    this.discardBetweenNoise();
    this.enterHeading('');
    const { start, end, timeS } = place;
    this.output.frames.note({ start, end, timeS, line: place.line, fate: 'rejected', reason: NOT_TEXT });
    return true;
  }

  note(text: string, place: FramePlace, fate: Fate, reason: string): FrameRecord {
    const { start, end, timeS, line } = place;
    const record = { start, end, timeS, line, fate, reason, quote: quoteOf(text) };
    this.output.frames.note(record);
    return record;
  }

  /** Until something has proved to be data, shows the likeliest lines, so that even a single reading appears at once. */
  guess(): void {
    if (!this.isGuessStale || this.plotter.hasChannels) return;
    this.isGuessStale = false;
    this.formats.clear();
    const rows = this.rows.bestGuess();
    const labels = this.labels.bestGuess();
    const lastLabelled = labels.lines.at(-1);
    if (
      !lastLabelled ||
      rows.sightings > 1 ||
      (rows.sightings === labels.sightings && rows.start > lastLabelled.start)
    ) {
      rows.show();
      if (rows.sightings > 0) this.formats.add('columns');
    } else {
      for (const line of labels.lines) this.plotter.guess(line, line.parsed.fields);
      this.formats.add(FORMATS[lastLabelled.parsed.style]);
    }
  }

  /** No more lines will come, so the best guess stands. */
  settle(): void {
    this.plotter.keepGuess();
    this.output.frames.stopWaiting();
  }

  withdrawGuess(): void {
    if (this.plotter.isGuessing) this.formats.clear();
    this.plotter.withdrawGuess();
    this.isGuessStale = true;
  }

  private readData(place: Omit<DataLine, 'parsed'>, parsed: LabelledLine | RowLine): LineTemplate | undefined {
    this.applyHeading(place.text, parsed);
    const shape = parsed.kind === 'row' && !this.rows.hasHeaderFor(parsed) ? (labelsOfRow(parsed) ?? parsed) : parsed;
    let line: DataLine;
    let plotted: Outcome | undefined;
    if (shape.kind === 'row') {
      plotted = this.rows.offer((line = this.times.follow({ ...place, parsed: shape })));
    } else {
      if (shape.style !== 'teleplot') numberRepeatedLabels(shape.fields);
      plotted = this.labels.offer((line = this.times.follow({ ...place, parsed: shape })));
    }
    if (!plotted) {
      if (shape.kind === 'labelled' && shape.header && line.record) this.rows.offerHeader(shape.header, line.record);
      if (line.isAmidNoise && line.record?.fate === 'waiting') this.heldSinceNoise.push(line);
      return undefined;
    }
    this.formats.add(shape.kind === 'row' ? 'columns' : FORMATS[shape.style]);
    return shape.templateMark && LineTemplate.of(line.text, plotted, shape.counters ?? [], shape.templateMark);
  }

  private applyHeading(text: string, parsed: LabelledLine | RowLine): void {
    const { heading } = this;
    if (!heading) return;
    if (parsed.kind === 'row' && parsed.cells.length === 1 && !this.rows.isUsedTo(parsed)) parsed.scope ||= heading;
    else if (parsed.kind === 'labelled' && /^\s/.test(text))
      for (const field of parsed.fields) field.scope = `${heading} ${field.scope}`.trim();
    else this.enterHeading('');
  }

  /** The same bytes mean other channels under another heading, so no template outlives one. */
  private enterHeading(name: string): void {
    if (name !== this.heading) this.plotter.forgetTemplates();
    this.heading = name;
  }

  private discardBetweenNoise(): void {
    for (const line of this.noiseLevel >= NOISY ? this.heldSinceNoise : []) {
      this.withdrawGuess();
      if (line.record?.fate !== 'waiting') continue;
      this.rows.discard(line);
      this.labels.discard(line);
      this.plotter.setAside(line, 'rejected', 'Readable by chance, in the middle of noise.');
    }
    if (this.noiseLevel >= NOISY) this.rows.forgetHeaders();
    this.quietAt = this.output.frames.total + 1 + Math.min(this.noiseLevel + 1, NOISIEST);
    this.heldSinceNoise = [];
  }
}
