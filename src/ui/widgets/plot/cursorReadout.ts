import type { Axis } from '../../../core/engine/api';
import type { ExactSample } from '../../../core/engine/probes/api';
import { clamp } from '../../kit/clamp';
import { formatTime, readingFormatter } from '../../live/format';
import { hertz, rounded, withUnit } from '../figure/numbers';

type Row = [a: string, b: string, difference: string];

/** Enough for the difference of two printed values, without the noise of subtracting them. */
const DIFFERENCE_DIGITS = 9;
const TIME_DIGITS = 6;

/** The rows for the cursors' times, and for the inverse of their difference. */
export function timeRows(axis: Axis, [a, b]: ExactSample[]): [times: Row, inverse: Row] {
  if (!a || !b) return [valueRow([]), valueRow([])];
  const spanS = b.timeS - a.timeS;
  const stepS = Math.min(...[a, b].map(({ previousS, nextS }) => (nextS - previousS) / 2 || 1), 1) / 10;
  const [first, second] = [a, b].map(({ timeS }) => formatTime(axis, timeS, stepS)) as [string, string];
  const inverse = 1 / Math.abs(spanS);
  if (axis.kind === 'samples')
    return [
      [first, second, rounded(spanS, 15)],
      ['', '', spanS === 0 ? '–' : `${rounded(inverse, TIME_DIGITS)} /sample`],
    ];
  const power = spanS === 0 ? 0 : clamp(Math.ceil(-Math.log10(Math.abs(spanS)) / 3 - 1e-9), 0, 3);
  return [
    [first, second, withUnit(rounded(spanS * 1000 ** power, TIME_DIGITS), ['s', 'ms', 'µs', 'ns'][power]!)],
    ['', '', spanS === 0 ? '–' : hertz(inverse, TIME_DIGITS)],
  ];
}

export function valueRow([a, b]: ExactSample[]): Row {
  if (!a || !b) return ['–', '–', '–'];
  if (a.text !== undefined || b.text !== undefined) return [a.text ?? '–', b.text ?? '–', ''];
  const exact = ({ value }: ExactSample): string => readingFormatter()(value);
  const decimals = Math.max(...[a, b].map((sample) => /\.(\d+)$/.exec(exact(sample))?.[1]!.length ?? 0));
  const difference = b.value - a.value;
  const isPlain = Number.isFinite(difference) && !`${exact(a)}${exact(b)}`.includes('e');
  return [exact(a), exact(b), isPlain ? difference.toFixed(decimals) : rounded(difference, DIFFERENCE_DIGITS)];
}
