import type { Batch } from '../../core/capture/reader';

const READ_BYTES = 2 ** 20;
/** The slowest text takes some 10 ms to decode this much. */
const RECORD_BYTES = 2 ** 16;
const CHANGED = 'It was changed, moved or locked while it was being read. Open it again.';

/** A file's bytes from `start` on, as a capture's records. Each batch is good until the next is asked for. */
export async function* batchesOfFile(file: Blob, start = 0): AsyncGenerator<Batch> {
  const reader = file.slice(start).stream().getReader({ mode: 'byob' });
  try {
    // Counted, because Chromium now and then never answers the read that would report the end.
    for (let offset = start, buffer = new ArrayBuffer(READ_BYTES); offset < file.size;) {
      const { value: bytes, done } = await reader.read(new Uint8Array(buffer)).catch((cause: unknown) => {
        throw new Error(CHANGED, { cause });
      });
      if (done) throw new Error(CHANGED);
      const records = Array.from({ length: Math.ceil(bytes.length / RECORD_BYTES) }, (_, i) => ({
        kind: 'received' as const,
        bytes: bytes.subarray(i * RECORD_BYTES, (i + 1) * RECORD_BYTES),
        fromS: 0,
        toS: 0,
      }));
      yield { offset, records };
      offset += bytes.length;
      ({ buffer } = bytes);
    }
  } finally {
    void reader.cancel().catch(() => undefined);
  }
}
