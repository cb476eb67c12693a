import { halfFloat } from '../../bytes';
import { NOT_A_FRAME } from '../frames/frameFormat';
import type { ItemReader } from './itemTree';
import { bigEndianAt, byteRange } from './itemTree';
import { finiteOrGap, LatestView } from '../frames/scalars';

const INDEFINITE = 31;
const [NEGATIVE, ARRAY, MAP, TAG, SIMPLE] = [1, 4, 5, 6, 7];
const [FALSE, TRUE] = [20, 21];
const KINDS = ['number', 'number', 'opaque', 'text', 'array', 'map'] as const;
const MOST_TAGS = 4;

/** RFC 8949. Tags are passed over, and a string in chunks is read as an array of them. */
export class Cbor implements ItemReader {
  readonly name = 'CBOR';
  readonly mapBytes = [...byteRange(0xa1, 0xb9), 0xbf];
  readonly arrayBytes = [...byteRange(0x81, 0x99), 0x9f];
  readonly wordBytes = byteRange(0x61, 0x78);
  kind: ItemReader['kind'] = 'number';
  value = NaN;
  private readonly view = new LatestView();

  head(bytes: Uint8Array, start: number, end: number): number {
    for (let at = start, tags = 0; tags <= MOST_TAGS; tags++) {
      const major = bytes[at]! >> 5;
      const info = bytes[at++]! & 0x1f;
      if (info > 27) {
        if (info !== INDEFINITE || major <= NEGATIVE || major === TAG || (major === SIMPLE && tags > 0)) break;
        this.kind = major === SIMPLE ? 'end' : KINDS[major === MAP ? MAP : ARRAY]!;
        this.value = Infinity;
        return at;
      }
      const size = info < 24 ? 0 : 1 << (info - 24);
      if (at + size + (major === TAG ? 1 : 0) > end) {
        this.kind = 'opaque';
        return end + 1;
      }
      if (major !== TAG) {
        const number = size === 0 ? info : major === SIMPLE ? 0 : bigEndianAt(bytes, at, size);
        this.kind = KINDS[major] ?? 'number';
        this.value =
          major === SIMPLE ? this.simpleAt(bytes, at, size, info) : major === NEGATIVE ? -1 - number : number;
        return at + size;
      }
      at += size;
    }
    return NOT_A_FRAME;
  }

  private simpleAt(bytes: Uint8Array, at: number, size: number, info: number): number {
    if (size === 4) return finiteOrGap(this.view.of(bytes).getFloat32(at));
    if (size === 8) return finiteOrGap(this.view.of(bytes).getFloat64(at));
    if (size === 2) return halfFloat(bigEndianAt(bytes, at, 2));
    return info === FALSE || info === TRUE ? info - FALSE : NaN;
  }
}
