import { LIMITS } from '../limits';
import type { DiscoveredChannel } from '../series/channelSet';
import type { Clock } from '../series/clock';
import type { ClockFinder, LineKind } from '../series/clockFinder';
import { countOf, grouped } from '../text';
import type { DecoderOutput } from './decoder';
import { isChosenColumn, statedUnit } from './time/timeNames';
import { COLUMN_NOT_SEEN, rebootNotices } from './time/timeNotices';
import { TimeReading } from './time/timeReading';

export interface MessageField {
  name: string;
  unit?: string | undefined;
  /** Fields with the same key share a channel, and it makes the channel's id. By default it is the name. */
  key?: string | undefined;
  /** Another name by which it can be chosen as the time column, which fields of several shapes may share. */
  column?: string | undefined;
  isText?: boolean | undefined;
  /** See `DiscoveredChannel.featured`. */
  featured?: string | undefined;
}

const MOST_ROWS = 256;
const FEWEST_ROWS_TO_COPY = 8;
const ROWS_TO_MISS_COLUMN = 64;
/** A script answers for many reads at once, and marks are to stand this close to their samples all the same. */
const FINEST_ARRIVAL_S = 0.005;
const TOO_MANY_CHANNELS = `A source can have ${countOf(LIMITS.channelsPerSource, 'channel')}, so further fields are not plotted.`;
const TOO_MANY_TEXTS = `A text channel can have ${grouped(LIMITS.textsPerChannel)} different texts, so further ones are gaps.`;

/** A kind of row. Its channels are made when the first one is written. */
export class Shape {
  channels: (DiscoveredChannel | undefined)[] = [];
  /** The clock that `channels` were chosen under, and the column that it reads. */
  clock: Clock | undefined;
  hasChosenClock = false;
  timeColumn = -1;
  kind: LineKind | undefined;
  stream: unknown = this;

  /** A loose shape is the keys that one row happens to have, where the next row may have some of them and others. */
  constructor(
    readonly fields: readonly MessageField[],
    readonly isLoose = false,
  ) {}
}

/**
 * Takes rows of values from any decoder that knows its fields, places them in time, and writes them to channels in runs.
 * Call `begin`, fill `values` from the index that it returns, then call `end`. NaN is a gap.
 */
export class MessageWriter {
  readonly values = new Float64Array(LIMITS.lineBytes);
  private readonly times = new Float64Array(MOST_ROWS);
  private readonly byKey = new Map<string, DiscoveredChannel | undefined>();
  private readonly textIndexes = new Map<string, Map<string, number>>();
  private readonly limitsReached = new Set<string>();
  /** Set by a decoder whose rows may have a clock that is to be found. */
  finder: ClockFinder | undefined;
  private shape = new Shape([]);
  private reading: { clock: Clock; time: TimeReading } | undefined;
  private rows = 0;
  private used = 0;
  private untimedRows = 0;
  /** The last row that a chosen column or rate placed, and when such a row was last noted among the arrivals. */
  private readonly last = { timeS: NaN, arrivalS: NaN, notedS: 0 };

  constructor(private readonly output: DecoderOutput) {}

  get notices(): string[] {
    const { clock } = this.output;
    const isMissing = clock.config.kind === 'column' && !this.reading && this.untimedRows > ROWS_TO_MISS_COLUMN;
    return [...this.limitsReached, ...rebootNotices(clock), ...(isMissing ? [COLUMN_NOT_SEEN] : [])];
  }

  begin(shape: Shape): number {
    if (shape !== this.shape || this.rows === MOST_ROWS || this.used > this.values.length / 2) this.flush();
    if (shape.clock !== this.output.clock) this.bind(shape);
    this.shape = shape;
    return this.used;
  }

  /** The value that stands for a text in a field of the row that has been begun. */
  textValue(column: number, whole: string): number {
    const channel = this.shape.channels[column];
    if (!channel?.texts) return NaN;
    const text = whole.slice(0, LIMITS.textLength);
    const indexes = this.textIndexes.get(channel.slug)!;
    if (!indexes.has(text) && indexes.size < LIMITS.textsPerChannel) indexes.set(text, channel.texts.push(text) - 1);
    if (!indexes.has(text)) this.limitsReached.add(TOO_MANY_TEXTS);
    return indexes.get(text) ?? NaN;
  }

