import type { CaptureEntry } from '../../core/capture/entry';
import { BLOCK_HEAD_BYTES, blockHeadOf, isIntact, recordsOf } from '../../core/capture/format';
import { Recorder } from '../../core/capture/recorder';
import type { CaptureStorage } from '../../core/capture/storage';
import { grouped } from '../../core/text';
import { batchesOfFile } from './fileBatches';

const WINDOW_BYTES = 4 * 2 ** 20;

/** Copies files and bundles into storage. It runs in a worker of its own, so that decoding has the engine's core. */
export class Importer {
  constructor(private readonly storage: CaptureStorage) {}

  async storeFile(entry: CaptureEntry, file: Blob): Promise<void> {
    await this.store(entry, async (recorder) => {
      for await (const { records } of batchesOfFile(file)) {
        for (const record of records) recorder.append(record);
        await written(recorder);
      }
    });
    await this.storage.update(entry.id, { name: entry.name });
  }

  async storeBundle(entries: CaptureEntry[], file: Blob, start: number): Promise<void> {
    let at = start;
    let window = { at, bytes: new Uint8Array(0) };
    const peek = async (length: number): Promise<Uint8Array> => {
      if (at + length > file.size) throw new Error('It is cut short. Get the whole file again.');
      if (at + length > window.at + window.bytes.length)
        window = { at, bytes: new Uint8Array(await file.slice(at, at + Math.max(length, WINDOW_BYTES)).arrayBuffer()) };
      return window.bytes.subarray(at - window.at, at - window.at + length);
    };
    const damaged = (): Error => new Error(`It is damaged near byte ${grouped(at)}. Get the file again.`);

    for (const entry of entries) {
      await this.store(entry, async (recorder) => {
        for (let sequence = 0; ; sequence++) {
          const head = blockHeadOf(await peek(BLOCK_HEAD_BYTES));
          const bytes = head && (await peek(head.length));
          if (!bytes || !isIntact(bytes) || head.sequence !== sequence) throw damaged();
          at += head.length;
          if (head.length === BLOCK_HEAD_BYTES) return;
          recorder.skipTo(head.offset);
          for (const record of recordsOf({ ...head, bytes })) recorder.append(record);
          await written(recorder);
        }
      });
    }
    if (at !== file.size) throw damaged();
    for (const { id, name } of entries) await this.storage.update(id, { name });
  }

  private async store(entry: CaptureEntry, fill: (recorder: Recorder) => Promise<void>): Promise<void> {
    // Until it has its own name, so that what a crash leaves of it does not pass for the whole.
    await this.storage.add({ ...entry, name: `${entry.name.slice(0, 60)} (incomplete)` });
    const recorder = Object.assign(new Recorder(this.storage, entry, true), { isListed: true });
    try {
      await fill(recorder);
      recorder.flush();
      await written(recorder);
    } finally {
      await recorder.close();
    }
  }
}

async function written(recorder: Recorder): Promise<void> {
  await recorder.written();
  if (recorder.failure)
    throw new Error(`${recorder.failure} Delete captures that you no longer need, or free some space.`);
}
