import { LIMITS } from '../../limits';
import type { ChannelSet, DiscoveredChannel } from '../../series/channelSet';
import { countOf, grouped } from '../../text';
import { numberRepeatedLabels } from '../text/syntax/labels';
import { unguarded } from '../../export/formulaGuard';
import { cellText, QUOTE } from './cellScanner';
import { isGap, otherMark, readQuantity } from './cellValues';
import type { Column, Layout } from './layout';
import { ambiguousMark } from './layout';
import type { RowReader } from './rowReader';
import { EMPTY, NOT_NUMBERS } from './rowReader';

const TOO_MANY_COLUMNS = `A source can have ${countOf(LIMITS.channelsPerSource, 'channel')}, so the further columns were left out.`;
const CAPITAL_N = 0x4e;
const TOO_MANY_TEXTS = `A text column can have ${grouped(LIMITS.textsPerChannel)} different texts, so further ones are gaps.`;
const LONG_TEXTS = `Texts were shortened to ${grouped(LIMITS.textLength)} characters.`;

interface Target {
  column: Column;
  name: string;
  channel: DiscoveredChannel | undefined;
  /** Its channel was made after rows had been written, and starts at its first value. */
  isLate: boolean;
  indexOfText: Map<string, number>;
  /** The last text cell's bytes and index, since a state tends to repeat. */
  lastBytes: Uint8Array;
  lastIndex: number;
}

/** The channels of a table's columns: reads their odd cells, and writes their samples. */
export class ColumnWriter {
  /** Set once any row has had an empty cell. Until then there is none to look for. */
  hasEmpties = false;
  /** Nothing for a column that is not a channel. */
  private readonly targets: (Target | undefined)[];
  private readonly limitsReached = new Set<string>();
  private unreadable: { count: number; line: number; column: number } | undefined;
  private markDoubt: string | undefined;

  /** `known` has the channels from before a change of settings, and gains the new ones. */
  constructor(
    private readonly layout: Layout,
    taken: number[],
    private readonly row: RowReader,
    private readonly channels: ChannelSet,
    private readonly known: Map<string, DiscoveredChannel>,
    private readonly isMarkChosen: boolean,
  ) {
    const { columns, own, data } = layout;
    const labels = columns.map(({ name, unit }) => ({ label: name, unit, scope: '', value: 0, start: 0, end: 0 }));
    if (!own?.isExact) numberRepeatedLabels(labels);
    this.targets = columns.map((column, i) => {
      const { kind, mark } = column;
      row.marks[i] = kind === 'number' ? mark.charCodeAt(0) : NOT_NUMBERS;
      if (taken.includes(i) || kind === 'ignored' || (kind === 'date' && !own?.isExact)) return undefined;
      if (kind === 'date') column.kind = 'text';
      const target = {
        column,
        name: labels[i]!.label,
        channel: undefined,
        isLate: false,
        indexOfText: new Map(),
        lastBytes: new Uint8Array(0),
        lastIndex: NaN,
      };
      // A column that stays empty, as after a trailing separator, never becomes a channel.
      if (kind !== 'unseen' || (own?.isExact && column.isNamed) || data.some(({ cells }) => cells[i]?.text))
        this.open(target, i);
      return target;
    });
  }

  get notices(): string[] {
    const { unreadable, markDoubt } = this;
    const notices = [...this.limitsReached, ...(markDoubt ? [markDoubt] : [])];
    if (unreadable)
      notices.push(
        `${countOf(unreadable.count, 'cell')} in number columns had no number in the column's unit, and became gaps. The first is on line ${unreadable.line}, in column ${unreadable.column + 1}.`,
      );
    return notices;
  }

  /** Gives the odd cells of the row just read their values. */
  readOddCells(bytes: Uint8Array, values: Float64Array, first: number, line: number): void {
    const { odd, oddCount, starts, ends } = this.row;
    for (let i = 0; i < oddCount; i++) {
      const column = odd[i]!;
      const target = this.targets[column];
      if (target) values[first + column] = this.readCell(target, column, bytes, starts[column]!, ends[column]!, line);
    }
  }

