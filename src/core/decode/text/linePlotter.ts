import { LIMITS } from '../../limits';
import type { DiscoveredChannel } from '../../series/channelSet';
import type { Series } from '../../series/series';
import { countOf } from '../../text';
import type { DecoderOutput } from '../decoder';
import type { Fate, FramePlace, FrameRecord } from '../frameLog';
import type { FoundTime, LineTimes } from './lineTimes';
import type { Field, LabelledLine, RowLine } from './syntax/line';
import type { Outcome, Slot } from './template';

/** A line of the stream that parsed as data. */
export interface DataLine<Parsed extends LabelledLine | RowLine = LabelledLine | RowLine> extends FramePlace {
  text: string;
  parsed: Parsed;
  /** No line end came before it, so it may have lost its beginning. */
  mayBeCut: boolean;
  /** Mostly unreadable lines came before it, so it may be readable by chance. */
  isAmidNoise: boolean;
  /** Set once it has been logged as not plotted yet. */
  record?: FrameRecord;
  /** The time that its own column gave it. */
  placedS?: number | undefined;
  /** The line before it that had the clock's column. */
  timedBy?: Pick<DataLine, 'placedS'>;
  found?: FoundTime;
}

export const CUT_LINE = 'Cut off: the port was opened in the middle of this line.';
const TOO_MANY_CHANNELS = `A source can have ${countOf(LIMITS.channelsPerSource, 'channel')}, so further labels are not plotted. If the labels keep changing, print the changing part as a value.`;

export const keyOf = ({ scope, label }: Pick<Field, 'scope' | 'label'>): string => `${scope}\n${label}`;

export const quoteOf = (text: string): string => text.slice(0, 300);

/** Writes lines into channels, naming new channels as it goes, and logs each line's fate. */
export class LinePlotter {
  /** A label has one channel for each unit that it is printed with, so that mV never mix with V. */
  private readonly byKey = new Map<string, DiscoveredChannel[]>();
  private readonly firstScopeOfLabel = new Map<string, string>();
  private guessed: { record: FrameRecord; reason: string }[] = [];

  constructor(
    private readonly output: DecoderOutput,
    private readonly notices: Set<string>,
    readonly times: LineTimes,
    /** To be called when a template could now be wrong for the lines that it matches. */
    readonly forgetTemplates: () => void,
  ) {}

  get isGuessing(): boolean {
    return this.guessed.length > 0;
  }

  get hasChannels(): boolean {
    return this.byKey.size > 0;
  }

  has(key: string): boolean {
    return this.byKey.has(key);
  }

  plot(line: DataLine, fields: Field[]): Outcome | undefined {
    const { clock, frames } = this.output;
    const { times } = this;
    const found = times.find(line, fields);
    const column = times.columnOf(line, fields);
    const isTimed = column !== undefined && !Number.isNaN(column.value);
    if (isTimed && !times.reading) this.forgetTemplates();
    // The column has no channel, but the gates must know its label.
    if (column && fields.includes(column) && !this.has(keyOf(column))) this.byKey.set(keyOf(column), []);
    let timing: Outcome['timing'];
    let timeS = isTimed ? times.placeByColumn(line, column) : undefined;
    let stream: Series | undefined;
    const slots = fields.map((field): Slot => {
      const { start, end, value } = field;
      if (field === column) return { start, end, value, series: undefined, isTime: true };
      const channel = this.channelFor(field);
      const stamp = times.usesStamps ? (field.stamp ?? line.parsed.stamp) : undefined;
      if (stamp && stamp !== timing?.stamp) {
        timing = { stamp, track: field.stamp ? (channel?.slug ?? '') : '' };
        timeS = clock.place(stamp, line.timeS, timing.track, line.start);
      }
      stream ??= channel?.series;
      // A Teleplot batch brings the same channel again, and each of its values is a sample of its own.
      if (channel && !stamp && !isTimed && channel.series === stream) timeS = times.placeUntimed(line, stream);
      channel?.series.append(timeS!, value);
      return { start, end, value, series: channel?.series };
    });
    const stored = slots.filter(({ series, isTime }) => series ?? isTime);
    if (stored.length === 0) {
      this.setAside(line, 'rejected', 'The source has as many channels as it may.');
      return undefined;
    }
    const past = slots.length - stored.length;
    const reason = countOf(stored.length, 'value') + (past > 0 ? `, and ${past} past the channel limit` : '');
    if (line.record) frames.revise(line.record, 'plotted', reason);
    else frames.plotted(line.start, line.end, line.timeS, reason);
    const printed = fields[0]?.stamp ?? line.parsed.stamp;
    return {
      slots,
      reason,
      timing,
      printed,
      found,
      column: isTimed ? { start: column.start, reading: times.reading! } : undefined,
    };
  }

