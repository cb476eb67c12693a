import type { Library } from '../capture/library';
import { Pacer } from '../pacer';
import { PictureScanner } from '../pictures/scanner';
import type { TimeRange } from '../series/trace';
import type { Decoding } from './decoding';
import type { SourceData } from './sourceData';

/** Reads back the bytes of one decoding of a source, by their place on its time axis. */
export class StreamReader {
  readonly decoding: Decoding;
  private readonly scanner = new PictureScanner();
  private scanning: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly source: SourceData,
    private readonly library: Library,
    /** All of the source's axis. */
    private readonly extent: () => TimeRange,
  ) {
    this.decoding = source.decoding;
  }

  /** How many bytes had come by a time. Without one, all have. */
  countAt(atS: number | undefined): number {
    const { source, decoding } = this;
    if (atS === undefined) return decoding.received;
    return decoding.origin.kind === 'file' ? this.countInFile(atS) : decoding.byteTimes.countAt(source.toArrival(atS));
  }

  /** When that many bytes had come. A file does not say. */
  timeOf(count: number): number | undefined {
    const { source, decoding } = this;
    return decoding.origin.kind === 'file' ? undefined : source.toAxis(decoding.byteTimes.timeOf(count));
  }

  /** Bytes that were not stored read as zeros. */
  async read(start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(end - start);
    await this.visit(start, end, (part, offset) => bytes.set(part, offset - start));
    return bytes;
  }

  /** Nothing is searched for pictures until this is first asked. Then each byte is, once. */
  pictures(): Promise<PictureScanner> {
    const { scanner } = this;
    const scan = async (): Promise<PictureScanner> => {
      await this.visit(scanner.end, this.decoding.received, (part, offset) => scanner.push(part, offset));
      return scanner;
    };
    return (this.scanning = this.scanning.then(scan, scan));
  }

  private async visit(start: number, end: number, take: (part: Uint8Array, offset: number) => void): Promise<void> {
    const { raw, received, origin } = this.decoding;
    const { capture } = this.source;
    if (start >= end || !capture) return;
    if (!origin.encoding && raw.end === received && raw.holds(start)) return take(raw.read(start, end), start);
    const pacer = new Pacer();
    for await (const batch of this.library.batches(capture.id, { offset: start })) {
      let { offset } = batch;
      for (const record of batch.records) {
        if (record.kind !== 'received') continue;
        const part = record.bytes.subarray(Math.max(0, start - offset), Math.max(0, end - offset));
        if (part.length > 0) take(part, Math.max(start, offset));
        offset += record.bytes.length;
      }
      if (offset >= end || this.source.decoding !== this.decoding) return;
      if (pacer.isDue) await pacer.breathe();
    }
  }

  /** A file's bytes have no times, so they are placed by the readings among them, or evenly if there are none. */
  private countInFile(atS: number): number {
    const { channels, frames, raw, received } = this.decoding;
    let [before, all] = [0, 0];
    for (const { series } of channels.all()) {
      before += series.range(undefined, atS, this.source.shiftS)[1];
      all += series.count;
    }
    if (all === 0) {
      const { fromS, toS } = this.extent();
      return Math.round(received * Math.min(1, Math.max(0, (atS - fromS) / (toS - fromS))));
    }
    if (before === all) return received;
    // A frame's end leaves out its line ending, and counts the bytes after any change of encoding.
    const end = frames.ends.endOf(Math.round((before / all) * frames.counts.plotted)) + 1;
    return Math.min(received, Math.round((end * received) / raw.end));
  }
}
