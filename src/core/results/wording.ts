import type { ZodType } from 'zod';
import type { Operation } from '../analysis/catalogue/operation';
import type { Quantity } from '../analysis/data';
import type { Result, Results } from '../project/analysis';
import { countOf } from '../text';
import { idOf } from './lineage';

const DIGITS = 6;
/** Of a value. A smaller uncertainty is only the rounding of doubles. */
const ROUNDING = 1e-10;
const LEAST_TIME_S = 1e-15;
const PREFIXES = ['p', 'n', 'µ', 'm', '', 'k', 'M', 'G'];
/** By unit, the least and most powers of 1,000 that people use with it. */
const PREFIXED: Record<string, [number, number]> = { s: [-4, 0], Hz: [0, 3], V: [-3, 1], A: [-4, 1] };

export function numberText(value: number, digits = DIGITS): string {
  if (Number.isNaN(value)) return '–';
  if (Number.isSafeInteger(value) && Math.abs(value) < 1e12) return String(value);
  const near = Number(value.toPrecision(digits));
  return Math.abs(near) >= 1e-4 && Math.abs(near) < 1e12 ? String(near) : near.toExponential().replace('e+', 'e');
}

/** An uncertainty gets two digits, and the value ends where they do. */
export function quantityText({ value, unit, uncertainty }: Pick<Quantity, 'value' | 'unit' | 'uncertainty'>): string {
  if (value === null) return '–';
  const [least, most] = Object.hasOwn(PREFIXED, unit) ? PREFIXED[unit]! : [0, 0];
  // Such as the jitter of a perfect clock, which is only the rounding of its times.
  if (unit === 's' && value !== 0 && Math.abs(value) < LEAST_TIME_S) return '< 1 fs';
  const size = Math.abs(Number(value.toPrecision(DIGITS))) || 1;
  const power = Math.min(most, Math.max(least, Math.floor(Math.log10(size) / 3)));
  const isTold = uncertainty !== undefined && uncertainty > ROUNDING * Math.abs(value);
  const [shown, spread] = [value / 1000 ** power, isTold ? uncertainty / 1000 ** power : 0];
  const decimals = 1 - Math.floor(Math.log10(spread));
  const digits = Math.floor(Math.log10(Math.abs(shown) || spread)) + 1 + decimals;
  let text = numberText(shown);
  if (decimals >= 0 && decimals <= DIGITS) text = `${shown.toFixed(decimals)} ± ${spread.toFixed(decimals)}`;
  else if (spread > 0) text = `${numberText(shown, Math.min(10, Math.max(1, digits)))} ± ${numberText(spread, 2)}`;
  return `${text} ${PREFIXES[power + 4]}${unit}`.trim();
}

/** One sentence from which a person could make it again. */
export function recipeText({ recipe }: Result, results: Results, operations: Record<string, Operation>): string {
  const exact = (value: number): string => numberText(value, 10);
  const span =
    ('from' in recipe && recipe.from !== undefined ? ` from ${exact(recipe.from)}` : '') +
    ('to' in recipe && recipe.to !== undefined ? ` to ${exact(recipe.to)}` : '');
  const at = 'at' in recipe && recipe.at !== undefined ? ` at ${exact(recipe.at)} s` : '';
  if (recipe.kind === 'channel') return `The channel ${recipe.channel}${span}.`;
  if (recipe.kind === 'grid') return `${countOf(recipe.channels.length, 'channel')} in rows of ${recipe.columns}${at}.`;
  if (recipe.kind === 'frame') return `A frame of ${recipe.source}${at}.`;
  if (recipe.kind === 'given') return `From ${recipe.origin}.`;
  const names = recipe.inputs.map((input) => results[idOf(input)]?.name ?? input).join(' and ');
  const operation = Object.hasOwn(operations, recipe.operation) ? operations[recipe.operation] : undefined;
  const fields = (operation?.params.shape ?? {}) as Record<string, ZodType | undefined>;
  const params = Object.entries(recipe.params).map(
    ([key, value]) => `${fields[key]?.meta()?.title ?? key} = ${JSON.stringify(value)}`,
  );
  const label = operation?.label ?? recipe.operation;
  return `${label}${names && ` of ${names}`}${span}${params.length > 0 ? `, with ${params.join(', ')}` : ''}.`;
}
