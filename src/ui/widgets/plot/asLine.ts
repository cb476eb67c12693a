import type { Envelope, Points } from '../../../core/series/trace';
import type { Projection } from './projection';

/** Stroking costs by length and by turns, so past these a trace is filled. */
const MOST_TRAVEL_PX = 16_000;
const MOST_TURNS_PER_COLUMN = 0.2;

/** A smooth envelope as a line through each column's extremes, which looks better than bars. */
export function asLine({ startS, stepS, first, min, max, last }: Envelope, y: Projection['y']): Points | undefined {
  const times: number[] = [];
  const values: number[] = [];
  let travelPx = 0;
  let turns = 0;
  let direction = 0;
  const add = (column: number, value: number): void => {
    const risePx = y(value) - y(values.at(-1) ?? NaN) || 0;
    travelPx += Math.abs(risePx);
    if (risePx * direction < 0) turns++;
    direction = risePx || direction;
    times.push(startS + column * stepS);
    values.push(value);
  };
  for (let column = 0; column < min.length; column++) {
    if (Number.isNaN(min[column])) continue;
    const [from, to] = [first[column]!, last[column]!];
    if (from !== to) add(column + 0.25, from);
    for (const extreme of from > to ? [max[column]!, min[column]!] : [min[column]!, max[column]!]) {
      if (Number.isFinite(extreme) && extreme !== from && extreme !== to) add(column + 0.5, extreme);
    }
    add(column + (from === to ? 0.5 : 0.75), to);
    if (travelPx > MOST_TRAVEL_PX * devicePixelRatio || turns > min.length * MOST_TURNS_PER_COLUMN) return undefined;
  }
  return { kind: 'points', times: Float64Array.from(times), values: Float64Array.from(values) };
}