  /** Places the row by the source's clock, and returns its time. `position` is the frame's place in the stream. */
  end(arrivalS: number, position: number): number {
    const { shape } = this;
    const { clock } = this.output;
    if (this.finder) {
      const kind = (shape.kind ??= this.finder.kindOf(shape.fields));
      return this.endAt(this.finder.place(kind, this.values, this.used, kind.columns, arrivalS));
    }
    if (!shape.hasChosenClock) return this.endAt(clock.tick(arrivalS, shape.stream));
    const { last } = this;
    if (arrivalS - last.notedS > FINEST_ARRIVAL_S) {
      this.noteArrival();
      last.notedS = arrivalS;
    }
    last.arrivalS = arrivalS;
    return this.endAt((last.timeS = this.chosenTime(arrivalS, position)));
  }

  /** For a row whose time the decoder has from the clock already. */
  endAt(timeS: number): number {
    this.times[this.rows] = this.rows > 0 ? Math.max(timeS, this.times[this.rows - 1]!) : timeS;
    this.rows++;
    this.used += this.shape.fields.length;
    return timeS;
  }

  /** To be called at the end of each read, and before anything else touches the channels. */
  flush(): void {
    const { times, values, rows } = this;
    const { channels } = this.shape;
    if (rows === 0) return;
    const width = channels.length;
    for (let column = 0; column < width; column++) {
      const series = channels[column]?.series;
      if (rows >= FEWEST_ROWS_TO_COPY) series?.appendRun(times, rows, values, column, width);
      else for (let row = 0; row < rows; row++) series?.append(times[row]!, values[row * width + column]!);
    }
    this.rows = this.used = 0;
  }

  /** To be called after `flush` by a decoder that answers late or has a finder, with every shape that may be used again. */
  settleTimes(shapes: readonly { shape: Shape }[]): void {
    this.noteArrival();
    if (!this.finder?.settle()) return;
    for (const [identity, channel] of this.byKey)
      this.byKey.set(identity, channel && this.output.channels.get(channel.slug));
    for (const { shape } of shapes) shape.clock = undefined;
  }

  private chosenTime(arrivalS: number, position: number): number {
    const { shape } = this;
    const { clock } = this.output;
    const value = shape.timeColumn < 0 ? NaN : this.values[this.used + shape.timeColumn]!;
    if (Number.isNaN(value)) {
      this.untimedRows++;
      return clock.tick(arrivalS, shape.stream);
    }
    const { time } = this.reading?.clock === clock ? this.reading : this.startReading(value);
    time.readValue(value);
    return time.place(clock, arrivalS, position);
  }

  private noteArrival(): void {
    const { isFile, arrivals } = this.output.clock;
    if (!isFile) arrivals?.add(this.last.timeS, this.last.arrivalS);
  }

  private startReading(first: number): { clock: Clock; time: TimeReading } {
    const { clock } = this.output;
    const { name, unit = '' } = this.shape.fields[this.shape.timeColumn]!;
    const chosenUnit = clock.config.kind === 'column' ? clock.config.unit : undefined;
    return (this.reading = { clock, time: new TimeReading(first, chosenUnit ?? statedUnit(name, unit)) });
  }

  private bind(shape: Shape): void {
    this.flush();
    if (shape.clock) shape.kind = undefined;
    const { config } = (shape.clock = this.output.clock);
    shape.hasChosenClock = config.kind === 'column' || config.kind === 'rate';
    shape.timeColumn = shape.fields.findIndex(
      ({ name, unit = '', key = name, column }) =>
        config.kind === 'column' &&
        (key === config.column || column === config.column || isChosenColumn(config, name, unit, '')),
    );
    const channels = shape.fields.map((field, i) => (i === shape.timeColumn ? undefined : this.channelFor(field)));
    // Where a message has a field twice the last counts, as in Protobuf and JSON.
    const lastPlaces = new Map(channels.map((channel, i) => [channel, i]));
    shape.channels = channels.map((channel, i) => (lastPlaces.get(channel) === i ? channel : undefined));
    if (shape.isLoose) shape.stream = new Set(shape.channels.filter(Boolean));
  }

  private channelFor({ name, unit = '', key = name, isText, featured }: MessageField): DiscoveredChannel | undefined {
    const identity = `${isText ? 'text' : unit}\n${key}`;
    if (this.byKey.has(identity)) return this.byKey.get(identity);
    const channel = this.output.channels.add(key, name, unit);
    if (!channel) return void this.limitsReached.add(TOO_MANY_CHANNELS);
    if (isText) this.textIndexes.set(Object.assign(channel, { texts: [] }).slug, new Map());
    this.byKey.set(identity, Object.assign(channel, { featured }));
    return channel;
  }
}
