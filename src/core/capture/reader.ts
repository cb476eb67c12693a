import { Pacer } from '../pacer';
import { partitionPoint } from '../search';
import type { Block, BlockHead, CaptureRecord } from './format';
import {
  BLOCK_HEAD_BYTES,
  BLOCK_MAGIC,
  blockHeadOf,
  hasMagic,
  headerLength,
  isIntact,
  PREFACE_BYTES,
  recordsOf,
  SEGMENT_MAGIC,
} from './format';
import type { Recorder } from './recorder';
import type { CaptureStorage, DiskFile, SegmentName } from './storage';

/** Where to begin: at a block, or at the block that holds a received byte. */
export type ReadFrom = Partial<SegmentName>;

/** Records in order. `offset` counts the bytes received before them, and jumps where some are missing. */
export interface Batch {
  offset: number;
  records: Iterable<CaptureRecord>;
}

export const batchOf = (block: Block): Batch => ({ offset: block.offset, records: recordsOf(block) });

const SCAN_BYTES = 65_536;

/** Walks the blocks of one segment. It steps over damage, and takes a torn tail for the end. */
class SegmentCursor {
  private buffer = new Uint8Array(SCAN_BYTES);
  private at: number | undefined;

  next(file: DiskFile, isWanted: (head: BlockHead) => boolean): Block | undefined {
    this.at ??= this.firstBlockAt(file);
    for (const size = file.getSize(); this.at + BLOCK_HEAD_BYTES <= size;) {
      const head = blockHeadOf(this.read(file, this.at, BLOCK_HEAD_BYTES));
      const isWhole = head && this.at + head.length <= size;
      const bytes = isWhole && isWanted(head) ? this.read(file, this.at, head.length) : undefined;
      if (!isWhole || (bytes && !isIntact(bytes))) {
        this.at = this.nextMagicAt(file, this.at + 1);
        continue;
      }
      this.at += head.length;
      if (bytes) return { ...head, bytes };
    }
    return undefined;
  }

  private firstBlockAt(file: DiskFile): number {
    const preface = this.read(file, 0, PREFACE_BYTES);
    if (preface.length === PREFACE_BYTES && hasMagic(preface, SEGMENT_MAGIC)) headerLength(preface);
    // The header's own length may be what is damaged, and its text cannot hold a block's first byte.
    return this.nextMagicAt(file, PREFACE_BYTES);
  }

  private nextMagicAt(file: DiskFile, from: number): number {
    for (let at = from; ; at += SCAN_BYTES) {
      const bytes = this.read(file, at, SCAN_BYTES);
      const index = bytes.indexOf(BLOCK_MAGIC & 0xff);
      if (index >= 0 || bytes.length < SCAN_BYTES) return at + (index >= 0 ? index : bytes.length);
    }
  }

  private read(file: DiskFile, at: number, length: number): Uint8Array {
    if (length > this.buffer.length) this.buffer = new Uint8Array(2 * length);
    return this.buffer.subarray(0, file.read(this.buffer.subarray(0, length), { at }));
  }
}

/**
 * A capture's intact blocks, in order. Each is good until the next is asked for. With its `recorder`, reading runs on
 * into the open segment and the queue, however blocks move from one to the other meanwhile.
 */
export async function* readBlocks(
  storage: CaptureStorage,
  id: string,
  recorder: Recorder | undefined,
  { sequence = 0, offset = 0 }: ReadFrom = {},
): AsyncGenerator<Block> {
  const segments = recorder?.segments ?? (await storage.segments(id));
  const queue = recorder?.queue ?? [];
  const isWanted = (head: BlockHead): boolean =>
    head.sequence >= sequence && (offset === 0 || head.offset + head.received > offset);
  const startsBefore = (name: SegmentName): boolean =>
    name.sequence <= sequence || (offset > 0 && name.offset <= offset);
  const pacer = new Pacer();
  let index = Math.max(0, segments.findLastIndex(startsBefore));
  let cursor = new SegmentCursor();
  let sealed: DiskFile | undefined;
  try {
    for (;;) {
      if (pacer.isDue) await pacer.breathe();
      const name = segments[index];
      const isOpen = name && recorder?.open?.name.sequence === name.sequence;
      if (name && !isOpen) sealed ??= await storage.openSegment(id, name);
      let block = name && cursor.next(sealed ?? recorder!.open!.file, isWanted);
      if (!block && index + 1 < segments.length) {
        sealed = void sealed?.close();
        cursor = new SegmentCursor();
        index++;
        continue;
      }
      block ??= queue[partitionPoint(queue.length, (i) => !isWanted(queue[i]!))];
      if (!block) return;
      sequence = block.sequence + 1;
      yield block;
    }
  } finally {
    sealed?.close();
  }
}
