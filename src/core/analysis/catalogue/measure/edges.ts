import * as z from 'zod';
import type { Points } from '../../numerics/curveFit';

export const referencePercent = z
  .number()
  .min(1)
  .max(45)
  .default(10)
  .meta({ title: 'Rise from (%)', description: '10 measures from 10% to 90%.' });

/** Where the line from the sample before `index` to that one passes a level. */
export function crossingAt({ x, y }: Points, index: number, level: number): number {
  if (index === 0) return x[0]!;
  return x[index - 1]! + ((x[index]! - x[index - 1]!) * (level - y[index - 1]!)) / (y[index]! - y[index - 1]!);
}
