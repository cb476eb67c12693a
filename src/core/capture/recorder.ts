import { LIMITS } from '../limits';
import { isDiskFull } from '../storageFailure';
import { messageOf } from '../text';
import type { CaptureEntry, CaptureTotals } from './entry';
import { infoOf } from './entry';
import type { Block, CaptureRecord } from './format';
import { BlockBuilder, encodeHeader, SEGMENT_MAGIC } from './format';
import type { CaptureStorage, DiskFile, SegmentName } from './storage';

const BLOCK_BYTES = 256 * 1024;
/** Chromium claims quota for a growing file in powers of two. */
const SEGMENT_BYTES = 30 * 2 ** 20;
/** Bounds the search for a byte, and the scan after a crash. */
const SEGMENT_BLOCKS = 16_384;
const RETRY_MS = 3000;
const SYNC_MS = 5000;
/** Forcing more than this to the disk would stall the engine, and the system soon writes that much by itself. */
const MOST_SYNCED_BYTES = 2 ** 20;

interface OpenSegment {
  name: SegmentName;
  file: DiskFile;
  size: number;
}

/** Appends to one capture. Blocks that the disk cannot take, or is not meant to, wait in a bounded queue. */
export class Recorder {
  readonly segments: SegmentName[] = [];
  readonly queue: Block[] = [];
  open: OpenSegment | undefined;
  /** Why the last write failed, until one succeeds. */
  failure: string | undefined;
  /** Received bytes that left the queue unwritten. */
  lostBytes = 0;
  isListed = false;
  private readonly builder = new BlockBuilder();
  private queuedBytes = 0;
  private storedBytes = 0;
  private endS: number;
  private release: (() => void) | undefined;
  private opening: Promise<void> | undefined;
  private failedMs = 0;
  private synced = { atMs: 0, storedBytes: 0 };

  constructor(
    private readonly storage: CaptureStorage,
    readonly entry: CaptureEntry,
    public isKept: boolean,
  ) {
    this.endS = entry.startS;
  }

  get totals(): CaptureTotals {
    return { bytes: this.builder.received, storedBytes: this.storedBytes, endS: this.endS };
  }

  append(record: CaptureRecord): void {
    this.builder.add(record);
    this.endS = Math.max(this.endS, record.toS);
    if (this.builder.length >= BLOCK_BYTES) this.flush();
  }

  skipTo(offset: number): void {
    if (offset <= this.builder.received) return;
    this.flush();
    this.builder.skipTo(offset);
  }

  /** Hands all that was appended to the system, where it outlives the browser. Returns how many blocks there are. */
  flush(): number {
    this.drain();
    if (this.builder.isEmpty) return this.builder.sequence;
    const block = this.builder.cut();
    if (this.queue.length > 0 || !this.write(block)) {
      this.queue.push({ ...block, bytes: block.bytes.slice() });
      this.queuedBytes += block.length;
      this.drain();
    }
    return this.builder.sequence;
  }

  /** To be called a few times a second. */
  tick(): void {
    this.flush();
    const { open, synced, storedBytes } = this;
    if (!open || storedBytes === synced.storedBytes || performance.now() - synced.atMs < SYNC_MS) return;
    this.synced = { atMs: performance.now(), storedBytes };
    // Against a power cut.
    if (storedBytes - synced.storedBytes < MOST_SYNCED_BYTES) this.attempt(() => open.file.flush());
  }

  /** Resolves once nothing waits, or writing has failed. */
  async written(): Promise<void> {
    while (this.opening) await this.opening;
  }

  /** Closes the open segment, so that other tabs can read it. Appending again opens another. */
  async seal(): Promise<void> {
    this.flush();
    await this.written();
    this.closeSegment();
    // If this fails, the totals are found again as after a crash.
    if (this.isListed) await this.storage.update(this.entry.id, { ...this.totals, isOpen: false }).catch(() => {});
  }

  async close(): Promise<void> {
    await this.seal();
    this.release = void this.release?.();
  }

  private drain(): void {
    const { queue } = this;
    while (queue.length > 0 && this.write(queue[0]!)) this.queuedBytes -= queue.shift()!.length;
    const mayTry = this.isKept && (!this.failure || performance.now() - this.failedMs > RETRY_MS);
    if (queue.length > 0 && mayTry) this.opening ??= this.openSegment(queue[0]!);
    const most = !this.isKept ? LIMITS.demoBytes : this.failure ? LIMITS.unwrittenBytes : Infinity;
    while (this.queuedBytes > most && !this.opening) {
      const { length, received } = queue.shift()!;
      this.queuedBytes -= length;
      this.lostBytes += received;
    }
  }

  private write({ bytes, sequence }: Block): boolean {
    const { open } = this;
    if (!open || !this.attempt(() => this.put(open, bytes))) return false;
    this.failure = undefined;
    if (open.size >= SEGMENT_BYTES || sequence - open.name.sequence >= SEGMENT_BLOCKS) this.closeSegment();
    return true;
  }

  private put(segment: OpenSegment, bytes: Uint8Array): void {
    if (segment.file.write(bytes, { at: segment.size }) !== bytes.length) throw new Error('The disk is full.');
    segment.size += bytes.length;
    this.storedBytes += bytes.length;
  }

  private async openSegment({ sequence, offset }: Block): Promise<void> {
    const { storage, entry } = this;
    const name = { sequence, offset };
    try {
      this.release ??= await storage.hold(entry.id, RETRY_MS);
      // The catalogue hears first, so that a crash leaves no segment that it does not list.
      const progress = { ...this.totals, isOpen: true };
      const listing = this.isListed ? storage.update(entry.id, progress) : storage.add({ ...entry, ...progress });
      this.isListed = true;
      await listing.catch((error: unknown) => {
        this.isListed = this.segments.length > 0;
        throw error;
      });
      const open = (this.open = { name, file: await storage.createSegment(entry.id, name), size: 0 });
      if (this.segments.at(-1)?.sequence !== sequence) this.segments.push(name);
      this.put(open, encodeHeader(SEGMENT_MAGIC, infoOf(entry)));
    } catch (error) {
      this.fail(error);
    }
    this.opening = undefined;
    this.drain();
  }

  private attempt(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }

  private fail(error: unknown): void {
    this.failure = isDiskFull(error) ? 'The disk is full.' : messageOf(error);
    this.failedMs = performance.now();
    this.closeSegment();
    this.storage.noteFull();
  }

  private closeSegment(): void {
    this.open?.file.close();
    this.open = undefined;
  }
}
