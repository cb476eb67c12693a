import { NOT_A_FRAME } from '../frames/frameFormat';
import type { ItemReader } from './itemTree';
import { bigEndianAt, byteRange } from './itemTree';
import { finiteOrGap, LatestView } from '../frames/scalars';

/** How many bytes of the head follow each of the type bytes from c0 to df. */
const HEAD_BYTES = [0, 0, 0, 0, 1, 2, 4, 1, 2, 4, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 0, 0, 0, 0, 0, 1, 2, 4, 2, 4, 2, 4];

export class MessagePack implements ItemReader {
  readonly name = 'MessagePack';
  readonly mapBytes = [...byteRange(0x81, 0x8f), 0xde, 0xdf];
  readonly arrayBytes = [...byteRange(0x91, 0x9f), 0xdc, 0xdd];
  readonly wordBytes = [...byteRange(0xa1, 0xbf), 0xd9];
  kind: ItemReader['kind'] = 'number';
  value = NaN;
  private readonly view = new LatestView();

  head(bytes: Uint8Array, at: number, end: number): number {
    const type = bytes[at]!;
    const from = at + 1;
    if (type < 0x80 || type >= 0xe0) return this.found('number', (type << 24) >> 24, from);
    if (type < 0xa0) return this.found(type < 0x90 ? 'map' : 'array', type & 0x0f, from);
    if (type < 0xc0) return this.found('text', type & 0x1f, from);
    const size = HEAD_BYTES[type - 0xc0]!;
    const to = from + size;
    if (to > end) return this.found('opaque', 0, to);
    if (type === 0xca) return this.found('number', finiteOrGap(this.view.of(bytes).getFloat32(from)), to);
    if (type === 0xcb) return this.found('number', finiteOrGap(this.view.of(bytes).getFloat64(from)), to);
    if (type === 0xd3)
      return this.found('number', this.view.of(bytes).getInt32(from) * 2 ** 32 + bigEndianAt(bytes, from + 4, 4), to);
    if (type <= 0xc3) return type === 0xc1 ? NOT_A_FRAME : this.found('number', type === 0xc0 ? NaN : type & 1, to);
    const number = bigEndianAt(bytes, from, size);
    // An extension has a byte for its type before its data.
    if (type <= 0xc9) return this.found('opaque', type <= 0xc6 ? number : number + 1, to);
    if (type <= 0xcf) return this.found('number', number, to);
    if (type <= 0xd2) return this.found('number', (number << (32 - 8 * size)) >> (32 - 8 * size), to);
    if (type <= 0xd8) return this.found('opaque', 1 + (1 << (type - 0xd4)), to);
    return this.found(type <= 0xdb ? 'text' : type <= 0xdd ? 'array' : 'map', number, to);
  }

  private found(kind: ItemReader['kind'], value: number, end: number): number {
    this.kind = kind;
    this.value = value;
    return end;
  }
}
