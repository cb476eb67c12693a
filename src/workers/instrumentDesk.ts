import { transfer } from 'comlink';
import type { Library } from '../core/capture/library';
import type { Decoding } from '../core/engine/decoding';
import type { InstrumentApi, LogAnswer, LogQuery, Moment, PictureAnswer } from '../core/engine/instrumentApi';
import { linesOf } from '../core/engine/logLines';
import type { SampleStore } from '../core/engine/sampleStore';
import { StreamReader } from '../core/engine/streamReader';
import type { ScriptHost } from '../core/scripts/host';
import type { PaintReply, PaintRequest } from '../core/scripts/messages';
import type { Painter } from '../core/scripts/painter';
import { partitionPoint } from '../core/search';
import { extentIn } from '../core/series/seek';
import type { Extent } from '../core/series/series';
import type { TimeRange } from '../core/series/trace';

/** A picture is stale once it is this old, and this many times older than the one before it came to be. */
const STALE = { afterS: 2, intervals: 5 };

/** What instruments ask of the engine: extremes, pictures and lines at a time, and their painters' work. */
export class InstrumentDesk implements InstrumentApi<ImageBitmap> {
  private readonly readers = new WeakMap<Decoding, { reader: StreamReader; stream: number }>();
  private readonly painters = new Map<string, Promise<Painter>>();
  private streamCount = 0;

  constructor(
    private readonly library: Library,
    private readonly store: SampleStore,
    private readonly scripts: ScriptHost,
    private readonly nowS: () => number,
  ) {}

  async extents(channels: string[], ranges: Record<string, TimeRange>): Promise<Extent[]> {
    return channels.map((id) => {
      const shown = this.store.find(id);
      const range = shown && ranges[shown.source.axis];
      if (!range || shown.channel.texts) return { min: Infinity, max: -Infinity };
      const { series, calibration } = shown.channel;
      return extentIn(series, ...series.range(range.fromS, range.toS, shown.source.shiftS), calibration);
    });
  }

  async picture({ source, atS, seen }: Moment & { seen?: string | undefined }): Promise<PictureAnswer> {
    const { reader, stream } = this.readerOf(source);
    const { pictures, damaged } = await reader.pictures();
    const limit = reader.countAt(atS);
    const number = partitionPoint(pictures.length, (i) => pictures[i]!.end <= limit);
    const [span, before] = [pictures[number - 1], pictures[number - 2]];
    const totals = { count: pictures.length, damaged };
    if (!span) return { ...totals, picture: undefined };

    const key = `${stream} ${span.start}`;
    const data = this.store.source(source);
    const timeS = reader.timeOf(span.end);
    const intervalS = timeS === undefined ? 0 : timeS - reader.timeOf(before?.end ?? span.start)!;
    const ageS = timeS === undefined ? 0 : (atS ?? data.toAxis(this.nowS())) - timeS;
    const isStale =
      ageS > Math.max(STALE.afterS, STALE.intervals * intervalS) || (atS === undefined && !data.intake.open);
    const bytes = key === seen ? undefined : await reader.read(span.start, span.end);
    return transfer({ ...totals, picture: { key, bytes, number, timeS, isStale } }, bytes ? [bytes.buffer] : []);
  }

  async lines(query: LogQuery): Promise<LogAnswer> {
    const { reader, stream } = this.readerOf(query.source);
    return linesOf(reader, stream, query);
  }

  async paint(key: string, code: string, request: PaintRequest): Promise<PaintReply<ImageBitmap>> {
    const start = async (): Promise<Painter> =>
      new (await import('../core/scripts/painter')).Painter(this.scripts, code);
    if (!this.painters.has(key)) this.painters.set(key, start());
    const reply = await (await this.painters.get(key)!).paint(request);
    if (!('picture' in reply)) return reply;
    const { picture } = reply;
    return picture instanceof ImageBitmap
      ? transfer({ picture }, [picture])
      : { problem: 'It gave no picture.', line: undefined, isStopped: true };
  }

  async endPainter(key: string): Promise<void> {
    const painter = this.painters.get(key);
    this.painters.delete(key);
    (await painter)?.close();
  }

  private readerOf(id: string): { reader: StreamReader; stream: number } {
    const source = this.store.source(id);
    const known = this.readers.get(source.decoding) ?? {
      reader: new StreamReader(source, this.library, () => this.store.views.extent(source.axis, this.nowS())),
      stream: ++this.streamCount,
    };
    this.readers.set(source.decoding, known);
    return known;
  }
}
