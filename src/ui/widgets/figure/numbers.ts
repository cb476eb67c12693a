import { clamp } from '../../kit/clamp';

/** A worked-out value, to so many digits. */
export function rounded(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return '–';
  const near = Number(value.toPrecision(digits));
  const isPlain = near === 0 || (Math.abs(near) >= 1e-4 && Math.abs(near) < 1e9);
  return isPlain ? String(near) : near.toExponential().replace('e+', 'e');
}

export const withUnit = (text: string, unit: string): string => (unit ? `${text}\u00A0${unit}` : text);

/** With k, M or G before the unit, as the size calls for. */
export function hertz(hz: number, digits = 4): string {
  const power = clamp(Math.floor(Math.log10(Number(hz.toPrecision(digits))) / 3) || 0, 0, 3);
  return withUnit(rounded(hz / 1000 ** power, digits), `${['', 'k', 'M', 'G'][power]}Hz`);
}

/** Says that a picture was made from only a share of the samples, if it was. */
export const thinning = (share: number): string | false =>
  share < 1 &&
  `Thinned to ${share > 0.5 ? `${Math.floor(share * 100)}% of the` : `1 in ${rounded(1 / share, 3)}`} samples`;
