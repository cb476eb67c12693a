// The bytes of segments and bundles. docs/capture-format.md is the specification.
import { crc32 } from '@foxglove/crc';
import { viewOf } from '../bytes';
import { bytesOf, textOf } from '../text';

export const FORMAT_VERSION = 1;
export const SEGMENT_MAGIC = 'SONDESEG';
export const BUNDLE_MAGIC = 'SONDEBUN';
export const PREFACE_BYTES = 20;

export const BLOCK_MAGIC = 0x4b_4c_42_f5;
export const BLOCK_HEAD_BYTES = 32;
const CHECKED_FROM = 8;
const RECORD_HEAD_BYTES = 21;
const RECORD_KINDS = ['received', 'sent', 'event'] as const;
/** A read is at most the port's 16 MiB buffer, so a longer block is a damaged length. */
const LONGEST_BLOCK = 2 ** 25;

export interface CaptureEvent {
  /** A gap lasts until the next `connect`. `withheld` stands for what was typed at a password prompt. */
  kind: 'connect' | 'gap' | 'error' | 'setting' | 'marker' | 'withheld';
  text: string;
  /** The settings that a connection was opened with. */
  link?: object;
}

/** Bytes are spread evenly from `fromS` to `toS`. For all but received bytes, the two are the same. */
export type CaptureRecord = { fromS: number; toS: number } & (
  { kind: 'received' | 'sent'; bytes: Uint8Array } | { kind: 'event'; event: CaptureEvent }
);

export interface BlockHead {
  /** With this head. */
  length: number;
  sequence: number;
  /** How many bytes were received before this block, and in it. */
  offset: number;
  received: number;
}

export interface Block extends BlockHead {
  bytes: Uint8Array;
}

export function encodeHeader(magic: string, content: object): Uint8Array<ArrayBuffer> {
  const json = bytesOf(JSON.stringify(content));
  const bytes = new Uint8Array(PREFACE_BYTES + json.length);
  bytes.set(bytesOf(magic));
  for (const [i, field] of [FORMAT_VERSION, json.length, crc32(json)].entries())
    viewOf(bytes).setUint32(8 + 4 * i, field, true);
  bytes.set(json, PREFACE_BYTES);
  return bytes;
}

export const hasMagic = (bytes: Uint8Array, magic: string): boolean => textOf(bytes.subarray(0, 8)) === magic;

/** The length of the whole header that begins with this preface. */
export function headerLength(preface: Uint8Array): number {
  if (viewOf(preface).getUint32(8, true) > FORMAT_VERSION)
    throw new Error('It was saved by a newer Sonde. Update Sonde to open it.');
  return PREFACE_BYTES + viewOf(preface).getUint32(12, true);
}

/** Nothing, if the header is damaged. */
export function decodeHeader(header: Uint8Array): unknown {
  const json = header.subarray(PREFACE_BYTES);
  return crc32(json) === viewOf(header).getUint32(16, true) ? JSON.parse(textOf(json)) : undefined;
}

/** Nothing, if these bytes cannot begin a block. */
export function blockHeadOf(bytes: Uint8Array): BlockHead | undefined {
  if (bytes.length < BLOCK_HEAD_BYTES) return undefined;
  const view = viewOf(bytes);
  const length = view.getUint32(8, true);
  if (view.getUint32(0, true) !== BLOCK_MAGIC || length < BLOCK_HEAD_BYTES || length > LONGEST_BLOCK) return undefined;
  return {
    length,
    received: view.getUint32(12, true),
    sequence: view.getFloat64(16, true),
    offset: view.getFloat64(24, true),
  };
}

export const isIntact = (block: Uint8Array): boolean =>
  crc32(block.subarray(CHECKED_FROM)) === viewOf(block).getUint32(4, true);

/** Their bytes are views of the block's. */
export function* recordsOf({ bytes: block }: Block): Generator<CaptureRecord> {
  const view = viewOf(block);
  for (let at = BLOCK_HEAD_BYTES; at < block.length;) {
    if (at + RECORD_HEAD_BYTES > block.length) throw new Error('A record is cut short. Get the file again.');
    const kind = RECORD_KINDS[block[at]! - 1];
    const fromS = view.getFloat64(at + 5, true);
    const toS = view.getFloat64(at + 13, true);
    const start = at + RECORD_HEAD_BYTES;
    const bytes = block.subarray(start, (at = start + view.getUint32(at + 1, true)));
    if (kind === 'event') yield { kind, fromS, toS, event: JSON.parse(textOf(bytes)) as CaptureEvent };
    else if (kind) yield { kind, fromS, toS, bytes };
  }
}

/** Gathers records into one block after another. */
export class BlockBuilder {
  length = BLOCK_HEAD_BYTES;
  /** The number that the next block will have. */
  sequence = 0;
  /** All bytes received so far. */
  received = 0;
  private offset = 0;
  private buffer = new Uint8Array(4096);
  private view = viewOf(this.buffer);

  get isEmpty(): boolean {
    return this.length === BLOCK_HEAD_BYTES;
  }

  add(record: CaptureRecord): void {
    const bytes = record.kind === 'event' ? bytesOf(JSON.stringify(record.event)) : record.bytes;
    const at = this.length;
    this.length += RECORD_HEAD_BYTES + bytes.length;
    if (this.length > this.buffer.length) {
      const larger = new Uint8Array(2 * this.length);
      larger.set(this.buffer);
      this.view = viewOf((this.buffer = larger));
    }
    this.buffer[at] = RECORD_KINDS.indexOf(record.kind) + 1;
    this.view.setUint32(at + 1, bytes.length, true);
    this.view.setFloat64(at + 5, record.fromS, true);
    this.view.setFloat64(at + 13, record.toS, true);
    this.buffer.set(bytes, at + RECORD_HEAD_BYTES);
    if (record.kind === 'received') this.received += bytes.length;
  }

  /** Leaves out bytes that are missing. Only between blocks. */
  skipTo(offset: number): void {
    this.offset = this.received = Math.max(offset, this.received);
  }

  /** Its bytes are good until the next `add`. */
  cut(): Block {
    const { view, length, offset } = this;
    const bytes = this.buffer.subarray(0, length);
    const block = { bytes, length, offset, received: this.received - offset, sequence: this.sequence++ };
    view.setUint32(0, BLOCK_MAGIC, true);
    view.setUint32(8, length, true);
    view.setUint32(12, block.received, true);
    view.setFloat64(16, block.sequence, true);
    view.setFloat64(24, offset, true);
    view.setUint32(4, crc32(bytes.subarray(CHECKED_FROM)), true);
    this.length = BLOCK_HEAD_BYTES;
    this.offset = this.received;
    return block;
  }
}
