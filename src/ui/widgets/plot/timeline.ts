import type { Axis } from '../../../core/engine/api';
import type { TimeRange } from '../../../core/series/trace';
import { formatTime } from '../../live/format';
import type { Scene } from '../figure/chart';
import { timeTicks } from './timeTicks';

export const TIMELINE_KEYS = 'Arrow keys pan, plus and minus zoom, and space pauses.';

/** The parts of a scene that every chart against time has. */
export function alongTime(range: TimeRange, axis: Axis, widthPx: number): Required<Pick<Scene, 'x' | 'labelAt'>> {
  const { fromS, toS } = range;
  return {
    x: { scale: { min: fromS, max: toS }, ticks: timeTicks(range, axis, widthPx) },
    labelAt: (place) => formatTime(axis, fromS + place * (toS - fromS), Math.min((toS - fromS) / 1000, 1)),
  };
}
