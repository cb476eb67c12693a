import { joined, kept, stepsOf, sumOver } from './numerics/arrays';
import type { Moments } from './numerics/moments';
import { deviationOf } from './numerics/moments';
import { medianOf } from './numerics/quantiles';

/** A crossing counts once the signal is this many deviations past its mean, so that noise does not add any. */
const HYSTERESIS = 0.4;
const STEADY_WITHIN = 0.2;
const STEADY_SHARE = 0.8;

/** Where a signal rises through a level, having been `margin` below it and going on to `margin` above. */
export class RisingCrossings {
  readonly times: number[] = [];
  /** It has been below, and has not yet come up. */
  isLow = false;
  private crossed = 0;
  private previousTime = 0;
  private previous = NaN;

  constructor(
    readonly level: number,
    readonly margin: number,
  ) {}

  static ofMean(moments: Moments): RisingCrossings {
    const { min, max, mean } = moments;
    return new RisingCrossings(mean, Math.min(deviationOf(moments), mean - min, max - mean) * HYSTERESIS);
  }

  /** Gaps are passed over. */
  add(times: Float64Array, values: Float64Array): void {
    const { level, margin } = this;
    let { isLow, crossed, previousTime, previous } = this;
    for (let i = 0; i < values.length; i++) {
      const value = values[i]!;
      if (Number.isNaN(value)) continue;
      if (previous < level && value >= level)
        crossed = previousTime + ((times[i]! - previousTime) * (level - previous)) / (value - previous);
      if (value < level - margin) isLow = true;
      else if (isLow && value > level + margin) {
        isLow = false;
        this.times.push(crossed);
      }
      previous = value;
      previousTime = times[i]!;
    }
    Object.assign(this, { isLow, crossed, previousTime, previous });
  }
}

/** The periods between crossings, from each of several unbroken looks. None, unless they come at a steady pace. */
export function steadyPeriods(looks: RisingCrossings[]): Float64Array {
  const periods = joined(looks.map(({ times }) => stepsOf(Float64Array.from(times))));
  const median = medianOf(periods);
  // Periods that span a dropout are left out.
  const steady = kept(periods, (period) => Math.abs(period - median) <= STEADY_WITHIN * median);
  return median > 0 && periods.length >= 2 && steady.length >= STEADY_SHARE * periods.length
    ? steady
    : new Float64Array();
}

export const frequencyOf = (periods: Float64Array): number | null =>
  periods.length > 0 ? periods.length / sumOver(periods.length, (i) => periods[i]!) : null;
