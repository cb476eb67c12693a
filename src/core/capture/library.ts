import { LIMITS } from '../limits';
import { grouped } from '../text';
import type { CaptureEntry, CaptureInfo } from './entry';
import type { Block } from './format';
import { recordsOf } from './format';
import type { Batch, ReadFrom } from './reader';
import { batchOf, readBlocks } from './reader';
import { Recorder } from './recorder';
import type { CaptureStorage } from './storage';

export interface ListedCapture extends CaptureEntry {
  /** `unkept` is a demo's, which is only in memory. `elsewhere` is being written by another tab. */
  state: 'recording' | 'unkept' | 'elsewhere' | 'stored';
}

/** A file that can be read where it is, while its copy is still being made. */
export interface Arriving {
  entry: CaptureEntry;
  batches(offset?: number): AsyncIterable<Batch>;
}

/** Letting go of a claim takes a moment, and so does the end of a worker that had one. */
const RELEASE_MS = 2500;

/** A page that has just been reloaded, or another recovery, lets go within this. */
const RECOVERY_MS = 1000;

const readingOf = (id: string): string => `${id}.reading`;

export const newEntry = (id: string, info: CaptureInfo): CaptureEntry => ({
  ...info,
  id,
  createdMs: Date.now(),
  bytes: 0,
  storedBytes: 0,
  endS: info.startS,
  isOpen: false,
});

/** Every capture that this tab can reach: those that it is recording, and those in storage. */
export class Library {
  readonly recorders = new Map<string, Recorder>();
  readonly arriving = new Map<string, Arriving>();
  private readonly unfinished = new Set<Recorder>();

  constructor(
    private readonly storage: CaptureStorage,
    readonly newId: () => string,
  ) {}

  record(info: CaptureInfo, instance: string, isKept: boolean): Recorder {
    const recorder = new Recorder(this.storage, { ...newEntry(this.newId(), info), instance }, isKept);
    this.recorders.set(recorder.entry.id, recorder);
    return recorder;
  }

  /** A recorder whose blocks the disk has not taken stays, so that they are written once there is room. */
  async finish(recorder: Recorder): Promise<void> {
    await recorder.close();
    if (recorder.isKept && recorder.queue.length > 0) this.unfinished.add(recorder);
    else this.recorders.delete(recorder.entry.id);
  }

  /** To be called a few times a second. */
  tick(): void {
    for (const recorder of this.recorders.values()) {
      recorder.tick();
      if (recorder.queue.length === 0 && this.unfinished.delete(recorder)) void this.finish(recorder);
    }
  }

  /** The oldest first. */
  async list(): Promise<ListedCapture[]> {
    const stored = (await this.storage.entries()).filter(({ id }) => !this.own(id));
    const own = [...this.recorders.keys(), ...this.arriving.keys()].map((id) => this.own(id)!);
    const all = [...(await Promise.all(stored.map((entry) => this.recovered(entry)))), ...own];
    return all.toSorted((a, b) => a.createdMs - b.createdMs);
  }

  async get(id: string): Promise<ListedCapture> {
    const entry = this.own(id) ?? (await this.storage.entry(id));
    if (!entry) throw new Error('That capture is not stored in this browser. It may have been deleted.');
    return this.own(id) ?? this.recovered(entry);
  }

  async update(id: string, patch: Partial<CaptureInfo>): Promise<void> {
    const recorder = this.recorders.get(id);
    Object.assign(recorder?.entry ?? this.arriving.get(id)?.entry ?? {}, patch);
    if (recorder?.isListed !== false) await this.storage.update(id, patch);
  }

  async remove(id: string): Promise<void> {
    await this.recorders.get(id)?.close();
    this.recorders.delete(id);
    this.arriving.delete(id);
    const claims = await Promise.all([id, readingOf(id)].map((name) => this.storage.hold(name, RELEASE_MS)));
    try {
      if (claims.includes(undefined)) throw new Error('Another tab is using that capture. Close that tab first.');
      await this.storage.remove(id);
    } finally {
      for (const release of claims) release?.();
    }
  }

