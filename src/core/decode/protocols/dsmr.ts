import { CR, LF } from '../../bytes';
import { DAY_S } from '../../series/clock';
import { crcOf, CRCS } from '../binary/checksum';
import type { FieldSpan } from '../decoder';
import type { FrameFormat } from '../frames/frameFormat';
import { NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import type { MessageField, MessageWriter } from '../messageWriter';
import { isDigit } from '../text/numberBytes';
import { dayNumber } from '../time/calendar';
import { indexIn, isCapital, isLetter, isPrintable, numberAt, span, textAt, twoDigitsAt } from './ascii';
import { ByteKeyed } from './byteKeyed';
import { LooseRow } from './looseRow';
import type { OwnTime } from './ownTime';

const [BANG, OPEN, CLOSE, STAR, SLASH, SUMMER] = [0x21, 0x28, 0x29, 0x2a, 0x2f, 0x53];
const LONGEST = 8192;
const LONGEST_HEADER = 100;
const CRC_DIGITS = 4;
const crc16 = crcOf(CRCS['CRC-16/ARC']!);
const OBIS_CODE = /^\d+-\d+:\d+\.\d+\.\d+(?:[.*]255)?$/;
/** Serial numbers, messages and logs of past events. */
const NOT_READINGS = /:(?:96\.1\.\d+|96\.13\.\d|42\.0\.0|0\.0\.\d|99\.97\.0|98\.1\.0)(?:[.*]255)?$/;
const STAMP_CODE = '0-0:1.0.0';

const PHASES = [1, 2, 3].flatMap((phase): [string, string, string?][] => [
  [`${20 * phase + 1}.7.0`, `Power delivered L${phase}`],
  [`${20 * phase + 2}.7.0`, `Power returned L${phase}`],
  [`${20 * phase + 11}.7.0`, `Current L${phase}`, 'Current'],
  [`${20 * phase + 12}.7.0`, `Voltage L${phase}`, 'Voltage'],
  [`${20 * phase + 12}.32.0`, `Voltage sags L${phase}`],
  [`${20 * phase + 12}.36.0`, `Voltage swells L${phase}`],
]);
/** By the part of the code after the colon: what it is, and its place on the dashboard. */
const MEANINGS: [code: string, meaning: string, featured?: string][] = [
  ['1.8.0', 'Energy delivered', 'value'],
  ['1.8.1', 'Energy delivered, tariff 1', 'value'],
  ['1.8.2', 'Energy delivered, tariff 2', 'value'],
  ['2.8.0', 'Energy returned'],
  ['2.8.1', 'Energy returned, tariff 1'],
  ['2.8.2', 'Energy returned, tariff 2'],
  ['1.7.0', 'Power delivered', 'Power'],
  ['2.7.0', 'Power returned', 'Power'],
  ['0.2.8', 'Version'],
  ['1.0.0', 'Time'],
  ['96.14.0', 'Tariff'],
  ['96.7.21', 'Power failures'],
  ['96.7.9', 'Long power failures'],
  ['24.1.0', 'Kind of attached meter'],
  ['24.2.1', 'Attached meter', 'Gas or water'],
  ['24.2.3', 'Attached meter', 'Gas or water'],
  ['24.3.0', 'Attached meter', 'Gas or water'],
  ...PHASES,
];

interface Code {
  name: string;
  isReading: boolean;
  meaning: string | undefined;
  featured: string | undefined;
  /** Made when the first value shows the unit. */
  field?: MessageField;
}

function codeOf(name: string): Code {
  const [, meaning, featured] = MEANINGS.find(([code]) => name.endsWith(`:${code}`)) ?? [];
  return {
    name,
    isReading: OBIS_CODE.test(name) && !NOT_READINGS.test(name) && name !== STAMP_CODE,
    meaning,
    featured,
  };
}

/** The P1 port of Dutch, Belgian and Nordic electricity meters. A channel is named by its OBIS code. */
export class Dsmr implements FrameFormat {
  readonly name = 'DSMR P1';
  readonly firstBytes = [SLASH];
  readonly hasChecksum = true;
  private readonly codes = new ByteKeyed(codeOf);
  private readonly row = new LooseRow();

  constructor(private readonly time: OwnTime) {}

  /** A telegram that breaks off ends there, so that it counts as one damaged frame. */
  lengthAt(bytes: Uint8Array, at: number, end: number, isFinal = false): number {
    let next = at + 1;
    for (; next < end && next - at < LONGEST_HEADER && isPrintable(bytes[next]!); next++)
      if (next - at <= 3 && !(next === at + 1 ? isCapital : isLetter)(bytes[next]!)) return NOT_A_FRAME;
    const headerEnd = next;
    while (next < end && next - headerEnd < 6 && (bytes[next] === CR || bytes[next] === LF)) next++;
    if (next + 2 > end) return NEEDS_MORE;
    if (headerEnd - at < 5 || next === headerEnd || !isDigit(bytes[next]!) || bytes[next + 1] !== 0x2d)
      return NOT_A_FRAME;
    const limit = Math.min(end, at + LONGEST);
    for (; next < limit; next++) {
      const byte = bytes[next]!;
      if (byte > SLASH && byte < 0x7f) continue;
      if (byte === BANG) break;
      if (byte === SLASH ? bytes[next - 1] === LF : !isPrintable(byte) && byte !== CR && byte !== LF) return next - at;
    }
    if (next >= limit) return end - at < LONGEST ? NEEDS_MORE : LONGEST;
    const longestEnd = next + CRC_DIGITS + 3;
    const lineEnd = indexIn(bytes, LF, next, Math.min(end, longestEnd));
    if (lineEnd === longestEnd) return next - at;
    if (lineEnd < end) return lineEnd + 1 - at;
    return isFinal && end > next + CRC_DIGITS ? end - at : NEEDS_MORE;
  }

  /** Meters before DSMR 4 send no CRC. */
  isIntact(bytes: Uint8Array, start: number, end: number): boolean {
    const bang = start + bytes.subarray(start, end).lastIndexOf(BANG);
    if (bang < start || bytes[bang - 1] !== LF) return false;
    const sent = textAt(bytes, bang + 1, end).trim();
    if (sent === '') return true;
    if (bytes[bang - 2] === CR) return crc16(bytes, start, bang + 1) === Number(`0x${sent}`);
    // A file that was saved with other line ends.
    const restored = Uint8Array.from(
      [...bytes.subarray(start, bang + 1)].flatMap((byte) => (byte === LF ? [CR, LF] : byte)),
    );
    return crc16(restored, 0, restored.length) === Number(`0x${sent}`);
  }

  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string {
    this.eachEntry(bytes, start, end, (code, _, from, to) => {
      if (code.name === STAMP_CODE && this.time.isUsed) this.readStamp(bytes, from, position);
      if (!code.isReading) return;
      const star = indexIn(bytes, STAR, from, to);
      const value = numberAt(bytes, from, star);
      if (!Number.isNaN(value))
        code.field ??= { name: code.name, unit: unitOf(bytes, from, star, to), featured: code.featured };
      if (code.field) this.row.add(code.field, value);
    });
    this.row.write(writer, arrivalS, position);
    return 'Telegram';
  }

  explain(frame: Uint8Array): FieldSpan[] {
    const headerEnd = indexIn(frame, LF, 0, frame.length);
    const spans = [span(0, headerEnd, 'meter', textAt(frame, 1, headerEnd))];
    this.eachEntry(frame, 0, frame.length, ({ name, meaning, isReading }, start, from, to) => {
      const star = indexIn(frame, STAR, from, to);
      const value = isReading ? numberAt(frame, from, star) : textAt(frame, from, to);
      spans.push(
        span(
          start,
          to + 1,
          meaning ? `${name} ${meaning}` : name,
          value,
          isReading ? unitOf(frame, from, star, to) : '',
        ),
      );
    });
    return spans;
  }

  /** Visits each code with its last bracket, which holds the reading and may stand on the next line. */
  private eachEntry(
    bytes: Uint8Array,
    start: number,
    end: number,
    visit: (code: Code, start: number, from: number, to: number) => void,
  ): void {
    for (let at = start; at < end;) {
      let open = at;
      while (open < end && bytes[open] !== OPEN && bytes[open] !== LF) open++;
      let lineEnd = indexIn(bytes, LF, open, end);
      while (lineEnd + 1 < end && bytes[lineEnd + 1] === OPEN) lineEnd = indexIn(bytes, LF, lineEnd + 1, end);
      const close = bytes[lineEnd - 1] === CR ? lineEnd - 2 : lineEnd - 1;
      if (open < close && bytes[close] === CLOSE && at > start) {
        let from = close;
        while (from > open && bytes[from - 1] !== OPEN) from--;
        visit(this.codes.get(bytes, at, open), at, from, close);
      }
      at = lineEnd + 1;
    }
  }

  /** YYMMDDhhmmss in the meter's own zone, then S in summer or W in winter. */
  private readStamp(bytes: Uint8Array, at: number, position: number): void {
    const part = (index: number): number => twoDigitsAt(bytes, at + 2 * index);
    const localS = dayNumber(part(0), part(1), part(2)) * DAY_S + part(3) * 3600 + part(4) * 60 + part(5);
    this.time.advance(0, (localS - (bytes[at + 12] === SUMMER ? 3600 : 0)) * 1000, position);
    this.time.date(localS * 1000, false);
  }
}

/** It follows a star, or for an older meter's gas reading ends the line before. */
function unitOf(bytes: Uint8Array, from: number, star: number, to: number): string {
  const unit =
    star < to ? textAt(bytes, star + 1, to) : /\((\w+)\)\s+\($/.exec(textAt(bytes, Math.max(0, from - 12), from))?.[1];
  return unit === 'm3' ? 'm³' : (unit ?? '').slice(0, 16);
}
