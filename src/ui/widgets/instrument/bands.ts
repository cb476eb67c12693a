import type { Band } from '../../../core/project/widgets/instruments';
import type { Extent } from '../../../core/series/series';
import { shareOf } from './useScale';

/** Where bands meet or overlap the later one counts, as it is drawn on top. */
export const bandOf = (value: number, bands: Band[] = []): Band | undefined =>
  bands.findLast(({ from = -Infinity, to = Infinity }) => value >= from && value <= to);

/** The part of each band that is on the scale, from 0 to 1. */
export const bandsOn = (scale: Extent, bands: Band[] = []): { start: number; end: number; color: string }[] =>
  bands
    .map(({ from = -Infinity, to = Infinity, color }) => ({
      start: shareOf(from, scale),
      end: shareOf(to, scale),
      color,
    }))
    .filter(({ start, end }) => start < end);
