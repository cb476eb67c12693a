const SIGNIFICANT_DIGITS = 6;
/** What arithmetic leaves behind is not precision that the device printed. */
const COMPUTED_DIGITS = 4;

const isExtreme = (value: number): boolean => value !== 0 && (Math.abs(value) >= 1e12 || Math.abs(value) < 1e-5);

/** Formats one channel's readings. It keeps the most decimals seen, so that 22.50 does not jump to 22.5 and back. */
export function readingFormatter(fixedDecimals?: number): (value: number | undefined) => string {
  let decimals = 0;
  return (value) => {
    if (value === undefined || Number.isNaN(value)) return '–';
    if (fixedDecimals !== undefined) return value.toFixed(fixedDecimals);
    if (isExtreme(value)) return value.toExponential(COMPUTED_DIGITS - 1);
    const wholeDigits = Math.floor(Math.log10(Math.abs(value) || 1)) + 1;
    const printed = String(Number(value.toPrecision(14))).split('.')[1]?.length ?? 0;
    const isPrinted = printed + wholeDigits <= SIGNIFICANT_DIGITS + 4;
    decimals = Math.max(decimals, isPrinted ? printed : Math.min(COMPUTED_DIGITS - wholeDigits, COMPUTED_DIGITS - 1));
    return value.toFixed(Math.min(20, Math.abs(value) < 10 ** -decimals && value !== 0 ? 2 - wholeDigits : decimals));
  };
}

/** The wall-clock time of a point on the shared axis. */
export function formatClock(originMs: number, timeS: number, decimals: number): string {
  const scale = 10 ** decimals;
  const ticks = Math.round((timeS + (originMs % 1000) / 1000) * scale);
  const seconds = Math.floor(ticks / scale);
  const clock = new Date((Math.floor(originMs / 1000) + seconds) * 1000).toTimeString().slice(0, 8);
  return decimals === 0 ? clock : `${clock}.${String(ticks - seconds * scale).padStart(decimals, '0')}`;
}

export function formatDuration(seconds: number): string {
  const [size, unit] = (
    [
      [86_400, 'd'],
      [3600, 'h'],
      [60, 'min'],
      [1, 's'],
      [1e-3, 'ms'],
    ] as const
  ).find(([least]) => seconds >= least) ?? [1e-6, 'µs'];
  return `${Number((seconds / size).toPrecision(3))} ${unit}`;
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 2 });

export const formatRate = (perSecond: number): string => `${compact.format(perSecond).replace('K', 'k')} lines/s`;
