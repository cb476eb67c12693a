// From what a parser returns to channels. These functions travel as text, so each may use only its arguments.
import type { StudioSettings } from '../../project/script';
import type { ShapeField } from '../../scripts/messages';
import type { Rows } from '../../scripts/rows';

/** A list is a row, and a list of lists is several. Beside lists, single values come first in every row. */
export function rowsIn(result: unknown): ArrayLike<unknown>[] {
  const MOST_ROWS = 10_000;
  const isList = (value: unknown): value is unknown[] => Array.isArray(value) || ArrayBuffer.isView(value);
  if (result instanceof Promise) throw new TypeError('It returns a promise. Scripts cannot be async.');
  if (!isList(result)) return typeof result === 'number' || (typeof result === 'string' && result) ? [[result]] : [];
  if (!result.some((item) => typeof item === 'object' && isList(item))) return result.length > 0 ? [result] : [];
  const singles = result.filter((item) => !isList(item));
  const lists = result.filter(isList).filter(({ length }) => length > 0);
  if (singles.length === 0) return lists;
  const length = Math.min(MOST_ROWS, Math.max(1, ...lists.map((list) => list.length)));
  return Array.from({ length }, (_, i) => [...singles, ...lists.map((list) => list[Math.min(i, list.length - 1)])]);
}

/** A number if all of it is a decimal one, and otherwise its text. */
export function readCell(cell: unknown): number | string {
  if (typeof cell === 'number') return cell;
  const text = (typeof cell === 'string' ? cell : ((cell as boolean | undefined)?.toString() ?? '')).trim();
  const number = text === '' || (text[0] === '0' && text[1]! > '9' && !/^0e/i.test(text)) ? NaN : Number(text);
  return number === number || /^[-+]?(?:nan|inf)$/i.test(text) ? number : text;
}

/**
 * Returns what writes one row, given a value for each dataset, or nothing for one that the row has not reached. A channel
 * holds either numbers or texts, so the first value decides, and a text among numbers goes to a channel beside them.
 */
export function cellWriter(
  { datasets }: StudioSettings,
  rows: Rows,
): (values: (number | string | undefined)[]) => void {
  const [ABSENT, NUMBER, TEXT, BOTH] = [0, 1, 2, 3];
  const kinds = Uint8Array.from(datasets, ({ isNumber, unit }) => (isNumber || unit ? NUMBER : ABSENT));
  const pattern = new Uint8Array(datasets.length).fill(BOTH + 1);
  const shapes = new Map<string, number>();
  const out = new Float64Array(2 * datasets.length);
  let shape: number | undefined;

  const fields = (): ShapeField[] =>
    datasets.flatMap(({ key, name, unit }, i) => [
      ...(pattern[i] === ABSENT ? [] : [{ key, name, unit, isText: pattern[i] === TEXT }]),
      ...(pattern[i] === BOTH ? [{ key: `${key}_text`, name: `${name} text`, isText: true }] : []),
    ]);
  return (values) => {
    let count = 0;
    for (let i = 0; i < datasets.length; i++) {
      const value = values[i];
      const isText = typeof value === 'string' && value !== '';
      if (isText || typeof value === 'number') kinds[i] ||= isText ? TEXT : NUMBER;
      let kind = value === undefined ? ABSENT : kinds[i]!;
      if (kind === TEXT) out[count++] = value === '' ? NaN : rows.text(String(value));
      else if (kind !== ABSENT) {
        const number = typeof value === 'number' ? value : value === 'true' ? 1 : value === 'false' ? 0 : NaN;
        out[count++] = number;
        if (isText && number !== number && !datasets[i]!.isNumber) kinds[i] = kind = BOTH;
        if (kind === BOTH) out[count++] = isText ? rows.text(value) : NaN;
      }
      if (pattern[i] !== kind) shape = undefined;
      pattern[i] = kind;
    }
    if (shape === undefined) {
      const key = pattern.join('');
      shapes.set(key, (shape = shapes.get(key) ?? rows.shape(fields())));
    }
    rows.row(shape, out, count);
  };
}
