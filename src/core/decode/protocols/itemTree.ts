import { hasAt } from '../../bytes';
import { LIMITS } from '../../limits';
import type { FieldSpan } from '../decoder';
import { NEEDS_MORE, NOT_A_FRAME } from '../frames/frameFormat';
import type { MessageField } from '../messageWriter';
import { byteTable, isLetter, span, TAB, textAt } from './ascii';
import { ByteKeyed } from './byteKeyed';
import type { LooseRow } from './looseRow';
import type { Codec } from './packets';

/** Reads the head of one item of a self-describing encoding, and says what it was. */
export interface ItemReader {
  readonly name: string;
  /** The bytes that a map with entries begins with, and those of an array. */
  readonly mapBytes: readonly number[];
  readonly arrayBytes: readonly number[];
  /** Those of a text that is short enough for a key. */
  readonly wordBytes: readonly number[];
  /** `opaque` has nothing to plot. `end` closes a container whose length was not given. */
  kind: 'number' | 'text' | 'map' | 'array' | 'opaque' | 'end';
  /** The number, or the bytes of a text or an opaque item, or a container's entries: Infinity if not given. */
  value: number;
  /** Returns where the head ends, which may be past `end`, or NOT_A_FRAME. */
  head(bytes: Uint8Array, at: number, end: number): number;
}

export const byteRange = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i);

const FIRST_NON_UTF8_BYTE = 0xf5;
const MOST_PATHS = 4 * LIMITS.channelsPerSource;

/** A place in a message, such as `accel.x` or `raw[2]`. */
class Path {
  readonly number: MessageField;
  readonly text: MessageField;
  private byWord: ByteKeyed<Path | undefined> | undefined;
  private readonly byNumber = new Map<number, Path | undefined>();
  private readonly elements: (Path | undefined)[] = [];

  constructor(
    private readonly name: string,
    private readonly budget: { paths: number },
  ) {
    this.number = { name };
    this.text = { name, isText: true };
  }

  word(bytes: Uint8Array, start: number, end: number): Path | undefined {
    return (this.byWord ??= new ByteKeyed((key) => this.member(key))).get(bytes, start, end);
  }

  numbered(key: number): Path | undefined {
    if (!this.byNumber.has(key) && this.budget.paths > 0) this.byNumber.set(key, this.member(String(key)));
    return this.byNumber.get(key);
  }

  element(index: number): Path | undefined {
    return (this.elements[index] ??= this.child(this.name ? `${this.name}[${index}]` : `Column ${index + 1}`));
  }

  private member(key: string): Path | undefined {
    return this.child(this.name ? `${this.name}.${key}` : key);
  }

  private child(name: string): Path | undefined {
    return this.budget.paths-- > 0 ? new Path(name, this.budget) : undefined;
  }
}

/** Flattens a map or an array of MessagePack or CBOR into named values. */
export class ItemTree implements Codec {
  readonly name: string;
  readonly firstBytes: readonly number[];
  private readonly root = new Path('', { paths: MOST_PATHS });
  private readonly startsMessage: Uint8Array;
  private readonly startsMap: Uint8Array;
  private row: LooseRow | undefined;
  private spans: FieldSpan[] | undefined;

  constructor(private readonly reader: ItemReader) {
    this.name = reader.name;
    this.firstBytes = [...reader.mapBytes, ...reader.arrayBytes];
    this.startsMessage = byteTable(this.firstBytes);
    this.startsMap = byteTable(reader.mapBytes);
  }

  lengthAt(bytes: Uint8Array, at: number, end: number): number {
    if (at < end && !this.startsMessage[bytes[at]!]) return NOT_A_FRAME;
    const next = this.walk(bytes, at, end, undefined, 0);
    return next > 0 ? next - at : next;
  }

  /** As `lengthAt`, for a map whose first key begins with a letter. */
  wordMapLengthAt(bytes: Uint8Array, at: number, end: number): number {
    const { reader } = this;
    if (at >= end) return NEEDS_MORE;
    const key = this.startsMap[bytes[at]!] ? reader.head(bytes, at, end) : NOT_A_FRAME;
    const letter = key > 0 && key < end ? reader.head(bytes, key, end) : key;
    if (letter >= end) return NEEDS_MORE;
    return letter > 0 && reader.kind === 'text' && isLetter(bytes[letter]!)
      ? this.lengthAt(bytes, at, end)
      : NOT_A_FRAME;
  }