  /** Removes what a failed copy has left. The file goes on being read where it is, so its readers' claims do not count. */
  async dropCopy(id: string): Promise<void> {
    const release = await this.storage.hold(id, RELEASE_MS);
    // What cannot be removed now is listed as incomplete.
    await this.storage.remove(id).catch(() => {});
    release?.();
  }

  /** Keeps other tabs from deleting a capture that is on show. */
  use(id: string): Promise<(() => void) | undefined> {
    return this.storage.hold(readingOf(id), RELEASE_MS, 'shared');
  }

  /** What there is at the time of the call, so that reading a flood comes to an end. */
  async *blocks(id: string, from?: ReadFrom): AsyncGenerator<Block> {
    const recorder = this.recorders.get(id);
    const end = recorder?.flush() ?? Infinity;
    for await (const block of readBlocks(this.storage, id, recorder, from)) {
      if (block.sequence >= end) return;
      yield block;
    }
  }

  async *batches(id: string, from?: ReadFrom): AsyncGenerator<Batch> {
    const arriving = this.arriving.get(id);
    if (arriving) yield* arriving.batches(from?.offset);
    else for await (const block of this.blocks(id, from)) yield batchOf(block);
  }

  /** The received bytes [offset, offset + length), or as many as there are. */
  async read(id: string, offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    const { bytes: total } = await this.get(id);
    const result = new Uint8Array(Math.max(0, Math.min(length, total - offset)));
    if (result.length > LIMITS.captureReadBytes)
      throw new Error(`One read can return ${LIMITS.captureReadBytes / 2 ** 20} MiB. Read it in parts.`);
    let filled = 0;
    for await (const batch of this.batches(id, { offset })) {
      if (filled === result.length || batch.offset > offset + filled) break;
      let at = batch.offset;
      for (const record of batch.records) {
        if (record.kind !== 'received') continue;
        const part = record.bytes.subarray(Math.max(0, offset - at), Math.max(0, offset + result.length - at));
        result.set(part, filled);
        filled += part.length;
        at += record.bytes.length;
      }
    }
    if (filled < result.length)
      throw new Error(`Byte ${grouped(offset + filled)} of that capture was not stored, or is damaged.`);
    return result;
  }

  private own(id: string): ListedCapture | undefined {
    const recorder = this.recorders.get(id);
    if (recorder) return { ...recorder.entry, ...recorder.totals, state: recorder.isKept ? 'recording' : 'unkept' };
    const entry = this.arriving.get(id)?.entry;
    return entry && { ...entry, bytes: entry.wholeBytes!, state: 'recording' };
  }

  /** A capture that is open, but that no tab holds, was cut off. It ends at its last intact block. */
  private async recovered(listed: CaptureEntry): Promise<ListedCapture> {
    const release = listed.isOpen ? await this.storage.hold(listed.id, RECOVERY_MS) : undefined;
    if (!release) return { ...listed, state: listed.isOpen ? 'elsewhere' : 'stored' };
    const entry = (await this.storage.entry(listed.id)) ?? listed;
    try {
      if (!entry.isOpen) return { ...entry, state: 'stored' };
      const last = (await this.storage.segments(entry.id)).at(-1);
      const found = { bytes: last?.offset ?? 0, storedBytes: entry.storedBytes, endS: entry.endS, isOpen: false };
      for await (const block of this.blocks(entry.id, { sequence: last?.sequence ?? 0 })) {
        found.bytes = block.offset + block.received;
        found.storedBytes += block.length;
        for (const { toS } of recordsOf(block)) found.endS = Math.max(found.endS, toS);
      }
      // On a full disk it is simply recovered again next time.
      await this.storage.update(entry.id, found).catch(() => {});
      return { ...entry, ...found, state: 'stored' };
    } catch {
      // Opening it says what is wrong.
      return { ...entry, state: 'stored' };
    } finally {
      release();
    }
  }
}
