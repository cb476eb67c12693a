import { LIMITS } from '../../limits';
import type { FieldSpan } from '../decoder';
import type { MessageField } from '../messageWriter';
import { span, textAt } from './ascii';
import type { LooseRow } from './looseRow';
import type { Codec } from './packets';
import type { ProtoField, ProtoMessage, ProtoType } from './protoFile';
import { WIRE_TYPES } from './protoFile';
import { LatestView, scalarAt } from '../frames/scalars';

const [VARINT, FIXED_64, DELIMITED, FIXED_32] = [0, 1, 2, 5];
const MALFORMED = -1;
const LONGEST_VARINT = 10;
const MOST_PLACES = 4 * LIMITS.channelsPerSource;

/** A field at one place in the outermost message. */
interface Slot {
  field: ProtoField;
  wireType: number;
  name: string;
  /** One for each element, if it is repeated. */
  channels: MessageField[];
  places: Place[];
  /** How often it has come in the message at hand. */
  count: number;
}

interface Place {
  slots: Slot[];
  byId: (Slot | undefined)[];
}

function placeOf({ fields }: ProtoMessage, prefix: string): Place {
  const slots = fields.map((field): Slot => ({
    field,
    wireType: WIRE_TYPES[field.type],
    name: prefix + field.name,
    channels: [],
    places: [],
    count: 0,
  }));
  const byId: Slot[] = [];
  for (const slot of slots) byId[slot.field.id] = slot;
  return { slots, byId };
}

const nameOf = ({ name, field }: Slot, index: number): string => (field.isRepeated ? `${name}[${index}]` : name);

/** Protocol Buffers, decoded by walking the schema. */
export class Protobuf implements Codec {
  readonly name = 'Protobuf';
  /** Those of the schema's tags. Later fields may be from a newer version. */
  readonly firstBytes: number[];
  private readonly root: Place;
  private readonly view = new LatestView();
  private places = 0;
  /** The halves of the latest varint. */
  private low = 0;
  private high = 0;
  private row: LooseRow | undefined;
  private spans: FieldSpan[] | undefined;

  constructor(message: ProtoMessage) {
    this.root = placeOf(message, '');
    this.firstBytes = this.root.slots
      .flatMap(({ field, wireType }) =>
        [wireType, ...(field.isRepeated ? [DELIMITED] : [])].map((type) => field.id * 8 + type),
      )
      .map((tag) => (tag < 0x80 ? tag : (tag & 0x7f) | 0x80));
  }

  isMessage(bytes: Uint8Array, start: number, end: number): boolean {
    this.row = this.spans = undefined;
    return this.walk(bytes, start, end, this.root, 0) !== MALFORMED;
  }

  read(bytes: Uint8Array, start: number, end: number, row: LooseRow, spans?: FieldSpan[]): void {
    this.row = row;
    this.spans = spans;
    this.walk(bytes, start, end, this.root, 0);
  }

  /** Returns `end`, or MALFORMED. With no row it only checks. */
  private walk(bytes: Uint8Array, start: number, end: number, { slots, byId }: Place, depth: number): number {
    for (let i = 0; i < slots.length; i++) slots[i]!.count = 0;
    for (let at = start; at < end;) {
      at = this.varint(bytes, at, end);
      const wireType = this.low & 7;
      const id = this.low >>> 3;
      if (at < 0 || id === 0 || this.high !== 0) return MALFORMED;
      const slot = byId[id];
      if (wireType === DELIMITED) at = this.delimited(bytes, at, end, slot, depth);
      else at = slot && slot.wireType !== wireType ? MALFORMED : this.scalar(bytes, at, end, wireType, slot);
      if (at < 0) return MALFORMED;
    }
    for (let i = 0; this.row && i < slots.length; i++) {
      const slot = slots[i]!;
      if (slot.count > 0 || !slot.field.isZeroIfAbsent) continue;
      if (slot.wireType !== DELIMITED) this.row.add(this.nextChannel(slot), 0);
      else if (slot.field.type === 'string') this.row.addText(this.nextChannel(slot), '');
    }
    return end;
  }

