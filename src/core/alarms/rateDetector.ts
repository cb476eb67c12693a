import { Reader } from '../computed/reader';
import type { AlarmOf } from '../project/alarm';
import type { Series } from '../series/series';
import { calibrate } from '../series/trace';
import type { Detector, Wiring } from './detector';
import { SLACK_S } from './latch';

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
      if (isNewPeriod && firstIndex > input.series.start) floorS = input.series.timeAt(firstIndex - 1) + SLACK_S;
      if (isNewPeriod || series !== input.series) startAt(oldestUseful(input.series, firstIndex, overS, floorS));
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
          for (; trailing < reader.index && series.timeAt(trailing) <= timeS - overS + SLACK_S; trailing++) {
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

/** The index of the oldest sample that those from `next` on may be compared with. */
function oldestUseful(series: Series, next: number, overS: number, floorS: number): number {
  if (next <= series.start) return next;
  const oldEnough = series.range(undefined, series.timeAt(next - 1) - overS)[1] - 1;
  const connection = series.restarts.findLast((index) => index <= next) ?? 0;
  return Math.min(next, Math.max(oldEnough, connection, series.range(floorS)[0]));
}
