import type { MayHold } from '../series/seek';
import { seek } from '../series/seek';
import type { Series } from '../series/series';
import type { Calibration } from '../series/trace';
import { calibrate } from '../series/trace';

export interface Edge {
  level: number;
  slope: 'rising' | 'falling';
  /** How far the signal must first have been on the other side of the level, so that noise does not fire it. */
  hysteresis: number;
}

/** Finds edges in stored samples. It keeps no state, so no edge can fall between two looks. */
export class EdgeTrigger {
  private readonly arms: MayHold;
  private readonly fires: MayHold;

  constructor(
    private readonly series: Series,
    private readonly calibration: Calibration,
    private readonly edge: Edge,
  ) {
    const sign = edge.slope === 'rising' ? 1 : -1;
    const past = (raw: number): number => sign * (calibrate(raw, calibration) - edge.level);
    const isBefore = (raw: number): boolean => past(raw) < 0 && past(raw) <= -edge.hysteresis;
    this.arms = (min, max) => min <= max && (isBefore(min) || isBefore(max));
    this.fires = (min, max) => min <= max && (past(min) >= 0 || past(max) >= 0);
  }

  /** The first sample of [start, end) that fires. An earlier one may have armed it. */
  first(start: number, end: number): number | undefined {
    const { series, arms, fires } = this;
    const armed = seek(series, series.start, start, 'last', arms);
    const isArmed = armed !== undefined && seek(series, armed, start, 'first', fires) === undefined;
    const from = isArmed ? start : seek(series, start, end, 'first', arms);
    return from === undefined ? undefined : seek(series, from, end, 'first', fires);
  }

  /** The last sample before `end` that fires. */
  last(end: number): number | undefined {
    const { series, arms, fires } = this;
    const beyond = seek(series, series.start, end, 'last', fires);
    const armed = beyond === undefined ? undefined : seek(series, series.start, beyond, 'last', arms);
    return armed === undefined ? undefined : seek(series, armed, end, 'first', fires);
  }

  /** When the line from the sample before crossed the level. Across a gap there is no line, so it is the sample's own time. */
  crossingS(index: number): number {
    const { series, calibration, edge } = this;
    const [before, after] = [index - 1, index].map((i) => calibrate(series.valueAt(i), calibration)) as [
      number,
      number,
    ];
    const share = series.restarts.includes(index) ? 0 : (after - edge.level) / (after - before) || 0;
    return series.timeAt(index) - share * (series.timeAt(index) - series.timeAt(index - 1));
  }
}
