import { MovingAverage } from '../analysis/movingAverage';
import type { ComputedChannel } from '../project/channel';
import { COLOR_NAMES } from '../project/colors';
import { sourceOf } from '../project/keys';
import type { ChannelSet } from '../series/channelSet';
import { CHUNK_SAMPLES } from '../series/chunk';
import type { Extent } from '../series/series';
import { Series } from '../series/series';
import type { Calibration } from '../series/trace';
import { calibrate } from '../series/trace';
import type { ChannelInfo, EngineConfig } from './api';

/** A channel as everyone outside the engine sees it: named, calibrated, found or computed. */
export interface Channel {
  source: string;
  name: string;
  unit: string;
  series: Series;
  calibration: Calibration;
}

/** Each source starts at another colour. */
const COLOR_STEP = 3;
const SAMPLES_TO_JUDGE_RISE = 64;

/** Follows its input by index, so live and recomputed values are the same. Each connection starts afresh. */
class Computation {
  readonly output = new Series();
  private average: MovingAverage;
  private restarts = 0;
  private readonly averages = new Float64Array(CHUNK_SAMPLES);
  private done: number;

  constructor(
    readonly input: Series,
    readonly samples: number,
  ) {
    this.average = new MovingAverage(samples);
    this.done = input.start;
  }

  catchUp(): void {
    for (const restart of this.input.restarts.slice(this.restarts)) {
      this.advanceTo(restart);
      this.average = new MovingAverage(this.samples);
      this.output.restarts.push(this.output.count);
      this.restarts++;
    }
    this.advanceTo(this.input.count);
  }

  private advanceTo(end: number): void {
    const { input, output, average, averages } = this;
    for (const { times, values } of input.runs(Math.max(this.done, input.start), end)) {
      average.run(values, averages);
      output.appendRun(times, times.length, averages, 0, 1);
    }
    this.done = end;
  }
}

/** Joins the channels that decoders found with what the project says about them. */
export class Catalog {
  private readonly extents = new WeakMap<Series, { extent: Extent; untilS: number }>();
  private readonly computations = new Map<string, Computation>();

  constructor(
    private config: EngineConfig,
    private readonly found: (source: string) => ChannelSet | undefined,
  ) {}

  configure(config: EngineConfig): void {
    this.config = config;
    for (const id of this.computations.keys()) if (!config.computed[id]) this.computations.delete(id);
  }

  get(id: string): Channel | undefined {
    const computed = this.config.computed[id];
    const base = computed ? this.compute(id, computed) : this.discovered(id);
    if (!base) return undefined;
    const { name = base.name, unit = base.unit, scale = 1, offset = 0 } = this.config.channels[id] ?? {};
    const inherited = base.calibration;
    return {
      ...base,
      name,
      unit,
      calibration: { scale: inherited.scale * scale, offset: inherited.offset * scale + offset },
    };
  }

  /** Each source's channels in column order, then its computed ones. */
  ids(): string[] {
    return Object.keys(this.config.sources).flatMap((source) => {
      const found = (this.found(source)?.all() ?? []).map(({ slug }) => `${source}.${slug}`);
      return [...new Set([...found, ...Object.keys(this.config.computed).filter((id) => sourceOf(id) === source)])];
    });
  }

  list(): ChannelInfo[] {
    const countBySource = new Map<string, number>();
    return this.ids().flatMap((id) => {
      const channel = this.get(id);
      if (!channel) return [];
      const { source, name, unit, series, calibration } = channel;
      const position = countBySource.get(source) ?? countBySource.size * COLOR_STEP;
      countBySource.set(source, position + 1);
      const { min, max } = this.settledExtent(series);
      return {
        id,
        source,
        name,
        unit,
        color: this.config.channels[id]?.color ?? COLOR_NAMES[position % COLOR_NAMES.length]!,
        count: series.count,
        magnitude: min <= max ? Math.max(...[min, max].map((value) => Math.abs(calibrate(value, calibration)))) : 0,
        rises: rises(series),
        input: this.config.computed[id]?.input,
      };
    });
  }

  /** Taken when the channel is new, and then once it is about 1, 5, 21 and so on seconds old. */
  private settledExtent(series: Series): Extent {
    const { latestS } = series;
    let known = this.extents.get(series);
    if (!known || latestS >= known.untilS) {
      known = { extent: series.extent(), untilS: latestS + 1 + 3 * (latestS - series.timeAt(series.start)) };
      this.extents.set(series, known);
    }
    return known.extent;
  }

  private discovered(id: string): Channel | undefined {
    const source = sourceOf(id);
    const channel = this.found(source)?.get(id.slice(source.length + 1));
    return (
      channel && {
        source,
        name: channel.name,
        unit: channel.unit,
        series: channel.series,
        calibration: { scale: 1, offset: 0 },
      }
    );
  }

  /** An average of calibrated values is the calibrated average, so it runs on the printed ones and inherits the calibration. */
  private compute(id: string, { input: inputId, samples }: ComputedChannel): Channel | undefined {
    const input = this.get(inputId);
    if (!input) return undefined;
    let computation = this.computations.get(id);
    if (computation?.input !== input.series || computation.samples !== samples) {
      this.computations.set(id, (computation = new Computation(input.series, samples)));
    }
    computation.catchUp();
    return { ...input, name: `${input.name} (avg ${samples})`, series: computation.output };
  }
}

function rises(series: Series): boolean {
  const end = Math.min(series.count, series.start + SAMPLES_TO_JUDGE_RISE);
  for (let i = series.start + 1; i < end; i++) if (!(series.valueAt(i) >= series.valueAt(i - 1))) return false;
  return series.valueAt(end - 1) > series.valueAt(series.start);
}
