import { Reader } from '../computed/reader';
import type { AlarmOf } from '../project/alarm';
import type { Series } from '../series/series';
import { calibrate } from '../series/trace';
import type { Detector, Wiring } from './detector';

/**
 * Compares each sample with the newest one of its connection that is at least `overS` older. Both are read from the
 * series as it now is, so a new calibration or decoder makes no step.
 */
export function rateDetector(
  { limit, deadband = 0, direction = 'either', overS = 1 }: AlarmOf<'rate'>,
  { followers: [follower], latch }: Wiring,
): Detector {
  const sign = direction === 'falling' ? -1 : 1;
  /** No earlier sample is compared with. */
  let floorS = follower!.channel && follower!.source?.recorder ? follower!.channel.series.latestS : -Infinity;
  let periodOffset: number | undefined;
  let series: Series | undefined;
  /** The next sample to grow old enough, and the stored value and time of the last good one that has. */
  let [trailing, earlier, earlierS] = [0, NaN, NaN];
  const startAt = (index: number): void => void ([trailing, earlier] = [index, NaN]);

  return {
    read() {
      const { input, source } = follower!;
      if (!input) return;
      const { firstIndex, calibration } = input;
      // A decoder that applies from now on does leave a step.
      const { offset } = source!.decoding.periods.at(-1)!;
      const isNewPeriod = offset > (periodOffset ?? offset);
      periodOffset = offset;
      if (series !== input.series && firstIndex > input.series.start) {
        const nearby = input.series.range(undefined, input.series.timeAt(firstIndex - 1) - overS)[1] - 1;
        const connection = input.series.restarts.findLast((index) => index <= firstIndex) ?? 0;
        startAt(Math.min(firstIndex, Math.max(nearby, connection, input.series.range(floorS)[0])));
      } else if (series !== input.series) startAt(firstIndex);
      if (isNewPeriod) startAt(firstIndex);
      if (isNewPeriod && firstIndex > input.series.start) floorS = input.series.timeAt(firstIndex - 1) + 1e-9;
      ({ series } = input);
      trailing = Math.max(trailing, series.start);

      const reader = new Reader(input, Infinity);
      for (let block; (block = reader.next());) {
        const { times, columns, isRestart } = block;
        if (isRestart) {
          startAt(reader.index - times.length);
          latch.interrupt();
        }
        for (let i = 0; i < times.length; i++) {
          const timeS = times[i]!;
          for (; trailing < reader.index && series.timeAt(trailing) <= timeS - overS + 1e-9; trailing++) {
            const stored = series.valueAt(trailing);
            if (!Number.isFinite(stored)) continue;
            earlier = stored;
            earlierS = series.timeAt(trailing);
          }
          const rate = (columns[0]![i]! - calibrate(earlier, calibration!)) / (timeS - earlierS);
          const size = direction === 'either' ? Math.abs(rate) : sign * rate;
          if (Number.isFinite(rate)) latch.take(timeS, rate, size > limit - (latch.isOn ? deadband : 0));
        }
      }
      follower!.advance(reader.index);
    },
  };
}
