import { Reader } from '../computed/reader';
import type { AlarmOf } from '../project/alarm';
import { LEAF_SAMPLES } from '../series/pyramid';
import { calibrate } from '../series/trace';
import type { Detector, Wiring } from './detector';
import { skipSteady } from './steady';

/** High and low limits. It reads only the runs of samples whose extremes could change something. */
export function limitDetector(
  { kind, limit, deadband = 0 }: AlarmOf<'high' | 'low'>,
  { followers: [follower], latch }: Wiring,
): Detector {
  const sign = kind === 'high' ? 1 : -1;
  const isAbnormal = (value: number): boolean => sign * value > sign * limit - (latch.isOn ? deadband : 0);
  return {
    read() {
      const { input } = follower!;
      if (!input) return;
      const { series, calibration } = input;
      const reader = new Reader(input, Infinity);
      const isSteady = (stored: number): boolean => isAbnormal(calibrate(stored, calibration!)) === latch.isOn;
      for (;;) {
        if (!latch.isPending) reader.skipTo(skipSteady(series, reader.index, isSteady));
        const block = reader.next(LEAF_SAMPLES - (reader.index % LEAF_SAMPLES));
        if (!block) break;
        if (block.isRestart) latch.interrupt();
        const values = block.columns[0]!;
        for (let i = 0; i < values.length; i++)
          if (!Number.isNaN(values[i])) latch.take(block.times[i]!, values[i]!, isAbnormal(values[i]!));
      }
      follower!.advance(reader.index);
    },
  };
}
