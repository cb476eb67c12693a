import { viewOf } from '../../bytes';
import { DAY_S } from '../../series/clock';
import { hexOf } from '../../text';
import type { FieldSpan } from '../decoder';
import type { FrameFormat } from '../frames/frameFormat';
import { FALSE_LENGTH, NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import type { MessageWriter } from '../messageWriter';
import { Shape } from '../messageWriter';
import { dayNumber } from '../time/calendar';
import { span } from './ascii';
import { GPS_TIME_OF_WEEK } from './gnssFields';
import type { OwnTime } from './ownTime';
import { LatestView, SCALAR_BYTES, scalarAt } from '../frames/scalars';
import type { UbxMessage, UbxReading } from './ubxMessages';
import { UBX_CLASSES, UBX_MESSAGES } from './ubxMessages';

const HEADER = 6;
const LONGEST_PAYLOAD = 8192;
const WEEK_MS = 7 * DAY_S * 1000;

interface Kind {
  message: UbxMessage;
  readings: UbxReading[];
  reason: string;
  shape: Shape;
  /** A shorter payload is a poll, or has no readings that can be trusted. */
  leastBytes: number;
  older: Kind | undefined;
}

function messageWith(id: number): UbxMessage {
  const [classHex, idHex] = hexOf(Uint8Array.of(id >> 8, id)).split(' ');
  return UBX_MESSAGES[id] ?? { name: `${UBX_CLASSES[id >> 8] ?? `0x${classHex}`}-0x${idHex}` };
}

const sizeAt = (bytes: Uint8Array, at: number): number => bytes[at + 4]! | (bytes[at + 5]! << 8);

function kindOf(message: UbxMessage): Kind {
  const { name, readings = [] } = message;
  return {
    message,
    readings,
    reason: readings.length > 0 ? name : `${name} (no readings)`,
    shape: new Shape(readings.map(({ field }) => field)),
    leastBytes: Math.max(
      ...readings.map(({ offset, type }) => offset + SCALAR_BYTES[type]),
      readings.length > 0 ? 0 : Infinity,
    ),
    older: message.older && kindOf(message.older),
  };
}

function valueOf(view: DataView, payload: number, { offset, type, divisor, fine }: UbxReading): number {
  const value = scalarAt(view, payload + offset, type);
  return fine ? (value * fine[1] + view.getInt8(payload + fine[0])) / (divisor * fine[1]) : value / divisor;
}

/** The binary protocol of u-blox receivers. */
export class Ubx implements FrameFormat {
  readonly name = 'UBX';
  readonly firstBytes = [0xb5];
  readonly hasChecksum = true;
  private readonly kinds = new Map<number, Kind>();
  private readonly view = new LatestView();

  constructor(private readonly time: OwnTime) {}

  lengthAt(bytes: Uint8Array, at: number, end: number): number {
    if (at + 1 < end && bytes[at + 1] !== 0x62) return NOT_A_FRAME;
    if (at + HEADER > end) return NEEDS_MORE;
    const size = sizeAt(bytes, at);
    const { sizes } = this.kindAt(bytes, at).message;
    return size > LONGEST_PAYLOAD || (size > 0 && sizes && !sizes.includes(size)) ? FALSE_LENGTH : HEADER + size + 2;
  }

  isIntact(bytes: Uint8Array, start: number, end: number): boolean {
    let sum = 0;
    let sumOfSums = 0;
    for (let at = start + 2; at < end - 2; at++) sumOfSums = (sumOfSums + (sum = (sum + bytes[at]!) | 0)) | 0;
    return (sum & 0xff) === bytes[end - 2] && (sumOfSums & 0xff) === bytes[end - 1];
  }

  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string {
    const { message, readings, reason, shape, leastBytes } = this.kindAt(bytes, start);
    const payload = start + HEADER;
    if (end - 2 - payload < leastBytes) return reason;
    const view = this.view.of(bytes);
    if (this.time.isUsed) this.readTime(view, payload, message, position);
    const hasFix = message.hasFix?.(view, payload) ?? true;
    const first = writer.begin(shape);
    for (let i = 0; i < readings.length; i++)
      writer.values[first + i] = hasFix || !readings[i]!.needsFix ? valueOf(view, payload, readings[i]!) : NaN;
    writer.end(arrivalS, position);
    return reason;
  }

  explain(frame: Uint8Array): FieldSpan[] {
    if (this.lengthAt(frame, 0, frame.length) !== frame.length) return [];
    const { message, readings, leastBytes } = this.kindAt(frame, 0);
    const end = frame.length - 2;
    const fields = (end - HEADER < leastBytes ? [] : readings).map((reading) => {
      const { offset, type, field } = reading;
      const value = valueOf(viewOf(frame), HEADER, reading);
      return span(HEADER + offset, HEADER + offset + SCALAR_BYTES[type], field.name, value, field.unit);
    });
    return [
      span(0, 2, 'sync', 'b5 62'),
      span(2, 4, 'message', message.name),
      span(4, HEADER, 'length', end - HEADER, 'bytes'),
      ...fields.toSorted((a, b) => a.start - b.start),
      span(end, end + 2, 'checksum', hexOf(frame.subarray(end))),
    ];
  }

  private kindAt(bytes: Uint8Array, at: number): Kind {
    const id = (bytes[at + 2]! << 8) | bytes[at + 3]!;
    const kind = this.kinds.get(id) ?? this.kinds.set(id, kindOf(messageWith(id))).get(id)!;
    return kind.older?.message.sizes?.includes(sizeAt(bytes, at)) ? kind.older : kind;
  }

  private readTime(view: DataView, payload: number, { timeOffset, date }: UbxMessage, position: number): void {
    if (timeOffset === undefined) return;
    this.time.advance(GPS_TIME_OF_WEEK, view.getUint32(payload + timeOffset, true), position, WEEK_MS);
    if (!date || !this.time.needsDate) return;
    const byte = (index: number): number => view.getUint8(payload + date.offset + index);
    if ((byte(7) & date.validBits) !== date.validBits) return;
    const day = dayNumber(byte(0) | (byte(1) << 8), byte(2), byte(3));
    const seconds = day * DAY_S + byte(4) * 3600 + byte(5) * 60 + byte(6);
    this.time.date(seconds * 1000 + view.getInt32(payload + date.nanosOffset, true) / 1e6);
  }
}
