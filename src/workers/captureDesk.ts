import type { CaptureEntry, CaptureInfo } from '../core/capture/entry';
import type { Library, ListedCapture } from '../core/capture/library';
import { newEntry } from '../core/capture/library';
import type { CaptureApi, ExportRequest, Review } from '../core/engine/captureApi';
import type { SampleStore } from '../core/engine/sampleStore';
import type { SourceData } from '../core/engine/sourceData';
import type { Piece } from '../core/export/table';
import { messageOf } from '../core/text';
import { nowMs } from '../links/link';
import { batchesOfFile } from '../storage/captures/fileBatches';
import type { Importer } from '../storage/captures/importer';

/** Starts an importer for one job. Aborting ends it wherever it is. */
export type WithImporter = (
  work: (importer: Pick<Importer, keyof Importer>) => Promise<void>,
  signal?: AbortSignal,
) => Promise<void>;

/** Pieces are gathered up to this size, or for this long, so that small ones do not each cross to the page. */
const PIECE = { bytes: 2 ** 20, ms: 10 };

/** What the page asks of captures: listing, bringing in and taking out. */
export class CaptureDesk implements CaptureApi<Blob> {
  private readonly copies = new Map<string, { done: Promise<void>; stop: AbortController }>();
  private readonly exports = new Map<number, AsyncGenerator<Piece, Review | undefined>>();
  private exportCount = 0;

  constructor(
    private readonly library: Library,
    private readonly store: SampleStore,
    private readonly withImporter: WithImporter,
    private readonly nowS: () => number,
  ) {}

  async list(): Promise<ListedCapture[]> {
    const idle = new Set(
      this.holders().flatMap(({ recorder, intake }) => (intake.open ? [] : (recorder?.entry.id ?? []))),
    );
    return (await this.library.list()).map((capture) =>
      capture.state === 'recording' && idle.has(capture.id) ? { ...capture, state: 'stored' } : capture,
    );
  }

  read(id: string, offset: number, length: number): Promise<Uint8Array> {
    return this.library.read(id, offset, length);
  }

  async update(id: string, patch: Partial<CaptureInfo>): Promise<void> {
    await this.library.get(id);
    await this.library.update(id, patch);
  }

  async keep(id: string): Promise<void> {
    await this.library.get(id);
    const holder = this.holders().find(({ recorder }) => recorder?.entry.id === id);
    const { recorder, decoding } = holder ?? {};
    if (!recorder || recorder.isKept) return;
    if (recorder.lostBytes > 0) recorder.entry.learned = decoding!.learned;
    recorder.isKept = true;
    await recorder.seal();
  }

  async remove(id: string): Promise<void> {
    const holders = this.holders().filter(({ capture }) => capture?.id === id);
    const connected = holders.find(({ intake }) => intake.open);
    if (connected)
      throw new Error(`${connected.config.name} is still recording it. Disconnect, or start a new capture, first.`);
    for (const holder of holders) holder.clear(this.nowS());
    this.copies.get(id)?.stop.abort();
    await Promise.allSettled([this.copied(id), ...holders.map((holder) => holder.settled())]);
    await this.library.remove(id);
  }

  async addFile(file: Blob, name: string, source: string): Promise<ListedCapture> {
    const { HEAD_BYTES, understandFile } = await import('../core/files/understand');
    const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
    const { decoder, clock, encoding } = understandFile(name, head, file.size);
    const periods = [{ offset: 0, decoder, clock }];
    const info = {
      name,
      notes: '',
      source,
      kind: 'file' as const,
      originMs: 0,
      startS: 0,
      periods,
      markers: [],
      encoding,
    };
    const entry = { ...newEntry(this.library.newId(), info), wholeBytes: file.size };
    this.library.arriving.set(entry.id, { entry, batches: (offset) => batchesOfFile(file, offset) });
    const stop = new AbortController();
    const done = this.copy(entry, file, stop.signal);
    // Whoever waits for the copy hears of a failure.
    done.catch(() => undefined);
    this.copies.set(entry.id, { done, stop });
    return this.library.get(entry.id);
  }

  async copied(id: string): Promise<void> {
    await this.copies.get(id)?.done;
  }

  async addBundle(file: Blob, at: number, captures: (CaptureInfo & { instance?: string })[]): Promise<ListedCapture[]> {
    const entries = captures.map((info) => newEntry(this.library.newId(), info));
    try {
      await this.withImporter((importer) => importer.storeBundle(entries, file, at));
    } catch (error) {
      for (const { id } of entries) await this.library.remove(id);
      throw error;
    }
    return Promise.all(entries.map(({ id }) => this.library.get(id)));
  }

  async startExport(request: ExportRequest): Promise<number> {
    const { exportPieces } = await import('../core/engine/exports');
    this.exports.set(++this.exportCount, gathered(exportPieces(request, this.store, this.library)));
    return this.exportCount;
  }

  nextPiece(job: number): Promise<IteratorResult<Piece, Review | undefined>> {
    return this.exports.get(job)!.next();
  }

  async endExport(job: number): Promise<void> {
    await this.exports.get(job)?.return(undefined);
    this.exports.delete(job);
  }

  /** If the copy fails, the file goes on being read where it is, until the page closes. */
  private async copy(entry: CaptureEntry, file: Blob, signal: AbortSignal): Promise<void> {
    const { library } = this;
    try {
      await this.withImporter((importer) => importer.storeFile(entry, file), signal);
    } catch (cause) {
      await library.dropCopy(entry.id);
      throw new Error(`It is open, but no copy could be kept, so it will be gone after a reload. ${messageOf(cause)}`, {
        cause,
      });
    }
    const { name, notes, periods, markers } = entry;
    await library.update(entry.id, { name, notes, periods, markers });
    library.arriving.delete(entry.id);
  }

  private holders(): SourceData[] {
    return [...this.store.sources.values(), ...this.store.retired];
  }
}

async function* gathered<Result>(pieces: AsyncGenerator<Piece, Result>): AsyncGenerator<Piece, Result> {
  try {
    for (;;) {
      const parts = [];
      let size = 0;
      let next;
      for (const untilMs = nowMs() + PIECE.ms; !(next = await pieces.next()).done;) {
        parts.push(next.value.bytes);
        if ((size += next.value.bytes.length) >= PIECE.bytes || nowMs() > untilMs) break;
      }
      const bytes = parts.length === 1 ? parts[0]! : await new Blob(parts).bytes();
      yield { bytes, done: next.done ? 1 : next.value.done };
      if (next.done) return next.value;
    }
  } finally {
    await pieces.return(undefined as Result);
  }
}
