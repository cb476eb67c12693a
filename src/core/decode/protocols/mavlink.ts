import { viewOf } from '../../bytes';
import { LIMITS } from '../../limits';
import { hexOf } from '../../text';
import type { FieldSpan } from '../decoder';
import type { FrameFormat } from '../frames/frameFormat';
import { NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import type { MessageWriter, Shape } from '../messageWriter';
import { span } from './ascii';
import type { Column } from './mavlinkColumns';
import { columnsOf, shapeOf, textIn } from './mavlinkColumns';
import { COMMON_MESSAGES } from './mavlinkCommon';
import type { MavlinkMessage } from './mavlinkDefinition';
import { impliedExtra, mavlinkCrc, messageFromNotation } from './mavlinkDefinition';
import { readDialect } from './mavlinkDialect';
import type { OwnTime } from './ownTime';
import { scalarAt } from '../frames/scalars';

const V1 = 0xfe;
const V2 = 0xfd;
const SIGNATURE_BYTES = 13;
/** A ground station's log has microseconds since 1970, in 8 bytes that start with 0, before each frame. */
const STAMP_BYTES = 8;

interface Kind {
  message: MavlinkMessage;
  columns: Column[];
  instance: Column | undefined;
  bootTimeOffset: number | undefined;
  /** By sender, and then by instance. */
  shapes: Map<number, Map<number | string, Shape>>;
}

function kindOf(message: MavlinkMessage): Kind {
  const instance = message.fields.find(({ isInstance }) => isInstance);
  return {
    message,
    columns: columnsOf(message.fields.filter((field) => field !== instance)),
    instance: instance && columnsOf([instance])[0],
    bootTimeOffset: message.fields.find(({ name, type }) => name === 'time_boot_ms' && type === 'u32')?.offset,
    shapes: new Map(),
  };
}

const BUILT_IN = COMMON_MESSAGES.map(messageFromNotation);

// These take the place of a frame's first byte.
const headerBytes = (bytes: Uint8Array, at: number): number => (bytes[at] === V1 ? 6 : 10);
const idAt = (bytes: Uint8Array, at: number): number =>
  bytes[at] === V1 ? bytes[at + 5]! : bytes[at + 7]! | (bytes[at + 8]! << 8) | (bytes[at + 9]! << 16);
const senderAt = (bytes: Uint8Array, at: number): number =>
  bytes[at] === V1 ? (bytes[at + 3]! << 8) | bytes[at + 4]! : (bytes[at + 5]! << 8) | bytes[at + 6]!;
const afterStamp = (bytes: Uint8Array, at: number): number => (bytes[at] === 0 ? at + STAMP_BYTES : at);

/** MAVLink 1 and 2. Signatures are passed over, not verified. */
export class Mavlink implements FrameFormat {
  readonly name = 'MAVLink';
  readonly firstBytes = [V1, V2, 0];
  readonly hasChecksum = true;
  private readonly kinds: Map<number, Kind>;
  private readonly senders = new Set<number>();
  private readonly unknownReasons = new Map<number, string>();
  private readonly payload = new Uint8Array(256);
  private readonly view = viewOf(this.payload);
  private shapeCount = 0;

  constructor(
    private readonly time: OwnTime,
    dialect = '',
  ) {
    const messages = [...BUILT_IN, ...(dialect.trim() ? readDialect(dialect) : [])];
    this.kinds = new Map(messages.map((message) => [message.id, kindOf(message)]));
  }

  /** Whether noise would hardly give this intact frame. An unknown message has only half a checksum. */
  isBeyondChance(bytes: Uint8Array, at: number): boolean {
    return this.kinds.has(idAt(bytes, at)) || (bytes[at] === V2 && bytes[at + 9] === 0);
  }

  lengthAt(bytes: Uint8Array, start: number, end: number): number {
    if (bytes[start] === 0 && start + 1 < end && bytes[start + 1]! >> 2 !== 1) return NOT_A_FRAME;
    const at = afterStamp(bytes, start);
    if (at >= end) return NEEDS_MORE;
    if (bytes[at] !== V1 && bytes[at] !== V2) return NOT_A_FRAME;
    if (at + headerBytes(bytes, at) > end) return NEEDS_MORE;
    const size = bytes[at + 1]!;
    const length = at - start + headerBytes(bytes, at) + size + 2;
    const kind = this.kinds.get(idAt(bytes, at));
    if (bytes[at] === V2) {
      const isPlausible = bytes[at + 2]! <= 1 && (kind || (bytes[at + 3] === 0 && size > 0));
      return isPlausible ? length + bytes[at + 2]! * SIGNATURE_BYTES : NOT_A_FRAME;
    }
    if (kind) return size >= kind.message.baseBytes && size <= kind.message.fullBytes ? length : NOT_A_FRAME;
    if (at > start || this.senders.has(senderAt(bytes, at))) return length;
    // One sync byte and half a checksum would be met in noise, so a stranger's next frame has to follow.
    if (at + length + 4 > end) return NEEDS_MORE;
    return bytes[at + length] === V1 && bytes[at + length + 3] === bytes[at + 3] ? length : NOT_A_FRAME;
  }

  /** Without a definition there is no CRC_EXTRA, but the checksum must still be one that some value of it gives. */
  isIntact(bytes: Uint8Array, start: number): boolean {
    const at = afterStamp(bytes, start);
    const sum = at + headerBytes(bytes, at) + bytes[at + 1]!;
    const extra = impliedExtra(mavlinkCrc(bytes, at + 1, sum), bytes[sum]! | (bytes[sum + 1]! << 8));
    return extra >= 0 && extra === (this.kinds.get(idAt(bytes, at))?.message.crcExtra ?? extra);
  }

  read(
    bytes: Uint8Array,
    start: number,
    _end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string {
    const at = afterStamp(bytes, start);
    const id = idAt(bytes, at);
    const kind = this.kinds.get(id);
    const sender = senderAt(bytes, at);
    this.senders.add(sender);
    if (!kind) return this.unknownReason(id);
    const { message, columns, bootTimeOffset } = kind;
    this.load(bytes, at, message);
    // Some senders leave the time at 0.
    const bootMs = bootTimeOffset === undefined ? 0 : this.view.getUint32(bootTimeOffset, true);
    if (bootMs > 0) this.time.advance(sender, bootMs, position);
    const shape = this.shapeFor(kind, sender);
    if (!shape) return message.name;
    const { values } = writer;
    const first = writer.begin(shape);
    for (let i = 0; i < columns.length; i++) {
      const column = columns[i]!;
      values[first + i] =
        column.type === 'char'
          ? writer.textValue(i, textIn(this.payload, column))
          : scalarAt(this.view, column.offset, column.type) / column.divisor;
    }
    writer.end(arrivalS, position);
    return message.name;
  }

  explain(frame: Uint8Array): FieldSpan[] {
    const at = afterStamp(frame, 0);
    const payload = at + headerBytes(frame, at);
    const sum = payload + frame[at + 1]!;
    if (!(sum + 2 <= frame.length)) return [];
    const id = idAt(frame, at);
    const message = this.kinds.get(id)?.message;
    const idStart = frame[at] === V1 ? at + 5 : at + 7;
    if (message) this.load(frame, at, message);
    const fields = columnsOf(message?.fields ?? [])
      .filter(({ offset }) => payload + offset < sum)
      .toSorted((a, b) => a.offset - b.offset)
      .map((column) => {
        const start = payload + column.offset;
        return span(start, Math.min(sum, start + column.bytes), column.name, this.valueOf(column), column.unit);
      });
    return [
      span(at, at + 1, 'version', frame[at] === V1 ? 1 : 2),
      span(at + 1, at + 2, 'length', sum - payload, 'bytes'),
      ...['sequence', 'system', 'component'].map((name, i) =>
        span(idStart - 3 + i, idStart - 2 + i, name, frame[idStart - 3 + i]!),
      ),
      span(idStart, payload, 'message', message?.name ?? id),
      ...fields,
      span(sum, sum + 2, 'checksum', hexOf(frame.subarray(sum, sum + 2))),
    ];
  }

  /** MAVLink 2 leaves out the zeros at a payload's end, even inside a field. */
  private load(bytes: Uint8Array, at: number, { fullBytes }: MavlinkMessage): void {
    const { payload } = this;
    const from = at + headerBytes(bytes, at);
    const size = bytes[at + 1]!;
    for (let i = 0; i < fullBytes; i++) payload[i] = i < size ? bytes[from + i]! : 0;
  }

  private valueOf(column: Column): number | string {
    return column.type === 'char'
      ? textIn(this.payload, column)
      : scalarAt(this.view, column.offset, column.type) / column.divisor;
  }

  private shapeFor({ message, columns, instance: column, shapes }: Kind, sender: number): Shape | undefined {
    const instance = column ? this.valueOf(column) : '';
    const known = shapes.get(sender)?.get(instance);
    if (known || this.shapeCount > LIMITS.channelsPerSource) return known;
    this.shapeCount++;
    if (!shapes.has(sender)) shapes.set(sender, new Map());
    const origin = { sender, isFirstSender: shapes.keys().next().value === sender, instance: String(instance) };
    const all = Array.from(this.kinds.values(), (kind) => kind.message);
    const shape = shapeOf(message, columns, origin, all);
    shapes.get(sender)!.set(instance, shape);
    return shape;
  }

  private unknownReason(id: number): string {
    const { unknownReasons } = this;
    if (!unknownReasons.has(id) && unknownReasons.size < LIMITS.channelsPerSource)
      unknownReasons.set(id, `Message ${id} (not in the dialect)`);
    return unknownReasons.get(id) ?? 'Other messages (not in the dialect)';
  }
}
