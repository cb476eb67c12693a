import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { LIMITS } from '../limits';
import { bytesOf, textOf } from '../text';
import { Library } from './library';
import { memoryStorage } from './testing/memoryStorage';

const INFO = { name: 'a', notes: '', source: 'a', kind: 'stream', originMs: 0, startS: 0, periods: [], markers: [] };
const SEEDED = { seed: 11, numRuns: 150 };

afterEach(() => vi.useRealTimers());

/** One block for each text. */
async function recorded(texts) {
  const storage = memoryStorage();
  const library = new Library(storage, () => 'id');
  const recorder = library.record(INFO, 'instance', true);
  const receive = async (bytes, atS = 1) => {
    recorder.append({
      kind: 'received',
      bytes: typeof bytes === 'string' ? bytesOf(bytes) : bytes,
      fromS: atS,
      toS: atS,
    });
    recorder.tick();
    await recorder.written();
  };
  for (const [i, text] of texts.entries()) await receive(text, i);
  const afterCrash = () => {
    storage.held.clear();
    return new Library(storage, () => 'other');
  };
  return { storage, library, recorder, receive, afterCrash, file: [...storage.files.values()][0] };
}

async function textsIn(library) {
  const texts = [];
  for await (const { records } of library.batches('id')) for (const { bytes } of records) texts.push(textOf(bytes));
  return texts;
}

const TEXTS = Array.from({ length: 20 }, (_, i) => `line ${String(i).padStart(2, '0')}\n`);
const BLOCK_BYTES = 32 + 21 + 8;

test('a segment is laid out as docs/capture-format.md says', async () => {
  const { file } = await recorded(['first', 'hello']);
  const bytes = Buffer.from(file.bytes.subarray(0, file.size));
  const json = bytes.subarray(20, 20 + bytes.readUInt32LE(12));
  expect([bytes.toString('latin1', 0, 8), bytes.readUInt32LE(8), bytes.readUInt32LE(16)]).toEqual([
    'SONDESEG',
    1,
    crc32(json),
  ]);
  expect(JSON.parse(json)).toEqual(INFO);
  const block = bytes.subarray(20 + json.length + 58);
  expect(block.toString('latin1', 0, 4)).toBe('\xF5BLK');
  expect(block.readUInt32LE(4)).toBe(crc32(block.subarray(8)));
  expect([block.readUInt32LE(8), block.readUInt32LE(12), block.readDoubleLE(16), block.readDoubleLE(24)]).toEqual([
    58, 5, 1, 5,
  ]);
  expect([block[32], block.readUInt32LE(33), block.readDoubleLE(37), block.readDoubleLE(45)]).toEqual([1, 5, 1, 1]);
  expect(block.toString('latin1', 53)).toBe('hello');
});

test('a capture torn at any byte is recovered up to its last whole block', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(TEXTS.length * BLOCK_BYTES + 50), async (lost) => {
      const { file, afterCrash } = await recorded(TEXTS);
      file.size -= lost;
      const library = afterCrash();
      const kept = TEXTS.slice(0, Math.max(0, TEXTS.length - Math.ceil(lost / BLOCK_BYTES)));
      expect(await library.list()).toMatchObject([
        { bytes: kept.length * 8, endS: Math.max(0, kept.length - 1), state: 'stored' },
      ]);
      expect(textOf(await library.read('id', 0, 1e9))).toBe(kept.join(''));
    }),
    SEEDED,
  );
});

test('a damaged byte costs only its block, and reading across it is refused', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.nat((TEXTS.length - 1) * BLOCK_BYTES - 1),
      fc.integer({ min: 1, max: 255 }),
      async (at, flip) => {
        const { file, afterCrash } = await recorded(TEXTS);
        file.bytes[file.size - TEXTS.length * BLOCK_BYTES + at] ^= flip;
        const library = afterCrash();
        expect(await textsIn(library)).toEqual(TEXTS.toSpliced(Math.floor(at / BLOCK_BYTES), 1));
        await expect(library.read('id', 0, 1e9)).rejects.toThrow(
          /Byte \d+ of that capture was not stored, or is damaged/,
        );
      },
    ),
    SEEDED,
  );
});

test('any part reads back exactly, across segments and while it is still being written', async () => {
  const { library, recorder, receive } = await recorded([]);
  const all = Uint8Array.from({ length: 300_000 }, (_, i) => (i * i) >> 3);
  for (let at = 0; at < all.length; at += 1000) {
    await receive(all.subarray(at, at + 1000));
    if (at % 70_000 === 0) await recorder.seal();
  }
  expect(recorder.segments).toHaveLength(6);
  await fc.assert(
    fc.asyncProperty(fc.nat(all.length + 10), fc.nat(100_000), async (offset, length) => {
      expect(Buffer.compare(await library.read('id', offset, length), all.subarray(offset, offset + length))).toBe(0);
    }),
    SEEDED,
  );
});

test('a full disk is reported, what comes meanwhile waits, and all is written once there is room', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const { storage, recorder, receive, library, afterCrash } = await recorded(TEXTS.slice(0, 5));
  storage.room = BLOCK_BYTES + 10;
  for (const text of TEXTS.slice(5, 15)) await receive(text);
  expect(recorder.failure).toBe('The disk is full.');
  expect(await textsIn(library)).toEqual(TEXTS.slice(0, 15));
  storage.room = Infinity;
  vi.advanceTimersByTime(5000);
  for (const text of TEXTS.slice(15)) await receive(text);
  expect(recorder.failure).toBeUndefined();
  expect(await textsIn(afterCrash())).toEqual(TEXTS);
});

test('what waits for a full disk is bounded, and what is lost is counted', async () => {
  const { storage, recorder, receive } = await recorded(['a']);
  storage.room = 0;
  for (let i = 0; i < 70; i++) await receive(new Uint8Array(1e6));
  const waiting = recorder.queue.reduce((sum, { received }) => sum + received, 0);
  expect(waiting).toBeLessThanOrEqual(LIMITS.unwrittenBytes);
  expect(waiting + recorder.lostBytes).toBe(70e6);
});

test('another tab sees a capture that is being written, and can neither recover nor delete it', async () => {
  const { storage } = await recorded(TEXTS);
  const other = new Library(storage, () => 'other');
  expect(await other.list()).toMatchObject([{ state: 'elsewhere', isOpen: true }]);
  await expect(other.remove('id')).rejects.toThrow('Another tab');
});

test('a segment from a newer Sonde says so, and does not hide the other captures', async () => {
  const { storage, file, afterCrash } = await recorded(TEXTS);
  const second = new Library(storage, () => 'second').record(INFO, 'second', true);
  second.append({ kind: 'received', bytes: bytesOf('kept'), fromS: 0, toS: 0 });
  await second.seal();
  file.bytes[8] = 2;
  const library = afterCrash();
  expect(new Set((await library.list()).map(({ id }) => id))).toEqual(new Set(['id', 'second']));
  expect(textOf(await library.read('second', 0, 9))).toBe('kept');
  await expect(textsIn(library)).rejects.toThrow('newer Sonde');
});
