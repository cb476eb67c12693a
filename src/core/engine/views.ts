import { LIMITS } from '../limits';
import { Reducer } from '../series/reducer';
import type { Series } from '../series/series';
import type { TimeRange, Trace } from '../series/trace';
import type { Axis, Overview, ViewFrame, ViewRequest } from './api';
import { LIVE_AXIS } from './api';
import type { Shown } from './liveRange';
import { liveRange } from './liveRange';
import { marksOf } from './markers';
import { Probes } from './probes/probes';
import { readingOf } from './readings';
import type { SourceData } from './sourceData';

const REDUCERS_PER_CHANNEL = 8;
/** What all the probes of a frame may spend on new work, so that reading the ports never waits long. */
const PROBING_MS = 6;
/** Readings go stale with no new data, so while a source is open they are looked at this often. */
const STALE_CHECKS_PER_S = 4;

/** Answers the page's requests for what to draw. */
export class Views {
  private readonly reducers = new WeakMap<Series, Reducer[]>();
  private readonly serials = new WeakMap<Series, number>();
  private serialCount = 0;
  private readonly probes = new Probes();

  constructor(
    private readonly sources: () => SourceData[],
    private readonly shown: (channel: string) => Shown | undefined,
  ) {}

  frame(request: ViewRequest, nowS: number, dataRevision: string): ViewFrame | undefined {
    const { ranges: chosen, cursor, probes = [], stamps: held } = request;
    // Looking up a computed channel advances it, so each is looked up once.
    const found = new Map<string, Shown | undefined>();
    const find = (id: string): Shown | undefined => (found.has(id) ? found : found.set(id, this.shown(id))).get(id);
    const ranges = this.rangesFor(request, find, nowS);
    const rangeOf = (axis: string): TimeRange => ranges[axis] ?? ranges[LIVE_AXIS]!;
    const isFollowing = (axis: string): boolean => axis === LIVE_AXIS && !chosen[axis];

    // Scrolling by less than this much of the window moves nothing by a visible amount.
    const scrolls = Object.values(ranges).map(({ fromS, toS }) => Math.round((toS / (toS - fromS)) * 4000));
    const isOpen = this.sources().some(({ intake }) => intake.open);
    const revision = [dataRevision, isOpen && Math.floor(nowS * STALE_CHECKS_PER_S), ...scrolls].join();
    if (revision === request.seen) return undefined;

    const readings = request.readings.map(find).map((shown) => {
      if (!shown) return undefined;
      const { fromS, toS } = rangeOf(shown.source.axis);
      const endS = isFollowing(shown.source.axis) ? undefined : toS;
      return readingOf(shown, cursor === undefined ? endS : fromS + cursor * (toS - fromS), nowS);
    });

    const traces = request.traces.map(({ channel, pixels, axis }, i) => {
      const shown = find(channel);
      if (!shown) return { stamp: '' };
      const range = rangeOf(axis ?? shown.source.axis);
      const { series } = shown.channel;
      const [start, end] = series.range(range.fromS, range.toS, shown.source.shiftS);
      const stamp = [this.identity(shown), pixels, range.fromS, range.toS, start, end, end < series.count].join();
      return { stamp, trace: stamp === held?.traces[i] ? undefined : this.trace(shown, range, pixels) };
    });

    this.probes.forgetUnused();
    const probed = probes.map((probe, i) => {
      const inputs = probe.channels.map(find);
      const axis = probe.axis ?? inputs[0]?.source.axis ?? LIVE_AXIS;
      return this.probes.answer(probe, held?.probes[i], {
        inputs,
        range: rangeOf(axis),
        isStale: isFollowing(axis) && inputs.some((shown) => shown && readingOf(shown, undefined, nowS)?.isStale),
        budgetMs: PROBING_MS / probes.length,
        identity: inputs.map((shown) => shown && this.identity(shown)).join(),
        trace: (shown, range, pixels) => this.trace(shown, range, pixels),
        axisEndS: () => (isFollowing(axis) ? Infinity : this.extent(axis, nowS).toS),
      });
    });

    return {
      revision,
      dataRevision,
      ranges,
      readings,
      traces: traces.map(({ trace }) => trace),
      probes: probed.map((each) => each.probed),
      stamps: { traces: traces.map(({ stamp }) => stamp), probes: probed.map(({ stamp }) => stamp) },
      marks: Object.fromEntries(this.sources().map((source) => [source.id, marksOf(source, rangeOf(source.axis))])),
    };
  }

