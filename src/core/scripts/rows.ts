// The rows that a script's worker replies with. This travels as text, so it may use only its arguments.
import type { LIMITS } from '../limits';
import type { shortDecimal } from './decimal';
import type { DecodeReply, ROW_CODES, ShapeField } from './messages';
import type { Explain } from './program';

export interface RowFacts {
  codes: typeof ROW_CODES;
  limits: Pick<typeof LIMITS, 'lineBytes' | 'channelsPerSource' | 'scriptShapes' | 'scriptValues' | 'jsonDepth'>;
}

export interface Rows {
  /** For a runtime that makes its own rows: `write` adds them, and returns how many. */
  record(start: number, end: number, write: () => number, isQuiet?: boolean): void;
  shape(fields: ShapeField[]): number;
  /** The value that stands for a text. */
  text(text: string): number;
  row(shape: number, values: Float64Array, count: number): void;
  frame(start: number, end: number, call: () => unknown, isQuiet?: boolean): void;
  note(...numbers: number[]): void;
  take(): Omit<DecodeReply, 'printed'>;
}

/** Turns whatever a script returns into rows of numbers. */
export function gatherRows({ codes, limits }: RowFacts, explain: Explain, decimalOf: typeof shortDecimal): Rows {
  const shapeIds = new Map<string, number>();
  const arrayShapes: number[] = [];
  let reply: Omit<DecodeReply, 'printed' | 'frames'> = { shapes: [], texts: [] };
  let out = new Float64Array(65_536);
  let length = 0;
  let shapeCount = 0;

  const reserve = (more: number): void => {
    if (length + more <= out.length) return;
    if (length + more > limits.scriptValues) throw new RangeError('It returns too many values at once.');
    const larger = new Float64Array(2 * (length + more));
    larger.set(out);
    out = larger;
  };
  const shape = (fields: ShapeField[]): number => {
    if (fields.length > limits.channelsPerSource || shapeCount >= limits.scriptShapes)
      throw new RangeError('It returns too many different names. Make the changing part a value.');
    reply.shapes.push(fields);
    return shapeCount++;
  };
  const shapeOf = (names: string[], isText: boolean[]): number => {
    const key = `${names.join('\0')}\0${isText.join()}`;
    if (!shapeIds.has(key)) shapeIds.set(key, shape(names.map((name, i) => ({ name, isText: isText[i]! }))));
    return shapeIds.get(key)!;
  };
  const numberOf = (value: unknown): number => {
    if (typeof value === 'number') return value;
    const decimal = typeof value === 'string' ? decimalOf(value) : NaN;
    if (decimal === decimal) return decimal;
    const number = Number(value);
    return number === 0 && (value === null || (typeof value === 'string' && value.trim() === '')) ? NaN : number;
  };
  const addArray = (row: ArrayLike<unknown>): boolean => {
    reserve(row.length + 1);
    let hasNumber = false;
    for (let i = 0; i < row.length; i++)
      hasNumber = Number.isFinite((out[length + 1 + i] = numberOf(row[i]))) || hasNumber;
    // A banner that is split on commas is no row of gaps.
    if (!hasNumber && arrayShapes[row.length] === undefined) return false;
    out[length] = arrayShapes[row.length] ??= shapeOf(
      Array.from(row, () => ''),
      Array.from(row, () => false),
    );
    length += row.length + 1;
    return true;
  };
  const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);
  const addObject = (row: object): boolean => {
    const [names, isText, values]: [string[], boolean[], number[]] = [[], [], []];
    const visit = (part: object, path: string, depth: number): void => {
      if (depth > limits.jsonDepth) throw new RangeError('What it returns is nested too deeply.');
      for (const [key, value] of Object.entries(part) as [string, unknown][]) {
        if (typeof value === 'object' && value !== null) visit(value, `${path}${key}.`, depth + 1);
        else if (value !== undefined) {
          const number = numberOf(value);
          const text =
            typeof value === 'string' && Number.isNaN(number) && !/^\s*(?:-?(?:nan|inf))?\s*$/i.test(value) && value;
          names.push(path + key);
          isText.push(text !== false);
          values.push(text === false ? number : reply.texts.push(text) - 1);
        }
      }
    };
    visit(row, '', 0);
    if (names.length === 0) return false;
    reserve(values.length + 1);
    out[length] = shapeOf(names, isText);
    out.set(values, length + 1);
    length += values.length + 1;
    return true;
  };
  const addRow = (row: unknown): number =>
    Number(
      isList(row)
        ? addArray(row)
        : typeof row === 'object'
          ? row !== null && addObject(row)
          : row !== undefined && row !== false && addArray([row]),
    );
  const note = (...numbers: number[]): void => {
    reserve(numbers.length);
    for (const number of numbers) out[length++] = number;
  };

  const addResult = (result: unknown): number => {
    if (result instanceof Promise) throw new TypeError('It returns a promise. Scripts cannot be async.');
    if (!Array.isArray(result) || typeof result[0] !== 'object' || result[0] === null) return addRow(result);
    let rows = 0;
    for (const row of result) rows += addRow(row);
    return rows;
  };
  const record: Rows['record'] = (start, end, write, isQuiet) => {
    reserve(3);
    const head = length;
    length += 3;
    try {
      const rows = write();
      out[head] = start;
      out[head + 1] = end;
      out[head + 2] = rows || codes.nothing;
      if (rows === 0 && isQuiet) length = head;
    } catch (error) {
      if ((error as { isFatal?: boolean } | undefined)?.isFatal) throw error;
      const { failure, line = 0 } = explain(error);
      length = head;
      note(start, end, codes.threw, reply.texts.push(failure) - 1, line);
    }
  };

  return {
    note,
    record,
    shape,
    frame: (start, end, call, isQuiet) => record(start, end, () => addResult(call()), isQuiet),
    text: (text) => reply.texts.push(text) - 1,
    row(id, values, count) {
      reserve(count + 1);
      out[length++] = id;
      for (let i = 0; i < count; i++) out[length++] = values[i]!;
    },
    take() {
      const taken = { ...reply, frames: out.slice(0, length) };
      reply = { shapes: [], texts: [] };
      length = 0;
      return taken;
    },
  };
}