  private delimited(bytes: Uint8Array, from: number, limit: number, slot: Slot | undefined, depth: number): number {
    const start = this.varint(bytes, from, limit);
    const end = start + (this.low >>> 0);
    if (start < 0 || this.high !== 0 || end > limit) return MALFORMED;
    if (!slot || slot.field.type === 'bytes') return end;
    const { message, isRepeated } = slot.field;
    if (message) {
      const index = isRepeated ? slot.count++ : 0;
      if (!slot.places[index] && (depth >= LIMITS.jsonDepth || this.places++ >= MOST_PLACES)) return end;
      return this.walk(
        bytes,
        start,
        end,
        (slot.places[index] ??= placeOf(message, `${nameOf(slot, index)}.`)),
        depth + 1,
      );
    }
    if (slot.wireType === DELIMITED) {
      if (!this.row) return end;
      const [channel, text] = [this.nextChannel(slot), textAt(bytes, start, end)];
      this.row.addText(channel, text);
      this.spans?.push(span(start, end, channel.name, text));
      return end;
    }
    let at = isRepeated ? start : MALFORMED;
    while (at >= 0 && at < end) at = this.scalar(bytes, at, end, slot.wireType, slot);
    return at;
  }

  private scalar(bytes: Uint8Array, start: number, limit: number, wireType: number, slot: Slot | undefined): number {
    let end = wireType === FIXED_32 ? start + 4 : wireType === FIXED_64 ? start + 8 : MALFORMED;
    if (wireType === VARINT) end = this.varint(bytes, start, limit);
    if (end < 0 || end > limit) return MALFORMED;
    if (!slot || !this.row) return end;
    const channel = this.nextChannel(slot);
    const value = this.valueOf(bytes, start, slot.field.type);
    this.row.add(channel, value);
    this.spans?.push(span(start, end, channel.name, value));
    return end;
  }

  private nextChannel(slot: Slot): MessageField {
    const index = slot.field.isRepeated ? slot.count : 0;
    slot.count++;
    return (slot.channels[index] ??= { name: nameOf(slot, index), isText: slot.field.type === 'string' });
  }

  private valueOf(bytes: Uint8Array, at: number, type: ProtoType): number {
    const { low, high } = this;
    if (type === 'float') return scalarAt(this.view.of(bytes), at, 'f32');
    if (type === 'int32') return low;
    if (type === 'uint32') return low >>> 0;
    if (type === 'sint32') return (low >>> 1) ^ -(low & 1);
    if (type === 'bool') return (low | high) === 0 ? 0 : 1;
    if (type === 'int64') return high * 2 ** 32 + (low >>> 0);
    if (type === 'uint64') return (high >>> 0) * 2 ** 32 + (low >>> 0);
    if (type === 'sint64')
      return ((high >>> 1) ^ -(low & 1)) * 2 ** 32 + ((((low >>> 1) | (high << 31)) ^ -(low & 1)) >>> 0);
    if (type === 'double') return scalarAt(this.view.of(bytes), at, 'f64');
    if (type === 'fixed32' || type === 'sfixed32')
      return scalarAt(this.view.of(bytes), at, type === 'fixed32' ? 'u32' : 'i32');
    return scalarAt(this.view.of(bytes), at, type === 'fixed64' ? 'u64' : 'i64');
  }

  private varint(bytes: Uint8Array, start: number, limit: number): number {
    let low = 0;
    let high = 0;
    for (let at = start, shift = 0; at < limit && at < start + LONGEST_VARINT; shift += 7) {
      const byte = bytes[at++]!;
      const bits = byte & 0x7f;
      if (shift < 32) low |= bits << shift;
      if (shift >= 28) high |= shift === 28 ? bits >> 4 : bits << (shift - 32);
      if (byte >= 0x80) continue;
      this.low = low;
      this.high = high;
      return at;
    }
    return MALFORMED;
  }
}