  /** All of an axis, with one channel to find one's way by. */
  overview(axis: string, channel: string | undefined, pixels: number, nowS: number): Overview {
    const range = this.extent(axis, nowS);
    const shown = channel === undefined ? undefined : this.shown(channel);
    const marks = Object.fromEntries(this.on(axis).map((source) => [source.id, marksOf(source, range)]));
    return { range, marks, trace: shown && this.trace(shown, range, pixels) };
  }

  trace({ channel: { series, calibration }, source: { shiftS } }: Shown, range: TimeRange, pixels: number): Trace {
    const known = this.reducers.get(series) ?? [];
    const reducer = known.find((candidate) => candidate.pixels === pixels) ?? new Reducer(series, pixels);
    if (!known.includes(reducer)) this.reducers.set(series, [reducer, ...known].slice(0, REDUCERS_PER_CHANNEL));
    return reducer.trace(range, calibration, shiftS);
  }

  /** From the first sample to the last, or from the first byte to the last where there are none. */
  extent(axis: string, nowS: number): TimeRange {
    let fromS = Infinity;
    let toS = -Infinity;
    for (const { decoding, shiftS, capture, stored, intake } of this.on(axis)) {
      const timesS = decoding.channels
        .all()
        .flatMap(({ series }) => (series.count > 0 ? [series.earliestS, series.latestS] : []));
      if (capture?.kind === 'stream' && timesS.length === 0)
        timesS.push(capture.startS, decoding.latestArrivalS || capture.startS);
      if (capture) timesS.push(...capture.markers.map(({ timeS }) => decoding.arrivals.toSample(timeS)));
      if (!stored && intake.open) timesS.push(nowS);
      fromS = Math.min(fromS, Math.min(...timesS) + shiftS);
      toS = Math.max(toS, Math.max(...timesS) + shiftS);
    }
    if (fromS > toS) return { fromS: 0, toS: 1 };
    return toS - fromS < LIMITS.shortestRangeS ? { fromS: fromS - 0.5, toS: toS + 0.5 } : { fromS, toS };
  }

  /** How each axis is labelled. */
  axes(liveOriginMs: number): Record<string, Axis> {
    const axes: Record<string, Axis> = { [LIVE_AXIS]: { kind: 'clock', originMs: liveOriginMs, zone: 'local' } };
    for (const source of this.sources())
      if (source.axis === source.id)
        axes[source.id] = axisOf(
          source,
          this.on(source.id).some(({ host }) => host),
        );
    return axes;
  }

  private rangesFor(request: ViewRequest, find: (id: string) => Shown | undefined, nowS: number): ViewFrame['ranges'] {
    const live = (ids: string[]): Shown[] =>
      ids.map(find).filter((shown): shown is Shown => shown?.source.axis === LIVE_AXIS && !shown.source.stored);
    const { traces, probes = [], readings, follows, windowS } = request;
    const drawn = live(
      follows ?? [...traces.map(({ channel }) => channel), ...probes.flatMap(({ channels }) => channels)],
    );
    const ranges: ViewFrame['ranges'] = {
      [LIVE_AXIS]: liveRange(drawn.length > 0 ? drawn : live(readings), windowS, nowS),
    };
    for (const { axis } of this.sources())
      ranges[axis] = request.ranges[axis] ?? ranges[axis] ?? this.extent(axis, nowS);
    return ranges;
  }

  /** Changes when the samples that a channel already has would be drawn differently. */
  private identity({ channel: { series, calibration }, source }: Shown): string {
    if (!this.serials.has(series)) this.serials.set(series, this.serialCount++);
    return `${this.serials.get(series)} ${calibration.scale} ${calibration.offset} ${source.shiftS}`;
  }

  private on(axis: string): SourceData[] {
    return this.sources().filter((source) => source.axis === axis);
  }
}

/** The wall-clock meaning of a source's own axis. Runs that are compared have none in common. */
export function axisOf(
  {
    capture,
    decoding: {
      clock: { basis },
    },
    shiftS,
  }: SourceData,
  isShared: boolean,
): Axis {
  if (basis.kind === 'samples') return { kind: 'samples' };
  if (isShared || !capture || basis.kind === 'seconds') return { kind: 'seconds' };
  const { originMs } = basis.kind === 'dates' ? basis : capture;
  const zone = basis.kind !== 'dates' ? 'local' : basis.hasZone ? 'UTC' : 'as written';
  return { kind: 'clock', originMs: originMs - shiftS * 1000, zone };
}