  /** Arrays of one length, or maps that also begin with the same key. */
  isAlike(bytes: Uint8Array, first: number, second: number): boolean {
    const { reader } = this;
    let end = reader.head(bytes, first, bytes.length);
    if (this.startsMap[bytes[first]!] && reader.value > 0) {
      const keyEnd = reader.head(bytes, end, bytes.length);
      end = keyEnd + (reader.kind === 'text' ? reader.value : 0);
    }
    return hasAt(bytes, second, bytes.subarray(first, end));
  }

  isMessage(bytes: Uint8Array, start: number, end: number): boolean {
    return end > start && this.lengthAt(bytes, start, end) === end - start;
  }

  isSelfEvident(bytes: Uint8Array, start: number, end: number): boolean {
    return this.wordMapLengthAt(bytes, start, end) > 0;
  }

  read(bytes: Uint8Array, start: number, end: number, row: LooseRow, spans?: FieldSpan[]): void {
    this.row = row;
    this.spans = spans;
    this.walk(bytes, start, end, this.root, 0);
  }

  /** Returns where the item ends, NEEDS_MORE or NOT_A_FRAME. With no path it only checks. */
  private walk(bytes: Uint8Array, start: number, end: number, path: Path | undefined, depth: number): number {
    const { reader } = this;
    if (start >= end) return NEEDS_MORE;
    const at = reader.head(bytes, start, end);
    if (at < 0 || at > end) return at < 0 ? at : NEEDS_MORE;
    const { kind, value } = reader;
    if (kind === 'number') {
      if (path) this.row!.add(path.number, value);
      if (path) this.spans?.push(span(start, at, path.number.name, value));
      return at;
    }
    if (kind === 'end' || (value > LIMITS.frameBytes && value < Infinity) || depth > LIMITS.jsonDepth)
      return NOT_A_FRAME;
    if (kind === 'map' || kind === 'array')
      return this.walkEntries(bytes, at, end, path, depth + 1, kind === 'map', value);
    // Checking what has come of a text ends most false starts in noise early.
    const checkedEnd = !path && kind === 'text' ? Math.min(at + value, end) : at;
    for (let next = at; next < checkedEnd; next++)
      if (bytes[next]! >= FIRST_NON_UTF8_BYTE || (bytes[next]! < TAB && bytes[next] !== 0)) return NOT_A_FRAME;
    if (at + value > end) return NEEDS_MORE;
    if (path && kind === 'text') {
      const text = textAt(bytes, at, at + value);
      this.row!.addText(path.text, text);
      this.spans?.push(span(start, at + value, path.text.name, text));
    }
    return at + value;
  }

  private walkEntries(
    bytes: Uint8Array,
    start: number,
    end: number,
    path: Path | undefined,
    depth: number,
    isMap: boolean,
    count: number,
  ): number {
    const { reader } = this;
    let at = start;
    for (let index = 0; index < count && at > 0; index++) {
      if (at >= end) return NEEDS_MORE;
      if (count === Infinity && reader.head(bytes, at, end) > 0 && reader.kind === 'end') return at + 1;
      if (!isMap) {
        at = this.walk(bytes, at, end, path?.element(index), depth);
        continue;
      }
      const key = reader.head(bytes, at, end);
      if (key < 0 || key > end) return key < 0 ? key : NEEDS_MORE;
      const { kind, value } = reader;
      const isWord = kind === 'text' && value <= LIMITS.labelLength;
      if (!isWord && !(kind === 'number' && Number.isInteger(value))) return NOT_A_FRAME;
      at = isWord ? key + value : key;
      if (at > end) return NEEDS_MORE;
      for (let next = key; next < at; next++) if (bytes[next]! < 0x20) return NOT_A_FRAME;
      at = this.walk(bytes, at, end, isWord ? path?.word(bytes, key, at) : path?.numbered(value), depth);
    }
    return at;
  }
}

/** An unsigned number of 1 to 8 bytes, as near as a double comes. */
export function bigEndianAt(bytes: Uint8Array, at: number, size: number): number {
  if (size === 8) return bigEndianAt(bytes, at, 4) * 2 ** 32 + bigEndianAt(bytes, at + 4, 4);
  let value = 0;
  for (let i = 0; i < size; i++) value = value * 256 + bytes[at + i]!;
  return value;
}
