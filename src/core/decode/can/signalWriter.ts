import { SignalReader } from '../../can/bits';
import type { Message, Signal } from '../../can/dbc';
import { firstReserved } from '../../can/pgn';
import { LIMITS } from '../../limits';
import type { CanMatching } from '../../project/can';
import type { DiscoveredChannel } from '../../series/channelSet';
import type { CanChannels, ChannelWish } from './canChannels';

const SAYS_NO_VALUE = /not ?available|unavailable|^n\/?a$|^sna$|error|reserved/i;

/** Who sent a message, where that is not plain from the DBC: for an id, and for a name. */
export interface Origin {
  bus: string;
  address: string;
  words: string[];
}

/** One signal of one sender. Its channels are made when it first has a value, and are null if there was no room. */
class Column {
  readonly reader: SignalReader;
  /** In the present frame. NaN if that does not have it. */
  stored = NaN;
  multiplexer: Column | undefined;
  channel: DiscoveredChannel | null | undefined;
  labelChannel: DiscoveredChannel | null | undefined;
  readonly labelIndexes = new Map<number, number>();

  constructor(
    readonly signal: Signal,
    readonly reservedFrom: number,
  ) {
    this.reader = new SignalReader(signal);
  }

  get isSelected(): boolean {
    const ranges = this.signal.selectedBy?.ranges;
    if (!ranges) return true;
    const stored = this.multiplexer?.stored ?? NaN;
    for (let i = 0; i < ranges.length; i++) if (stored >= ranges[i]![0] && stored <= ranges[i]![1]) return true;
    return false;
  }

  /** NaN for a gap. What the DBC labels as a state, or counts within the range, is a value even where the standard reserves it. */
  get value(): number {
    const { stored, signal } = this;
    const value = this.reader.scaled(stored);
    if (stored < this.reservedFrom) return Number.isFinite(value) ? value : NaN;
    const label = signal.labels?.get(stored);
    if (label !== undefined) return SAYS_NO_VALUE.test(label) ? NaN : value;
    return signal.min < signal.max && value >= signal.min && value <= signal.max ? value : NaN;
  }
}

/** Writes one message's signals to channels. */
export class SignalWriter {
  private readonly columns: Column[];

  constructor(
    readonly message: Message,
    matching: CanMatching,
    private readonly origin: Origin,
    private readonly channels: CanChannels,
  ) {
    const bySignal = new Map(message.signals.map((each) => [each, new Column(each, firstReserved(each, matching))]));
    for (const [{ selectedBy }, column] of bySignal) column.multiplexer = selectedBy && bySignal.get(selectedBy.signal);
    this.columns = [...bySignal.values()];
  }

  /** A frame that is shorter than its message gives the signals that it has. Returns whether there are any. */
  write(data: Uint8Array, length: number, timeS: number): boolean {
    const { columns } = this;
    let hasAny = false;
    for (let i = 0; i < columns.length; i++) {
      const column = columns[i]!;
      if (!this.read(column, data, length)) continue;
      hasAny = true;
      const { value } = column;
      if (column.channel === undefined && !Number.isNaN(value)) column.channel = this.channelFor(column.signal, false);
      column.channel?.series.append(timeS, value);
      if (column.signal.labels) this.writeLabel(column, timeS);
    }
    return hasAny;
  }

  /** Each signal that a frame has, with its value in words. It writes nothing. */
  describe(data: Uint8Array, length: number): { signal: Signal; text: string }[] {
    return this.columns.flatMap((column) => {
      if (!this.read(column, data, length)) return [];
      const { signal, stored, value } = column;
      const text = Number.isNaN(value) ? 'not available' : `${value} ${signal.unit}`.trim();
      return { signal, text: signal.labels?.get(stored) ?? text };
    });
  }

  private read(column: Column, data: Uint8Array, length: number): boolean {
    const isPresent = column.reader.bytesNeeded <= length && column.isSelected;
    column.stored = isPresent ? column.reader.stored(data) : NaN;
    return isPresent;
  }

  /** Labels get a channel beside the numbers, so that those can still be plotted, computed with and watched. */
  private writeLabel(column: Column, timeS: number): void {
    const { signal, stored, labelIndexes } = column;
    let index = labelIndexes.get(stored);
    const label = index === undefined ? signal.labels!.get(stored) : undefined;
    if (label !== undefined) {
      if (column.labelChannel === undefined) column.labelChannel = this.channelFor(signal, true);
      const texts = column.labelChannel?.texts ?? [];
      const text = label.slice(0, LIMITS.textLength);
      labelIndexes.set(stored, (index = texts.includes(text) ? texts.indexOf(text) : texts.push(text) - 1));
    }
    column.labelChannel?.series.append(timeS, index ?? NaN);
  }

  private channelFor({ name, unit, labels, bits }: Signal, isText: boolean): DiscoveredChannel | null {
    const { message, origin } = this;
    const title = [message.name.replace(/^PGN_?\d+_(?=.)/, ''), ...origin.words].join(' ');
    const wish: ChannelWish = {
      path: [origin.bus, message.name, name, origin.address, isText ? 'label' : ''],
      name: isText ? `${name} label` : name,
      owner: title,
    };
    // Counters, checksums and flags have no unit, and would crowd out the readings.
    const isReading = unit !== '' && bits > 1 && (labels?.size ?? 0) < 2 ** bits;
    return this.channels.get(
      isText
        ? { ...wish, isText, featured: unit ? undefined : 'value' }
        : { ...wish, unit, featured: isReading ? `${title} (${unit})` : undefined },
    );
  }
}
