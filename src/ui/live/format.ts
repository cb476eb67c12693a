/** A value with more digits than this has been through arithmetic, and they are not the device's. */
const PRINTED_DIGITS = 13;
const COMPUTED_DIGITS = 5;

/** Formats one channel's readings. It keeps the most decimals seen, so that 22.50 does not jump to 22.5 and back. */
export function readingFormatter(fixedDecimals?: number): (value: number | undefined) => string {
  let decimals = 0;
  return (value) => {
    if (value === undefined || Number.isNaN(value)) return '–';
    if (fixedDecimals !== undefined) return value.toFixed(fixedDecimals);
    const [mantissa = '', power] = Number(value.toPrecision(15)).toExponential().split('e');
    const wholeDigits = Number(power) + 1;
    const ownDigits = mantissa.replace(/\D/g, '').length;
    const digits = ownDigits <= PRINTED_DIGITS ? ownDigits : COMPUTED_DIGITS;
    if (wholeDigits > 15 || wholeDigits < -5) return value.toExponential(digits - 1);
    // A computed value that passes near zero must not widen the readout for good.
    const needed = digits - wholeDigits;
    decimals = Math.max(decimals, ownDigits <= PRINTED_DIGITS ? needed : Math.min(needed, COMPUTED_DIGITS - 1));
    const wouldVanish = value !== 0 && -wholeDigits >= decimals;
    return value.toFixed(wouldVanish ? 2 - wholeDigits : Math.min(decimals, 15 - wholeDigits));
  };
}

/** Long names tend to differ at the end, so the middle goes. */
export function shortened(name: string, most = 32): string {
  return name.length <= most ? name : `${name.slice(0, most / 4)}…${name.slice(1 - (most * 3) / 4)}`;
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

export const formatRate = (perSecond: number): string =>
  perSecond > 0 && perSecond < 0.7
    ? `a line every ${formatDuration(Math.round(1 / perSecond))}`
    : `${compact.format(perSecond).replace('K', 'k')} lines/s`;