  setAside(line: DataLine, fate: Fate, reason: string): void {
    if (line.record) return this.output.frames.revise(line.record, fate, reason);
    const { start, end, timeS } = line;
    line.record = { start, end, timeS, line: line.line, fate, reason, quote: quoteOf(line.text) };
    this.output.frames.note(line.record);
  }

  /** Plots a waiting line until `withdrawGuess`. Only for use while there are no other channels. */
  guess(line: DataLine, fields: Field[]): void {
    this.guessed.push({ record: line.record!, reason: line.record!.reason });
    this.plot(line, fields);
  }

  withdrawGuess(): void {
    if (!this.isGuessing) return;
    for (const { record, reason } of this.guessed) this.output.frames.revise(record, 'waiting', reason);
    this.guessed = [];
    this.byKey.clear();
    this.firstScopeOfLabel.clear();
    this.output.channels.clear();
    this.output.clock.reset();
    this.times.reading = undefined;
  }

  /** To be called after each read. */
  settleTimes(): void {
    if (!this.times.finder?.settle()) return;
    const { channels } = this.output;
    for (const variants of new Set(this.byKey.values()))
      for (const [i, { slug }] of variants.entries()) variants[i] = channels.get(slug)!;
    this.forgetTemplates();
  }

  keepGuess(): void {
    this.guessed = [];
  }

  /** Gives a numbered column the name from a header that came after its first rows. */
  rename(oldLabel: string, label: string, unit: string): void {
    const channels = this.byKey.get(keyOf({ scope: '', label: oldLabel }));
    if (!channels?.[0] || this.has(keyOf({ scope: '', label }))) return;
    this.byKey.set(keyOf({ scope: '', label }), channels);
    channels[0].name = label;
    channels[0].unit ||= unit;
  }

  private channelFor(field: Field): DiscoveredChannel | undefined {
    const key = keyOf(field);
    const variants = this.byKey.get(key) ?? [];
    const match = variants.find(({ unit }) => unit === field.unit);
    if (match) return match;
    // A gap is often printed without the unit.
    const [first] = variants;
    if (first && !field.unit && Number.isNaN(field.value)) return first;
    if (first && !first.unit && first.series.extent().min === Infinity)
      return Object.assign(first, { unit: field.unit });

    const qualified = `${field.scope} ${field.label}`.trim();
    const channel = this.output.channels.add(first ? `${qualified} ${field.unit}` : qualified, field.label, field.unit);
    if (!channel) {
      this.notices.add(TOO_MANY_CHANNELS);
      return undefined;
    }
    this.byKey.set(key, [...variants, channel]);
    if (first) this.forgetTemplates();
    this.qualifyIfShared(field, channel);
    return channel;
  }

  /** An id always includes the scope, so that it does not depend on which line came first. A name does only when it must. */
  private qualifyIfShared({ scope, label }: Field, channel: DiscoveredChannel): void {
    const firstScope = this.firstScopeOfLabel.get(label) ?? scope;
    this.firstScopeOfLabel.set(label, firstScope);
    if (firstScope === scope) return;
    channel.name = `${scope} ${label}`.trim();
    for (const earlier of this.byKey.get(keyOf({ scope: firstScope, label })) ?? [])
      earlier.name = `${firstScope} ${label}`.trim();
  }
}
