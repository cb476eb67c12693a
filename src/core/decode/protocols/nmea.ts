import { CR, LF } from '../../bytes';
import { DAY_S } from '../../series/clock';
import type { FieldSpan } from '../decoder';
import type { FrameFormat } from '../frames/frameFormat';
import { NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import type { MessageWriter } from '../messageWriter';
import { Shape } from '../messageWriter';
import { COMMA, isDigit } from '../text/numberBytes';
import { dayNumber } from '../time/calendar';
import { hexDigit, indexIn, isCapital, isPrintable, numberAt, span, textAt, twoDigitsAt } from './ascii';
import { ByteKeyed } from './byteKeyed';
import { UTC_OF_DAY } from './gnssFields';
import { withoutLineEnd } from './lines';
import { LooseRow } from './looseRow';
import type { Reading, Sentence } from './nmeaSentences';
import { SENTENCES, transducerField, WIND_FACTORS } from './nmeaSentences';
import type { OwnTime } from './ownTime';

const DOLLAR = 0x24;
const BANG = 0x21;
const STAR = 0x2a;
const [PROPRIETARY, SOUTH, TRUE, WEST] = [0x50, 0x53, 0x54, 0x57];
/** The standard says 82, which many receivers exceed. */
const LONGEST = 512;
const SHORTEST_ADDRESS = 4;
const LONGEST_ADDRESS = 10;
const DAY_MS = DAY_S * 1000;

interface Kind {
  type: string;
  reason: string;
  sentence: Sentence | undefined;
  shape: Shape;
  /** For MWV, which gives the apparent wind or the true one. */
  trueShape: Shape;
}

function kindOf(address: string): Kind {
  const type = address.length === 5 && address[0] !== 'P' ? address.slice(2) : address;
  const sentence = Object.hasOwn(SENTENCES, type) ? SENTENCES[type] : undefined;
  const fields = sentence?.readings.map(({ field }) => field) ?? [];
  const prefixed = (prefix: string): Shape =>
    new Shape(fields.map((field) => ({ ...field, name: `${prefix} ${field.name}` })));
  const reason = fields.length > 0 || type === 'XDR' ? type : `${type} (no readings)`;
  // Each constellation counts its own satellites.
  const shape = type === 'GSV' ? prefixed(address.slice(0, 2)) : new Shape(fields);
  return { type, reason, sentence, shape, trueShape: prefixed('true') };
}

/** Where the checksum begins, or `end`. Loggers may put a time after it. */
const starIn = (bytes: Uint8Array, start: number, end: number): number =>
  bytes[end - 3] === STAR ? end - 3 : indexIn(bytes, STAR, start, end);

/** NMEA 0183, from any talker. A sentence ends with its line, and a CR takes an LF after it along. */
export class Nmea implements FrameFormat {
  readonly name = 'NMEA 0183';
  readonly firstBytes = [DOLLAR, BANG];
  readonly hasChecksum = true;
  private readonly kinds = new ByteKeyed(kindOf);
  /** By type, and then by unit and name. */
  private readonly transducers = new ByteKeyed(
    (type) => new ByteKeyed((rest) => transducerField(type, ...(rest.split(',') as [string, string]))),
  );
  private readonly row = new LooseRow();
  /** Where each field of the sentence at hand begins, and one past the last. */
  private readonly starts = new Int32Array(LONGEST + 2);
  private count = 0;
  private previous: Kind | undefined;
  /** The signal of the first list in the present run of one talker's GSV. */
  private firstSignal = 0;

  /** `takesUnchecked` admits known sentences that have no checksum, as old instruments send. */
  constructor(
    private readonly time: OwnTime,
    private readonly takesUnchecked = false,
  ) {}

  lengthAt(bytes: Uint8Array, at: number, end: number, isFinal = false): number {
    let next = at + 1;
    while (
      next < end &&
      next - at <= LONGEST_ADDRESS &&
      (isCapital(bytes[next]!) || (next > at + 1 && isDigit(bytes[next]!)))
    )
      next++;
    if (next === end) return NEEDS_MORE;
    if (next - at <= SHORTEST_ADDRESS || (bytes[next] !== COMMA && bytes[next] !== STAR)) return NOT_A_FRAME;
    const addressEnd = next;
    // Only makers' own sentences, which start with P, have longer addresses.
    if (addressEnd - at > 7 && bytes[at + 1] !== PROPRIETARY) return NOT_A_FRAME;
    const limit = Math.min(end, at + LONGEST);
    while (next < limit && isPrintable(bytes[next]!) && bytes[next] !== DOLLAR) next++;
    if (!isFinal && (next === end || (bytes[next] === CR && next + 1 === end))) return NEEDS_MORE;
    // With no checksum, `$DATA,1,2` is a row that the text decoder plots.
    if (starIn(bytes, at, next) === next && !this.kinds.get(bytes, at + 1, addressEnd).sentence) return NOT_A_FRAME;
    if (bytes[next] === CR) next++;
    return (bytes[next] === LF ? next + 1 : next) - at;
  }

  isIntact(bytes: Uint8Array, start: number, end: number): boolean {
    const textEnd = withoutLineEnd(bytes, end);
    const star = starIn(bytes, start, textEnd);
    if (star + 3 > textEnd) return this.takesUnchecked && star === textEnd && textEnd < end;
    let sum = 0;
    for (let at = start + 1; at < star; at++) sum ^= bytes[at]!;
    return sum === ((hexDigit(bytes[star + 1]!) << 4) | hexDigit(bytes[star + 2]!));
  }

  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string {
    const kind = this.split(bytes, start, end);
    const { type, reason, sentence, shape, trueShape } = kind;
    const isRepeat = this.isRepeat(bytes, kind);
    this.previous = kind;
    if (type === 'XDR') this.readTransducers(bytes, writer, arrivalS, position);
    if (!sentence || isRepeat) return reason;
    const isVoid = this.isVoid(bytes, sentence);
    if (sentence.timeIndex && this.time.isUsed) this.readTime(bytes, sentence, isVoid, position);
    const { readings } = sentence;
    if (readings.length === 0) return reason;
    const { values } = writer;
    const first = writer.begin(type === 'MWV' && this.letterIn(bytes, 2) === TRUE ? trueShape : shape);
    for (let i = 0; i < readings.length; i++) values[first + i] = this.valueOf(bytes, type, readings[i]!, isVoid);
    writer.end(arrivalS, position);
    return reason;
  }

  explain(frame: Uint8Array): FieldSpan[] {
    const { type, sentence } = this.split(frame, 0, Math.min(frame.length, LONGEST + 2));
    const spans = Array.from({ length: this.count }, (_, index) => {
      const [start, end] = [this.starts[index]!, this.starts[index + 1]! - 1];
      const reading = sentence?.readings.find((candidate) => candidate.index === index);
      if (!sentence || !reading) {
        const name = index === 0 ? 'address' : index === sentence?.timeIndex ? 'UTC time' : `field ${index}`;
        return span(start, end, name, textAt(frame, start, end));
      }
      const value = this.valueOf(frame, type, reading, this.isVoid(frame, sentence));
      return span(start, end, reading.field.name, value, reading.field.unit);
    });
    const sum = this.starts[this.count]!;
    const checksum =
      frame[sum - 1] === STAR && sum + 2 <= frame.length
        ? [span(sum, sum + 2, 'checksum', textAt(frame, sum, sum + 2))]
        : [];
    return [...spans.filter(({ start, end }) => end > start), ...checksum];
  }

  private split(bytes: Uint8Array, start: number, end: number): Kind {
    const { starts } = this;
    const last = starIn(bytes, start, withoutLineEnd(bytes, end));
    let count = 0;
    starts[count++] = start + 1;
    for (let at = start + 1; at < last; at++) if (bytes[at] === COMMA) starts[count++] = at + 1;
    starts[(this.count = count)] = last + 1;
    return this.kinds.get(bytes, start + 1, starts[1]! - 1);
  }

  /** GSA comes again for each constellation. GSV comes in parts, and since NMEA 4.10 again for each signal, named last. */
  private isRepeat(bytes: Uint8Array, kind: Kind): boolean {
    if (kind.type !== 'GSV') return kind.type === 'GSA' && this.previous?.type === 'GSA';
    const signal = this.count % 4 === 1 ? this.letterIn(bytes, this.count - 1) : 0;
    if (kind !== this.previous) this.firstSignal = signal;
    return this.numberIn(bytes, 2) !== 1 || signal !== this.firstSignal;
  }

  private numberIn(bytes: Uint8Array, index: number): number {
    return index < this.count ? numberAt(bytes, this.starts[index]!, this.starts[index + 1]! - 1) : NaN;
  }

  private letterIn(bytes: Uint8Array, index: number): number {
    return index < this.count ? bytes[this.starts[index]!]! : 0;
  }

  /** GNS has a letter for each constellation, and any of them may have a fix. */
  private isVoid(bytes: Uint8Array, { status }: Sentence): boolean {
    if (!status || status[0] >= this.count) return false;
    const start = this.starts[status[0]]!;
    const end = this.starts[status[0] + 1]! - 1;
    for (let at = start; at < end; at++) if (bytes[at] !== status[1].charCodeAt(0)) return false;
    return end > start;
  }

  private valueOf(bytes: Uint8Array, type: string, reading: Reading, isVoid: boolean): number {
    const { index, form, factor = 1, orElse } = reading;
    if (isVoid && reading.needsFix) return NaN;
    const value = this.numberIn(bytes, index);
    if (type === 'MWV' && index === 3)
      return value * (WIND_FACTORS[String.fromCharCode(this.letterIn(bytes, 4))] ?? NaN);
    if (orElse && Number.isNaN(value)) return this.numberIn(bytes, orElse[0]) * orElse[1];
    if (!form) return value * factor;
    const degrees = Math.floor(value / 100);
    const size = form === 'angle' ? degrees + (value - degrees * 100) / 60 : value;
    const side = this.letterIn(bytes, index + 1);
    return side === SOUTH || side === WEST ? -size : size;
  }

  private readTime(bytes: Uint8Array, { timeIndex = 0, dateIndex }: Sentence, isVoid: boolean, position: number): void {
    const clock = this.numberIn(bytes, timeIndex);
    const seconds = Math.floor(clock / 10_000) * 3600 + (Math.floor(clock / 100) % 100) * 60 + (clock % 100);
    const ofDayMs = seconds >= 0 && seconds <= DAY_S + 1 ? Math.round(seconds * 1000) : NaN;
    this.time.advance(UTC_OF_DAY, ofDayMs, position, DAY_MS);
    if (!dateIndex || dateIndex >= this.count || isVoid || !this.time.needsDate) return;
    const at = this.starts[dateIndex]!;
    const day = isDigit(bytes[at + 2]!)
      ? dayNumber(twoDigitsAt(bytes, at + 4), twoDigitsAt(bytes, at + 2), twoDigitsAt(bytes, at))
      : dayNumber(
          this.numberIn(bytes, dateIndex + 2),
          this.numberIn(bytes, dateIndex + 1),
          this.numberIn(bytes, dateIndex),
        );
    this.time.date(day * DAY_MS + ofDayMs);
  }

  /** XDR has groups of type, value, unit and name. */
  private readTransducers(bytes: Uint8Array, writer: MessageWriter, arrivalS: number, position: number): void {
    const { starts, row } = this;
    for (let index = 1; index + 3 < this.count; index += 4) {
      const ofType = this.transducers.get(bytes, starts[index]!, starts[index + 1]! - 1);
      row.add(ofType.get(bytes, starts[index + 2]!, starts[index + 4]! - 1), this.numberIn(bytes, index + 1));
    }
    row.write(writer, arrivalS, position);
  }
}
