import { LIMITS } from '../../limits';
import type { DiscoveredChannel } from '../../series/channelSet';
import { countOf } from '../../text';
import type { DecoderOutput } from '../decoder';
import type { Fate, FramePlace, FrameRecord } from '../frameLog';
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
    let timing: Outcome['timing'];
    let timeS = line.timeS;
    const slots = fields.map((field): Slot => {
      const channel = this.channelFor(field);
      const stamp = field.stamp ?? line.parsed.stamp;
      if (stamp && stamp !== timing?.stamp) {
        timing = { stamp, track: field.stamp ? (channel?.slug ?? '') : '' };
        timeS = clock.place(stamp, line.timeS, timing.track);
      }
      channel?.series.append(timeS, field.value);
      return { start: field.start, end: field.end, value: field.value, series: channel?.series };
    });
    const stored = slots.filter(({ series }) => series);
    if (stored.length === 0) {
      this.setAside(line, 'rejected', 'The source has as many channels as it may.');
      return undefined;
    }
    const past = slots.length - stored.length;
    const reason = countOf(stored.length, 'value') + (past > 0 ? `, and ${past} past the channel limit` : '');
    if (line.record) frames.revise(line.record, 'plotted', reason);
    else frames.plotted(line.start, line.end, line.timeS, reason);
    return { slots, reason, timing };
  }

  setAside(line: DataLine, fate: Fate, reason: string): void {
    if (line.record) return this.output.frames.revise(line.record, fate, reason);
    line.record = { start: line.start, end: line.end, timeS: line.timeS, fate, reason, quote: quoteOf(line.text) };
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
    this.output.clock.restart();
  }

  /** Gives a numbered column the name from a header that came after its first rows. */
  rename(oldLabel: string, label: string, unit: string): void {
    const channels = this.byKey.get(keyOf({ scope: '', label: oldLabel }));
    if (!channels || this.has(keyOf({ scope: '', label }))) return;
    this.byKey.set(keyOf({ scope: '', label }), channels);
    channels[0]!.name = label;
    channels[0]!.unit ||= unit;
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
