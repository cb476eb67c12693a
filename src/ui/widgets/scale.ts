import { roundStep } from '../../core/roundStep';
import type { Extent } from '../../core/series/series';
import { clamp } from '../kit/clamp';

export interface Ticks {
  values: number[];
  labels: string[];
}

/** Leaves room to subtract two of them. */
const drawable = (value: number): number => clamp(value, -1e300, 1e300);

/** A range that can be drawn: finite and not empty. `fixed` ends stay where the user put them. */
export function drawableRange(data: Extent, fixed: Partial<Extent>): Extent {
  const hasData = data.min <= data.max;
  const min = fixed.min ?? (hasData ? drawable(data.min) : 0);
  const max = fixed.max ?? (hasData ? drawable(data.max) : 1);
  const size = Math.max(Math.abs(min), Math.abs(max));
  if (max - min > Math.max(size * 1e-13, 1e-300)) return { min, max };
  const margin = size > 1e-290 ? size / 10 : 1;
  if (fixed.max === undefined) return { min: fixed.min ?? min - margin, max: min + margin };
  return { min: max - margin, max };
}

export function multiplesIn({ min, max }: Extent, step: number): number[] {
  const first = Math.ceil(min / step - 1e-9);
  return Array.from(
    { length: Math.max(0, Math.floor(max / step + 1e-9) - first + 1) },
    (_, i) => (first + i) * step || 0,
  );
}

export function ticksFor(range: Extent, most: number): Ticks {
  const roomy = roundStep((range.max - range.min) / most);
  // One label gives no scale.
  const step = multiplesIn(range, roomy).length > 1 ? roomy : roundStep(roomy / 2.5);
  const values = multiplesIn(range, step);
  const size = Math.max(Math.abs(range.min), Math.abs(range.max));
  const lastDigit = Math.floor(Math.log10(step) + 1e-9);
  const exponential = values.map((value) =>
    value === 0 ? '0' : value.toExponential(Math.max(0, Math.floor(Math.log10(size)) - lastDigit)).replace('e+', 'e'),
  );
  const plain =
    size < 1e16 && lastDigit > -16 ? values.map((value) => value.toFixed(Math.max(0, -lastDigit))) : exponential;
  const longest = (labels: string[]): number => Math.max(...labels.map(({ length }) => length));
  return { values, labels: longest(plain) <= Math.max(8, longest(exponential)) ? plain : exponential };
}

/** For an upright axis. Where it is so short that labels would touch, only the outer two stay. */
export function ticksIn(range: Extent, heightPx: number): Ticks {
  const { values, labels } = ticksFor(range, Math.max(3, heightPx / 28));
  const isCrowded = ((values[1]! - values[0]!) / (range.max - range.min)) * heightPx < 12;
  const isKept = (_: unknown, i: number): boolean => !isCrowded || i === 0 || i === values.length - 1;
  return { values: values.filter(isKept), labels: labels.filter(isKept) };
}
