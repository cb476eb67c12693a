import { calibrate } from '../series/trace';
import type { Reading } from './api';
import type { Shown } from './liveRange';
import { patienceS } from './liveRange';

/** The newest sample, or the last one at or before `atS`. */
export function readingOf({ channel, source }: Shown, atS: number | undefined, nowS: number): Reading | undefined {
  const { series, calibration, texts } = channel;
  const index = (atS === undefined ? series.count : series.range(undefined, atS, source.shiftS)[1]) - 1;
  if (index < series.start) return undefined;
  const isStale =
    (atS ?? nowS) - series.timeAt(index) - source.shiftS > patienceS(channel) ||
    (atS === undefined && !source.intake.open);
  const value = series.valueAt(index);
  return { value: calibrate(value, calibration), text: texts?.[value], isStale };
}
