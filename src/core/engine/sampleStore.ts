import type { Measurement } from '../analysis/measure';
import { measure } from '../analysis/measure';
import { LIMITS } from '../limits';
import { PAGE_BYTES } from '../series/pages';
import type { Series } from '../series/series';
import { readPoints } from '../series/trace';
import { countOf, grouped, unknownName } from '../text';
import type { ChannelInfo, EngineConfig, SampleQuery, Samples, Trial, ViewFrame, ViewRequest } from './api';
import { Catalog } from './catalog';
import type { Shown } from './liveRange';
import { timingOf } from './probes/segments';
import type { EngineMeans } from './sourceData';
import { SourceData } from './sourceData';
import { tryOut } from './trial';
import { Views } from './views';

const MOST_RETIRED_SOURCES = 8;

/** All sources' data, and every question that can be asked of it. */
export class SampleStore {
  sources = new Map<string, SourceData>();
  /** Removed devices, kept so that undo brings their samples back. */
  retired: SourceData[] = [];
  readonly views = new Views(
    () => [...this.sources.values()],
    (id) => this.find(id),
  );
  private readonly catalog: Catalog;
  private configurations = 0;
  private isComputing = false;

  constructor(
    private readonly means: EngineMeans,
    private readonly mostPages: number = LIMITS.sampleMemoryWithoutDiskBytes / PAGE_BYTES,
  ) {
    const none = { sources: {}, channels: {}, computed: {} };
    const dataOf = (id: string): SourceData | undefined => this.sources.get(id);
    this.catalog = new Catalog(none, (id) => dataOf(id)?.decoding.channels, means, dataOf);
  }

  configure(config: EngineConfig): void {
    const known = [...this.retired, ...this.sources.values()];
    this.sources = new Map(
      Object.entries(config.sources).map(([id, source]) => {
        const data =
          known.find((candidate) => candidate.id === id && candidate.config.instance === source.instance) ??
          new SourceData(id, source, this.means, () => this.sources.values());
        data.reconfigure(source);
        return [id, data];
      }),
    );
    const hostOf = ({ config: { link } }: SourceData): SourceData | undefined =>
      link.kind === 'capture' ? this.sources.get(link.over ?? '') : undefined;
    for (const source of this.sources.values()) {
      const host = hostOf(source);
      source.host = host && !hostOf(host) ? host : undefined;
    }
    const removed = known.filter((data) => this.sources.get(data.id) !== data);
    // A stored capture is simply read again.
    this.retired = removed.filter(({ recorder }) => recorder).slice(-MOST_RETIRED_SOURCES);
    for (const data of removed) if (!this.retired.includes(data)) data.dispose();
    this.catalog.configure(config);
    this.configurations++;
  }

  source(id: string): SourceData {
    const source = this.sources.get(id);
    if (!source) throw unknownName('source', id, [...this.sources.keys()]);
    return source;
  }

  channels(): ChannelInfo[] {
    const infos = this.catalog.list((id) => this.source(id).stored !== undefined);
    return infos.map((info) => {
      const { axis, host } = this.source(info.source);
      const twin = host && `${host.id}${info.id.slice(info.source.length)}`;
      return { ...info, axis, over: twin && this.catalog.get(twin) ? twin : undefined };
    });
  }

  /** Resolves once decoders and computed channels have caught up: those of one source, or of all. */
  async settled(id?: string): Promise<void> {
    for (const source of this.sources.values()) if ((id ?? source.id) === source.id) await source.settled();
    await this.catalog.settled();
  }

  shown(id: string): Shown {
    const shown = this.find(id);
    if (!shown) throw unknownName('channel', id, this.catalog.ids());
    return shown;
  }

  read(query: SampleQuery): Samples {
    const shown = this.shown(query.id);
    const { series, calibration, texts } = shown.channel;
    const [start, end] = indexesOf(shown, query);
    if (end - start > LIMITS.samplesPerRead) {
      throw new Error(
        `That range has ${countOf(end - start, 'sample')}, and one read can return ${grouped(LIMITS.samplesPerRead)}. Narrow it with from and to.`,
      );
    }
    const points = readPoints(series, start, end, calibration, shown.source.shiftS);
    const timing = timingOf(shown.source);
    return { ...points, timing, texts: texts && Array.from(points.values, (index) => texts[index] ?? null) };
  }

  async measure(query: SampleQuery): Promise<Measurement & { unit: string }> {
    const shown = this.shown(query.id);
    const { series, calibration, unit, texts } = shown.channel;
    if (texts) throw new Error(`${query.id} holds text, which cannot be measured.`);
    const { shiftS, decoding } = shown.source;
    const found = await measure(series, ...indexesOf(shown, query), calibration);
    const [from = null, to = null] = [found.from, found.to].map((timeS) => (timeS === null ? null : timeS + shiftS));
    const withoutTime = decoding.clock.basis.kind === 'samples' && { frequency: null, sampleRateHz: null };
    return { ...found, from, to, unit, ...withoutTime };
  }

  view(request: ViewRequest, nowS: number): ViewFrame | undefined {
    const revisions = Array.from(this.sources.values(), ({ revision }) => revision);
    return this.views.frame(request, nowS, [this.configurations, this.catalog.revision, ...revisions].join());
  }

  tryOut(draft: EngineConfig, sourceIds: string[], channelIds: string[], nowS: number): Promise<Trial> {
    return tryOut({ draft, sourceIds, channelIds }, this.sources, this.means, this.views, nowS);
  }

  /** To be called a few times a second. */
  tick(): void {
    this.trim();
    if (this.isComputing) return;
    this.isComputing = true;
    void this.catalog.settled().finally(() => (this.isComputing = false));
  }

  /** Bounds what a demo keeps, and memory when the disk takes no more. The fullest channels lose their oldest samples. */
  private trim(): void {
    const { pages } = this.means;
    const seriesOf = (ids: string[]): Series[] => ids.flatMap((id) => this.catalog.get(id)?.series ?? []);
    for (const { id, recorder } of this.sources.values()) {
      if (recorder?.isKept !== false) continue;
      const own = seriesOf(this.catalog.ids().filter((channel) => channel.startsWith(`${id}.`)));
      while (own.reduce((sum, series) => sum + heldBy(series), 0) > LIMITS.demoSamples && dropFromFullest(own));
    }
    pages.shrink();
    if (pages.inMemory <= this.mostPages) return;
    for (const data of this.retired.splice(0)) data.dispose();
    const all = seriesOf(this.catalog.ids());
    while (pages.inMemory > this.mostPages && dropFromFullest(all)) pages.shrink();
  }

  find(id: string): Shown | undefined {
    const channel = this.catalog.get(id);
    return channel && { channel, source: this.source(channel.source) };
  }
}

const heldBy = (series: Series): number => series.count - series.start;

const dropFromFullest = (all: Series[]): boolean =>
  all.length > 0 &&
  all.reduce((fullest, series) => (heldBy(series) > heldBy(fullest) ? series : fullest)).dropOldest() > 0;

export function indexesOf(
  { channel: { series }, source }: Shown,
  { from, to, last = Infinity, lastS }: Omit<SampleQuery, 'id'>,
): [start: number, end: number] {
  const [start, end] = series.range(from, to, source.shiftS);
  const recent = lastS === undefined || start === end ? start : series.range(series.timeAt(end - 1) - lastS)[0];
  return [Math.max(start, recent, end - last), end];
}
