import type { Axis } from '../../core/engine/api';
import { countOf, grouped } from '../../core/text';
import { clamp } from '../kit/clamp';

const LARGE_UNITS = [
  [86_400, 'd'],
  [3600, 'h'],
  [60, 'min'],
] as const;
const SMALL_UNITS = [
  [1, 's'],
  [1e-3, 'ms'],
  [1e-6, 'µs'],
  [1e-9, 'ns'],
  [1e-12, 'ps'],
] as const;

/** A value with more digits than this has been through arithmetic, and they are not the device's. */
const PRINTED_DIGITS = 13;
const COMPUTED_DIGITS = 5;
/** A 32-bit float has this many, however many its exact decimal form takes. */
const FLOAT_DIGITS = 7;

/** What rounds to zero has no sign. */
export const fixed = (value: number, decimals: number): string => value.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');

/** Formats one channel's readings. It keeps the most decimals seen, so that 22.50 does not jump to 22.5 and back. */
export function readingFormatter(fixedDecimals?: number): (value: number | undefined) => string {
  let decimals = 0;
  return (value) => {
    if (value === undefined || Number.isNaN(value)) return '–';
    if (!Number.isFinite(value)) return value > 0 ? '∞' : '-∞';
    if (fixedDecimals !== undefined) return fixed(value, fixedDecimals);
    const [mantissa = '', power] = Number(value.toPrecision(15)).toExponential().split('e');
    const wholeDigits = Number(power) + 1;
    const ownDigits = mantissa.replace(/\D/g, '').length;
    const isFloat = ownDigits > FLOAT_DIGITS + 2 && Math.fround(value) === value;
    const isPrinted = ownDigits <= PRINTED_DIGITS && !isFloat;
    const digits = isPrinted ? ownDigits : isFloat ? FLOAT_DIGITS : COMPUTED_DIGITS;
    if (wholeDigits > 15 || wholeDigits < -5) return value.toExponential(digits - 1);
    // A computed value that passes near zero must not widen the readout for good.
    const needed = digits - wholeDigits;
    decimals = Math.max(decimals, isPrinted ? needed : Math.min(needed, COMPUTED_DIGITS - 1));
    const wouldVanish = value !== 0 && -wholeDigits >= decimals;
    return value.toFixed(wouldVanish ? 2 - wholeDigits : Math.min(decimals, 15 - wholeDigits));
  };
}

/** Long names tend to differ at the end, so the middle goes. */
export function shortened(name: string, most = 32): string {
  return name.length <= most ? name : `${name.slice(0, most / 4)}…${name.slice(1 - (most * 3) / 4)}`;
}

/** How far the axis's wall clock is ahead of UTC at a time. A file's dates are shown as they are, wherever it is opened. */
export const zoneOffsetMs = ({ originMs, zone }: Axis & { kind: 'clock' }, timeS: number): number =>
  zone === 'local' ? -60_000 * new Date(originMs + timeS * 1000).getTimezoneOffset() : 0;

/** The date and the time of day of a point on an axis. */
export function wallClock(
  axis: Axis & { kind: 'clock' },
  timeS: number,
  decimals: number,
): { date: string; time: string } {
  const scale = 10 ** decimals;
  const originS = Math.floor(axis.originMs / 1000);
  const ticks = Math.round((timeS + (axis.originMs - originS * 1000) / 1000) * scale);
  const seconds = Math.floor(ticks / scale);
  // Null past the end of the calendar, which a far enough zoom reaches.
  const iso = new Date((originS + seconds) * 1000 + zoneOffsetMs(axis, timeS)).toJSON() as string | null;
  const [date = '', time = ''] = iso?.slice(0, -5).split('T') ?? [];
  return { date, time: decimals === 0 ? time : `${time}.${String(ticks - seconds * scale).padStart(decimals, '0')}` };
}

export const localClock = (atMs: number, decimals = 0): ReturnType<typeof wallClock> =>
  wallClock({ kind: 'clock', originMs: atMs, zone: 'local' }, 0, decimals);

/** A point on an axis, with the digits that tell it from one `stepS` away. */
export function formatTime(axis: Axis, timeS: number, stepS: number, unitOfS = Math.abs(timeS)): string {
  const decimalsFor = (step: number): number => clamp(-Math.floor(Math.log10(step) + 1e-9), 0, 12);
  if (axis.kind === 'samples') return grouped(Math.round(timeS));
  if (axis.kind === 'clock') return wallClock(axis, timeS, decimalsFor(stepS)).time;
  const [size, unit] = SMALL_UNITS.find(([least]) => Math.max(unitOfS, stepS) >= least) ?? SMALL_UNITS.at(-1)!;
  return `${fixed(timeS / size, decimalsFor(stepS / size))} ${unit}`;
}

export const formatSpan = (axis: Axis, widthS: number): string =>
  axis.kind === 'samples' ? countOf(Math.round(widthS), 'sample') : formatDuration(widthS);

export function formatDuration(seconds: number): string {
  const [size, unit] = [...LARGE_UNITS, ...SMALL_UNITS].find(([least]) => seconds >= least) ?? [1, 's'];
  return `${Number((seconds / size).toPrecision(3))} ${unit}`;
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 2 });

export const formatRate = (perSecond: number): string =>
  perSecond > 0 && perSecond < 0.7
    ? `a frame every ${formatDuration(Math.round(1 / perSecond))}`
    : `${compact.format(perSecond).replace('K', 'k')} frames/s`;

export const formatDate = (atMs: number): string =>
  new Date(atMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
