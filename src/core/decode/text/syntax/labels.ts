import { LIMITS } from '../../../limits';
import type { Field, Value } from './line';
import { splitUnit } from './units';

const MOST_WORDS = 10;
/** Needs no tidying. Each word of a message is tried as a column's name, so this is worth a short cut. */
const PLAIN_WORD = /^[a-zA-Z]\w*$/;

/** Tidies a printed label, or returns nothing if it is a sentence or has no letters or digits to name it by. */
export function labelOf(printed: string): string | undefined {
  if (printed.length > 4 * LIMITS.labelLength) return undefined;
  if (printed === '') return undefined;
  if (PLAIN_WORD.test(printed) && printed.length <= LIMITS.labelLength) return printed;
  const label = printed
    .replace(/^(?:[\s>*#$"'{<[(]|-(?!\d))+(?=[^\s])|(?: is)?[\s."']*$/gu, '')
    .replace(/^([^[(]*)[\])]$/, '$1')
    .replace(/\s+/g, ' ');
  const isLabel = /[\p{L}\p{N}@]/u.test(label) && !label.includes('\uFFFD');
  return isLabel && label.length <= LIMITS.labelLength && label.split(' ').length <= MOST_WORDS ? label : undefined;
}

/** The fields for one label and the values after it: one value, one quantity in several units, or a list. */
export function fieldsOf(label: string, scope: string, values: Value[]): Field[] {
  const { name, unit } = splitUnit(label);
  const units = new Set(values.map((value) => value.unit));
  // A unit printed once, after a list, is for all of it. After two values it is more likely a conversion's.
  const isLastAlone = values.length > 2 && values.slice(0, -1).every((value) => !value.unit);
  const sharedUnit = unit || (isLastAlone ? values.at(-1)!.unit : '');
  const isList = units.size < values.length;
  const [, stem = '', names = name] = /^(.*?) ?\((.*)\)$/.exec(name) ?? [];
  const parts = names.split(/ ?[/,] ?/).map((part) => `${stem} ${part}`.trim());
  const isNamedEach = values.length > 1 && parts.length === values.length;
  return values.map((value, i) => ({
    ...value,
    unit: value.unit || sharedUnit,
    label: isNamedEach ? parts[i]! : isList ? `${name} ${i + 1}` : name,
    scope,
  }));
}

/** In `Rotation X: 1, Y: 2, Z: 3 rad/s`, the Y and Z are rotations too, and the unit is for all three. */
export function joinAxes(fields: Field[]): void {
  for (const [i, x] of fields.entries()) {
    const stem = /^(?:(.+) )?x$/i.exec(x.label);
    const [y, z] = [fields[i + 1], fields[i + 2]];
    if (!stem || y?.label.toLowerCase() !== 'y') continue;
    const axes = z?.label.toLowerCase() === 'z' ? [x, y, z] : [x, y];
    for (const axis of axes) {
      if (stem[1] && axis !== x) axis.label = `${stem[1]} ${axis.label}`;
      axis.unit ||= axes.at(-1)!.unit;
    }
  }
}

/** The second `x` of a line is `x 2`. */
export function numberRepeatedLabels(fields: Field[]): Field[] {
  const seen = new Map<string, number>();
  for (const field of fields) {
    const key = `${field.scope}\n${field.label}\n${field.unit}`;
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    if (count > 1) field.label += ` ${count}`;
  }
  return fields;
}
