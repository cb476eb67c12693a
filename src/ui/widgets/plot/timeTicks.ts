import type { Axis } from '../../../core/engine/api';
import { roundStep } from '../../../core/roundStep';
import type { TimeRange } from '../../../core/series/trace';
import { formatTime, wallClock, zoneOffsetMs } from '../../live/format';
import type { Ticks } from '../scale';
import { multiplesIn } from '../scale';

const CLOCK_STEPS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200];
const DAY_S = 86_400;
const CHARACTER_PX = 6.4;
const LABEL_GAP_PX = 17;

/** Ticks on round times, as close as their labels allow. */
export function timeTicks({ fromS, toS }: TimeRange, axis: Axis, widthPx: number): Ticks {
  const widthS = toS - fromS;
  const largestS = Math.max(Math.abs(fromS), Math.abs(toS));
  const labelPx = LABEL_GAP_PX + CHARACTER_PX * Math.max(6, formatTime(axis, largestS, widthS / 8).length);
  const leastS = widthS / Math.max(1, widthPx / labelPx);
  if (axis.kind !== 'clock') {
    const stepS = Math.max(roundStep(leastS), axis.kind === 'samples' ? 1 : 0);
    const values = multiplesIn({ min: fromS, max: toS }, stepS);
    return { values, labels: values.map((timeS) => formatTime(axis, timeS, stepS, largestS)) };
  }
  const stepS =
    leastS < 1
      ? roundStep(leastS)
      : (CLOCK_STEPS_S.find((step) => step >= leastS) ?? roundStep((1.2 * leastS) / DAY_S) * DAY_S);
  const sinceMidnightS = ((axis.originMs + zoneOffsetMs(axis, fromS)) % (DAY_S * 1000)) / 1000;
  const values = multiplesIn({ min: fromS + sinceMidnightS, max: toS + sinceMidnightS }, stepS).map(
    (timeS) => timeS - sinceMidnightS,
  );
  const label = (timeS: number): string => {
    const time = formatTime(axis, timeS, stepS);
    // Noon names the day rightly on either side of a change to summer time.
    if (stepS >= DAY_S || time === '00:00:00') return wallClock(axis, timeS + DAY_S / 2, 0).date;
    return stepS >= 60 ? time.slice(0, 5) : time;
  };
  return { values, labels: values.map(label) };
}
