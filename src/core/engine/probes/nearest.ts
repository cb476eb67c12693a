import { nearestIndex } from '../../series/seek';
import { calibrate } from '../../series/trace';
import type { Prober } from './probe';

/** The exact samples under measuring cursors. */
export const nearest: Prober<'nearest'> = {
  takesText: true,
  identify: (samples) => samples,
  answer({ timesS }, { inputs: [{ channel, source }] }) {
    const { series, calibration, texts } = channel;
    return timesS.map((wantedS) => {
      const index = nearestIndex(series, wantedS - source.shiftS);
      const ownS = series.timeAt(index);
      // Samples that share a time are one place for a cursor.
      const [first, end] = series.range(ownS, ownS);
      const value = series.valueAt(index);
      return {
        wantedS,
        timeS: ownS + source.shiftS,
        value: calibrate(value, calibration),
        text: texts?.[value],
        previousS: series.timeAt(Math.max(series.start, first - 1)) + source.shiftS,
        nextS: series.timeAt(Math.min(series.count - 1, end)) + source.shiftS,
      };
    });
  },
};
