// Small builders for what operations give.
import type { Axis, Quantity, Signal, Table, TableColumn } from '../data';

type Details = Partial<Record<'uncertainty' | 'at' | 'until', number | undefined>> & {
  label?: string;
  reason?: string;
};

const labelOf = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase());

/** A value that is not a finite number becomes null, with `reason`. */
export function quantity(name: string, value: number, unit: string, details: Details = {}): Quantity {
  const { label = labelOf(name), reason = 'The data does not determine it.', ...numbers } = details;
  if (!Number.isFinite(value)) return { name, label, value: null, unit, reason };
  const known = Object.entries(numbers).filter(([, number]) => Number.isFinite(number));
  return { name, label, value, unit, ...Object.fromEntries(known) };
}

export const column = ({ name, unit }: Axis, values: TableColumn['values']): TableColumn => ({ name, unit, values });
export const tableOf = (...columns: TableColumn[]): Table => ({ kind: 'table', columns });

/** The same samples with other values. */
export const withY = (signal: Signal, y: Float64Array, yAxis: Partial<Axis> = {}): Signal => ({
  ...signal,
  y,
  yAxis: { ...signal.yAxis, ...yAxis },
});

const bracketed = (unit: string): string => (/[/·²]/.test(unit) ? `(${unit})` : unit);
const singular = (unit: string): string => (unit === 'samples' ? 'sample' : unit);

export function per(unit: string, divisor: string): string {
  if (unit === divisor) return '';
  return divisor ? `${unit || '1'}/${bracketed(singular(divisor))}` : unit;
}

export function times(unit: string, factor: string): string {
  if (!unit || !factor) return unit || factor;
  if (unit.endsWith(`/${factor}`)) return unit.slice(0, -factor.length - 1).replace(/^1$/, '');
  return unit === factor ? `${bracketed(unit)}²` : `${unit}·${factor}`;
}

/** Hz only where x is truly seconds. */
export function frequencyUnit({ basis, xAxis }: Signal): string {
  return basis === 'seconds' || basis === 'arrival' ? 'Hz' : per('1', xAxis.unit);
}

/** For notes and errors. */
export const amount = (value: number, unit = ''): string => `${Number(value.toPrecision(4))} ${unit}`.trim();
