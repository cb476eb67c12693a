// The `sonde` of a macro, which sonde.py wraps for Python. It travels as text, so it may use only its arguments.
import type { Data, Image, imageOf, Signal, Table } from '../analysis/data';

/** The way from a macro's worker to the page. */
export interface Line {
  ask(name: string, input: object): Promise<unknown>;
  show(name: unknown, items: unknown[]): void;
}

interface Labels {
  name?: string;
  unit?: string;
  xName?: string;
  xUnit?: string;
  look?: Signal['look'];
}

export type Api = Record<string, (...args: never[]) => unknown>;

export function makeApi(line: Line, helpers: { imageOf: typeof imageOf }): Api {
  const awaited = <Value>(value: Value): Value => {
    if (value instanceof Promise)
      throw new TypeError('It was given a promise. Put await before the call that made it.');
    return value;
  };
  const listOf = (values: unknown, what: string): unknown[] | Float64Array => {
    if (values instanceof Float64Array) return values;
    if (typeof awaited(values) !== 'object' || !(Symbol.iterator in Object(values)))
      throw new TypeError(`${what} must be a list.`);
    return Array.from(values as Iterable<unknown>);
  };
  const isNumeric = (value: unknown): boolean => ['number', 'bigint', 'boolean'].includes(typeof (value ?? NaN));
  const numbersOf = (values: unknown, what: string): Float64Array => {
    const list = listOf(values, what);
    if (list instanceof Float64Array) return list;
    const wrong = list.findIndex((value) => !isNumeric(value));
    if (wrong !== -1) throw new TypeError(`${what} must hold numbers, but item ${wrong} is not one.`);
    return Float64Array.from(list, (value) => Number(value ?? NaN));
  };
  const only = <Options extends object>(options: Options, ...known: (keyof Options & string)[]): Options => {
    const stray = Object.keys(options).find((key) => !(known as string[]).includes(key));
    if (stray) throw new TypeError(`There is no option "${stray}". Choose from: ${known.join(', ')}.`);
    return options;
  };
  const several = (data: unknown): unknown[] => (Array.isArray(data) ? data : [data]).map(awaited);
  const isNamed = (signals: unknown): signals is Record<string, Signal> =>
    typeof awaited(signals) === 'object' && !Array.isArray(signals) && typeof Object(signals).kind !== 'string';
  const renamed = (signals: Record<string, Signal>): Signal[] =>
    Object.entries(signals).map(([name, signal]) => ({ ...awaited(signal), yAxis: { ...signal.yAxis, name } }));

  return {
    channels: () => line.ask('channels', {}),
    objects: () => line.ask('objects', {}),
    operations: (name?: string) => line.ask('operations', { name }),
    read: (id: string, range: object = {}) => line.ask('read', { ...range, id }),
    apply: (operation: string, inputs: unknown = [], params: object = {}) =>
      line.ask('apply', { operation, inputs: several(inputs), params }),
    keep: (data: Data, name: string) => line.ask('keep', { data: awaited(data), name }),
    show: (data: Data, title?: string) => line.show(title, [awaited(data)]),
    plot: (signals: unknown, title?: string) =>
      line.show(title, isNamed(signals) ? renamed(signals) : several(signals)),

    signal(x: unknown, y: unknown, labels: Labels = {}): Signal {
      const { name = 'Value', unit = '', look } = only(labels, 'name', 'unit', 'xName', 'xUnit', 'look');
      const { xUnit = labels.xName ? '' : 's' } = labels;
      const [basis, usualName] = (
        xUnit === 's'
          ? ['seconds', 'Time']
          : xUnit === 'Hz'
            ? ['frequency', 'Frequency']
            : xUnit === 'samples'
              ? ['samples', 'Sample']
              : ['other', 'x']
      ) satisfies [Signal['basis'], string];
      const axes = { xAxis: { name: labels.xName ?? usualName, unit: xUnit }, yAxis: { name, unit } };
      return { kind: 'signal', x: numbersOf(x, 'x'), y: numbersOf(y, 'y'), ...axes, basis, ...(look && { look }) };
    },
    table: (columns: object, units: Record<string, string> = {}): Table => ({
      kind: 'table',
      columns: Object.entries(columns).map(([name, values]) => {
        const list = listOf(values, `The column "${name}"`);
        return {
          name,
          unit: Object.hasOwn(units, name) ? units[name]! : '',
          values: list.every(isNumeric)
            ? numbersOf(list, name)
            : Array.from(list as (string | number | undefined)[], (cell) => String(cell ?? '')),
        };
      }),
    }),
    image(width: number, height: number, values: unknown, labels: Pick<Labels, 'name' | 'unit'> = {}): Image {
      const { name = 'Value', unit = '' } = only(labels, 'name', 'unit');
      return helpers.imageOf(width, height, numbersOf(values, 'values'), { name, unit });
    },
  };
}
