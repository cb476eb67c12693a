import type { Measurement } from '../analysis/measure';
import { measure } from '../analysis/measure';
import { LIMITS } from '../limits';
import { Reducer } from '../series/reducer';
import type { Series } from '../series/series';
import type { Points, TimeRange, Trace } from '../series/trace';
import { calibrate, readPoints } from '../series/trace';
import { countOf, unknownName, grouped } from '../text';
import type { ChannelInfo, EngineConfig, Reading, SampleQuery, Trial, ViewFrame, ViewRequest } from './api';
import type { Channel } from './catalog';
import { Catalog } from './catalog';
import type { Shown } from './liveRange';
import { liveRange, recentIntervalS } from './liveRange';
import { decodesAlike, SourceData } from './sourceData';

const MOST_RETIRED_SOURCES = 8;
const TRIAL_PIXELS = 320;
const TRIAL_TRACES = 8;
const REDUCERS_PER_CHANNEL = 4;
const STALE_AFTER_S = 2;

/** All sources' data, and every question that can be asked of it. */
export class SampleStore {
  private sources = new Map<string, SourceData>();
  /** Removed sources, kept so that undo brings their samples back. */
  private retired: SourceData[] = [];
  private readonly catalog = new Catalog(
    { sources: {}, channels: {}, computed: {} },
    (id) => this.sources.get(id)?.decoding.channels,
  );
  private readonly reducers = new WeakMap<Series, Reducer[]>();
  private configurations = 0;

  constructor(private readonly sampleBudget: number = LIMITS.samplesInMemory) {}

  configure(config: EngineConfig): void {
    const known = [...this.retired, ...this.sources.values()];
    this.sources = new Map(
      Object.entries(config.sources).map(([id, source]) => {
        const data = known.find((candidate) => candidate.config.instance === source.instance) ?? new SourceData(source);
        data.reconfigure(source);
        return [id, data];
      }),
    );
    const live = new Set(this.sources.values());
    this.retired = known.filter((data) => !live.has(data)).slice(-MOST_RETIRED_SOURCES);
    this.catalog.configure(config);
    this.configurations++;
  }

  source(id: string): SourceData {
    const source = this.sources.get(id);
    if (!source) throw unknownName('source', id, [...this.sources.keys()]);
    return source;
  }

  channels(): ChannelInfo[] {
    return this.catalog.list();
  }

  read(query: SampleQuery): Points {
    const { series, calibration } = this.channel(query.id);
    const [start, end] = indexesOf(series, query);
    if (end - start > LIMITS.samplesPerRead) {
      throw new Error(
        `That range has ${countOf(end - start, 'sample')}, and one read can return ${grouped(LIMITS.samplesPerRead)}. Narrow it with from and to.`,
      );
    }
    return readPoints(series, start, end, calibration);
  }

  measure(query: SampleQuery): Measurement & { unit: string } {
    const { series, calibration, unit } = this.channel(query.id);
    return { ...measure(series, ...indexesOf(series, query), calibration), unit };
  }

  view(request: ViewRequest, nowS: number): ViewFrame | undefined {
    const traced = request.traces.map(({ channel }) => this.shown(channel));
    const read = request.readings.map((id) => this.shown(id));
    const leading = (traced.some(Boolean) ? traced : read).filter((shown) => shown !== undefined);
    const { span } = request;
    const range = 'windowS' in span ? liveRange(leading, span.windowS, nowS) : span;
    const atS = request.cursorS ?? ('windowS' in span ? undefined : range.toS);
    const readings = read.map((shown) => shown && readingOf(shown, atS, nowS));

    // Scrolling by less than this much of the window moves nothing by a visible amount.
    const scroll = Math.round((range.toS / (range.toS - range.fromS)) * 4000);
    const revisions = Array.from(this.sources.values(), ({ revision }) => revision);
    const revision = [
      this.configurations,
      scroll,
      readings.filter((reading) => reading?.isStale).length,
      ...revisions,
    ].join();
    if (revision === request.seen) return undefined;
    return {
      revision,
      range,
      readings,
      traces: traced.map((shown, i) => shown && this.trace(shown.channel, range, request.traces[i]!.pixels)),
      marks: Object.fromEntries(Array.from(this.sources, ([id, source]) => [id, source.marks(range)])),
    };
  }