  write(times: Float64Array, rows: number, values: Float64Array, stride: number): void {
    const { isSparse } = this.layout;
    for (let column = 0; column < this.targets.length; column++) {
      const target = this.targets[column];
      const series = target?.channel?.series;
      if (!series) continue;
      if (isSparse || target.isLate) {
        for (let row = 0, at = column; row < rows; row++, at += stride) {
          const value = values[at]!;
          if (target.isLate && Number.isFinite(value)) target.isLate = false;
          if (!target.isLate && (value !== EMPTY || !isSparse))
            series.append(times[row]!, value === EMPTY ? NaN : value);
        }
        continue;
      }
      if (this.hasEmpties)
        for (let at = column; at < rows * stride; at += stride) if (values[at] === EMPTY) values[at] = NaN;
      series.appendRun(times, rows, values, column, stride);
    }
  }

  /** Takes up the channels that have replaced its own. */
  renewChannels(): void {
    const { channels, known } = this;
    for (const [key, { slug }] of known) known.set(key, channels.get(slug)!);
    for (const target of this.targets) if (target?.channel) target.channel = channels.get(target.channel.slug);
  }

  private open(target: Target, index: number): void {
    const { name, column } = target;
    const key = `${index}\n${name}\n${column.unit}`;
    const channel = target.channel ?? this.known.get(key) ?? this.channels.add(name, name, column.unit);
    if (!channel) return void this.limitsReached.add(TOO_MANY_COLUMNS);
    this.known.set(key, (target.channel = channel));
    if (column.kind !== 'text') return;
    channel.texts ??= [];
    target.indexOfText = new Map(channel.texts.map((text, i) => [text, i]));
  }

  private readCell(target: Target, index: number, bytes: Uint8Array, from: number, to: number, line: number): number {
    const { column, lastBytes } = target;
    let same = 0;
    if (lastBytes.length === to - from)
      while (same < lastBytes.length && lastBytes[same] === bytes[from + same]) same++;
    // NaN is a gap, and "NaN" a text.
    if (same === to - from && target.lastBytes[0] !== CAPITAL_N) return target.lastIndex;
    const text = cellText(bytes, from, to);
    const isSurelyText = this.layout.own?.isExact && bytes[from - 1] === QUOTE;
    if (column.kind === 'unseen' && (isSurelyText || !isGap(text))) {
      column.kind = !isSurelyText && (readQuantity(text, '.') ?? readQuantity(text, ',')) ? 'number' : 'text';
      if (column.kind === 'number') this.row.marks[index] = column.mark.charCodeAt(0);
      target.isLate = !target.channel;
      this.open(target, index);
    }
    if (column.kind === 'number' && !isGap(text)) return this.readOddNumber(column, index, text, line);
    target.lastBytes = bytes.slice(from, to);
    return (target.lastIndex =
      column.kind === 'text' && (isSurelyText || text !== 'NaN') ? this.indexOf(target, unguarded(text)) : NaN);
  }

  private readOddNumber(column: Column, index: number, text: string, line: number): number {
    let quantity = readQuantity(text, column.mark);
    if (!column.isMarkSure && /[.,]/.test(text)) {
      // The sample had only whole numbers, so this is the first evidence.
      const otherWay = readQuantity(text, otherMark(column.mark));
      if (quantity && otherWay) this.markDoubt ??= ambiguousMark(line, column.mark);
      else if (otherWay) {
        column.mark = otherMark(column.mark);
        this.row.marks[index] = column.mark.charCodeAt(0);
      }
      column.isMarkSure = !quantity !== !otherWay;
    }
    if (!this.isMarkChosen) quantity ??= readQuantity(text, column.mark) ?? readQuantity(text, otherMark(column.mark));
    if (quantity && (!quantity.unit || quantity.unit === column.unit)) return quantity.value;
    (this.unreadable ??= { count: 0, line, column: index }).count++;
    return NaN;
  }

  private indexOf({ channel, indexOfText }: Target, whole: string): number {
    const text = whole.slice(0, LIMITS.textLength);
    if (text !== whole) this.limitsReached.add(LONG_TEXTS);
    const known = indexOfText.get(text);
    if (known !== undefined || !channel?.texts) return known ?? NaN;
    if (indexOfText.size === LIMITS.textsPerChannel) {
      this.limitsReached.add(TOO_MANY_TEXTS);
      return NaN;
    }
    indexOfText.set(text, channel.texts.length);
    return channel.texts.push(text) - 1;
  }
}
