import type { TimeRange } from '../../../core/series/trace';
import { formatClock } from '../../live/format';
import type { Ticks } from '../scale';
import { multiplesIn, roundStep } from '../scale';

const CLOCK_STEPS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200];
const DAY_S = 86_400;

/** Ticks on round wall-clock times, for a range on the shared axis. */
export function timeTicks({ fromS, toS }: TimeRange, originMs: number, widthPx: number): Ticks {
  const widthS = toS - fromS;
  const leastS = widthS / Math.max(1, widthPx / (widthS < 0.1 ? 130 : widthS < 8 ? 90 : 68));
  const stepS =
    leastS < 1
      ? roundStep(leastS)
      : (CLOCK_STEPS_S.find((step) => step >= leastS) ?? roundStep(leastS / DAY_S) * DAY_S);
  const sinceMidnightS = (originMs - new Date(originMs).setHours(0, 0, 0, 0)) / 1000;
  const values = multiplesIn({ min: fromS + sinceMidnightS, max: toS + sinceMidnightS }, stepS).map(
    (timeS) => timeS - sinceMidnightS,
  );
  const decimals = Math.max(0, -Math.floor(Math.log10(stepS) + 1e-9));
  // Noon names the day rightly on either side of a change to summer time.
  const label = (timeS: number): string =>
    stepS < DAY_S
      ? formatClock(originMs, timeS, decimals)
      : new Date(originMs + (timeS + DAY_S / 2) * 1000).toLocaleDateString(undefined, {
          month: 'short',
          day: 'numeric',
        });
  return { values, labels: values.map(label) };
}