  /** Runs the bytes and samples at hand through a draft, and changes nothing. */
  tryOut(draft: EngineConfig, sourceIds: string[], channelIds: string[], nowS: number): Trial {
    const decodings = new Map(
      Array.from(this.sources).flatMap(([id, source]) => {
        const config = draft.sources[id];
        return config
          ? [[id, decodesAlike(source.config, config) ? source.decoding : source.redecode(config)] as const]
          : [];
      }),
    );
    const catalog = new Catalog(draft, (id) => decodings.get(id)?.channels);
    const infos = catalog.list();
    const wanted =
      channelIds.length > 0
        ? infos.filter(({ id }) => channelIds.includes(id))
        : infos.filter(({ source }) => sourceIds.includes(source));
    const shown = wanted
      .slice(0, TRIAL_TRACES)
      .map((info) => ({ info, channel: catalog.get(info.id)!, source: this.source(info.source) }));
    const range = liveRange(shown, 'auto', nowS);
    const newestS = Math.max(...shown.map(({ channel: { series } }) => series.latestS));
    const oldestS = Math.min(...shown.map(({ channel: { series } }) => series.timeAt(series.start)));
    // A preview is small, so the data fills it.
    if (newestS > Math.max(oldestS, range.fromS))
      Object.assign(range, { fromS: Math.max(oldestS, range.fromS), toS: newestS });
    return {
      range,
      traces: shown.map(({ info, channel }) => ({
        id: info.id,
        name: info.name,
        color: info.color,
        trace: this.trace(channel, range, TRIAL_PIXELS),
      })),
      sources: [...new Set([...sourceIds, ...shown.map(({ info }) => info.source)])].flatMap((id) => {
        const frames = decodings.get(id)?.frames;
        const channels = sourceIds.includes(id)
          ? infos.filter(({ source }) => source === id).map((info) => info.id)
          : undefined;
        return frames ? { id, decoded: frames.counts.plotted, rejected: frames.unplotted, channels } : [];
      }),
    };
  }

  /** Keeps memory bounded. Removed sources go first, then the oldest samples of the fullest channels. */
  trim(): void {
    const held = (series: Series): number => series.count - series.start;
    const sum = (list: Series[]): number => list.reduce((total, series) => total + held(series), 0);
    const live = this.catalog.ids().flatMap((id) => this.catalog.get(id)?.series ?? []);
    const retired = this.retired.flatMap(({ decoding }) => decoding.channels.all().map(({ series }) => series));
    if (sum(live) + sum(retired) > this.sampleBudget) this.retired = [];
    for (const series of live) series.releaseSpare();
    for (let excess = sum(live) - this.sampleBudget; excess > 0;) {
      const freed = live.reduce((fullest, series) => (held(series) > held(fullest) ? series : fullest)).dropOldest();
      if (freed === 0) return;
      excess -= freed;
    }
  }

  private trace({ series, calibration }: Channel, range: TimeRange, pixels: number): Trace {
    const known = this.reducers.get(series) ?? [];
    const reducer = known.find((candidate) => candidate.pixels === pixels) ?? new Reducer(series, pixels);
    if (!known.includes(reducer)) this.reducers.set(series, [reducer, ...known].slice(0, REDUCERS_PER_CHANNEL));
    return reducer.trace(range, calibration);
  }

  private channel(id: string): Channel {
    const channel = this.catalog.get(id);
    if (!channel) throw unknownName('channel', id, this.catalog.ids());
    return channel;
  }

  private shown(id: string): Shown | undefined {
    const channel = this.catalog.get(id);
    return channel && { channel, source: this.source(channel.source) };
  }
}

function indexesOf(series: Series, { from, to, last = Infinity, lastS }: SampleQuery): [start: number, end: number] {
  const [start, end] = series.range(from, to);
  const recent = lastS === undefined || start === end ? start : series.range(series.timeAt(end - 1) - lastS)[0];
  return [Math.max(start, recent, end - last), end];
}

/** The newest sample, or the last one at or before `atS`. */
function readingOf({ channel, source }: Shown, atS: number | undefined, nowS: number): Reading | undefined {
  const { series, calibration } = channel;
  const index = (atS === undefined ? series.count : series.range(undefined, atS)[1]) - 1;
  if (index < series.start) return undefined;
  const patienceS = Math.max(STALE_AFTER_S, 5 * recentIntervalS(channel));
  const isStale = (atS ?? nowS) - series.timeAt(index) > patienceS || (atS === undefined && !source.open);
  return { value: calibrate(series.valueAt(index), calibration), isStale };
}
