import type { Reading } from '../../../core/engine/api';
import { readingFormatter } from '../../live/format';
import { withUnit } from './numbers';
import type { Line } from './useLines';

/** Returns how to write the point of the moment, as `x 1.5 m, y 2.0 m`. */
export function pointFormatter(lines: Line[]): (readings: (Reading | undefined)[]) => string {
  const formats = lines.map(() => readingFormatter());
  return (readings) =>
    lines.map(({ unit }, i) => `${'xyz'[i]}\u00A0${withUnit(formats[i]!(readings[i]?.value), unit)}`).join(', ');
}
