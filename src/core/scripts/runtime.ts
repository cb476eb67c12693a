// What runs in a script's worker around the user's code. These functions travel as text, so each may use only its arguments.
import { LIMITS } from '../limits';
import type { DecodeReply, DecodeRequest, TransformRequest } from './messages';
import { ROW_CODES } from './messages';
import type { Explain, Program, Surroundings } from './program';
import { explainer, programOf } from './program';

interface Script {
  parse?: (line: string) => unknown;
  parseBytes?: (bytes: Uint8Array) => unknown;
  transform?: (value: number, timeS: number) => unknown;
}

interface Setting extends Surroundings<Script> {
  codes: typeof ROW_CODES;
  limits: Pick<typeof LIMITS, 'lineBytes' | 'channelsPerSource' | 'scriptShapes' | 'scriptValues' | 'jsonDepth'>;
}

interface Rows {
  frame(start: number, end: number, call: () => unknown, isQuiet?: boolean): void;
  note(...numbers: number[]): void;
  take(): Omit<DecodeReply, 'printed'>;
}

/** Turns whatever a script returns into rows of numbers. */
function gatherRows({ codes, limits }: Setting, explain: Explain): Rows {
  const shapeIds = new Map<string, number>();
  const arrayShapes: number[] = [];
  let reply: Omit<DecodeReply, 'printed' | 'frames'> = { shapes: [], texts: [] };
  let out = new Float64Array(65_536);
  let length = 0;

  const reserve = (more: number): void => {
    if (length + more <= out.length) return;
    if (length + more > limits.scriptValues) throw new RangeError('It returns too many values at once.');
    const larger = new Float64Array(2 * (length + more));
    larger.set(out);
    out = larger;
  };
  const shapeOf = (names: string[], isText: boolean[]): number => {
    const key = `${names.join('\0')}\0${isText.join()}`;
    if (shapeIds.has(key)) return shapeIds.get(key)!;
    if (names.length > limits.channelsPerSource || shapeIds.size >= limits.scriptShapes)
      throw new RangeError('It returns too many different names. Make the changing part a value.');
    reply.shapes.push(names.map((name, i) => ({ name, isText: isText[i]! })));
    return shapeIds.set(key, shapeIds.size).size - 1;
  };
  const numberOf = (value: unknown): number => {
    if (typeof value === 'number') return value;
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

  return {
    note,
    frame(start, end, call, isQuiet) {
      reserve(3);
      const head = length;
      length += 3;
      try {
        const result = call();
        if (result instanceof Promise) throw new TypeError('It returns a promise. Scripts cannot be async.');
        let rows = 0;
        if (Array.isArray(result) && typeof result[0] === 'object' && result[0] !== null)
          for (const row of result) rows += addRow(row);
        else rows = addRow(result);
        out[head] = start;
        out[head + 1] = end;
        out[head + 2] = rows || codes.nothing;
        if (rows === 0 && isQuiet) length = head;
      } catch (error) {
        const { failure, line = 0 } = explain(error);
        length = head;
        note(start, end, codes.threw, reply.texts.push(failure) - 1, line);
      }
    },
    take() {
      const taken = { ...reply, frames: out.slice(0, length) };
      reply = { shapes: [], texts: [] };
      length = 0;
      return taken;
    },
  };
}

/** Returns what calls `parse` for each whole line of a request. */
function splitLines(
  { codes, limits }: Setting,
  rows: Rows,
): (request: DecodeRequest, parse: (line: string) => unknown) => void {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const isLineEnd = (byte: number): boolean => byte === 10 || byte === 13;
  let unfinished: Uint8Array = new Uint8Array(0);
  /** Why the rest of the present line is not to be read. */
  let skipping: number | undefined;

  return ({ bytes: fresh, offset: freshOffset, after }, parse) => {
    const bytes = new Uint8Array(unfinished.length + fresh.length + (after === 'end' ? 1 : 0)).fill(10, -1);
    bytes.set(unfinished);
    bytes.set(fresh, unfinished.length);
    const offset = freshOffset - unfinished.length;
    const whole = bytes.findLastIndex(isLineEnd) + 1;
    const text = decoder.decode(bytes.subarray(0, whole));
    const isAscii = text.length === whole;
    let line = '';
    const call = (): unknown => parse(line);
    for (let start = 0, lineFeed = -1, carriageReturn = -1; start < whole;) {
      if (lineFeed < start) lineFeed = (isAscii ? text.indexOf('\n', start) : bytes.indexOf(10, start)) >>> 0;
      if (carriageReturn < start)
        carriageReturn = (isAscii ? text.indexOf('\r', start) : bytes.indexOf(13, start)) >>> 0;
      const end = Math.min(lineFeed, carriageReturn);
      const code = skipping ?? (end - start > limits.lineBytes ? codes.tooLong : undefined);
      skipping = undefined;
      if (code !== undefined) rows.note(offset + start, offset + end, code);
      else if (end > start) {
        line = isAscii ? text.slice(start, end) : decoder.decode(bytes.subarray(start, end));
        rows.frame(offset + start, offset + end, call);
      }
      start = end + 1;
    }
    unfinished = bytes.slice(whole);
    if (unfinished.length > limits.lineBytes) skipping = codes.tooLong;
    else if (after && unfinished.length > 0) skipping ??= codes.cutOff;
    if (skipping !== undefined) unfinished = new Uint8Array(0);
    if (after !== 'reopened' || skipping === undefined) return;
    rows.note(offset + whole, offset + bytes.length, skipping);
    skipping = undefined;
  };
}

/** Returns what answers the engine's requests. */
function serve(
  setting: Setting,
  helpers: { explainer: typeof explainer; gatherRows: typeof gatherRows; splitLines: typeof splitLines },
): (request: DecodeRequest | TransformRequest) => object {
  const { load } = setting;
  const explain = helpers.explainer(setting);
  let printed: string[] = [];
  const spell = (value: unknown): string => {
    try {
      if (typeof value === 'object')
        return JSON.stringify(ArrayBuffer.isView(value) ? [...(value as Uint8Array)] : value);
    } catch {
      // It is circular, or holds a BigInt.
    }
    return String(value);
  };
  const print = (...values: unknown[]): void =>
    void (printed.length < 200 && printed.push(values.map(spell).join(' ').slice(0, 500)));
  const console = { log: print, info: print, warn: print, error: print, debug: print };
  const rows = helpers.gatherRows(setting, explain);
  const readLines = helpers.splitLines(setting, rows);
  let script: Script | undefined;

  const decode = (request: DecodeRequest, { parse, parseBytes }: Script): DecodeReply => {
    const { bytes, offset, ends, after } = request;
    if (parseBytes) {
      for (const [i, end] of ends.entries())
        rows.frame(
          offset + (ends[i - 1] ?? 0),
          offset + end,
          () => parseBytes(bytes.slice(ends[i - 1] ?? 0, end)),
          true,
        );
    } else if (parse) readLines(request, parse);
    else throw new Error('It needs a function parse(line), or parseBytes(bytes).');
    if (after === 'reopened') script = undefined;
    return { ...rows.take(), printed };
  };
  const transformAll = ({ times, values }: TransformRequest, { transform }: Script): object => {
    if (!transform) throw new Error('It needs a function transform(value, timeS).');
    return {
      values: values.map((value, i) => (Number.isNaN(value) ? NaN : Number(transform(value, times[i]!) ?? NaN))),
    };
  };
  return (request) => {
    printed = [];
    try {
      script ??= load(console);
      return 'bytes' in request ? decode(request, script) : transformAll(request, script);
    } catch (error) {
      return explain(error);
    }
  };
}

/** The worker for a decoder or a computed channel. */
export function workerSource(code: string): Program {
  const { lineBytes, channelsPerSource, scriptShapes, scriptValues, jsonDepth } = LIMITS;
  return programOf(code, {
    serve,
    helpers: { explainer, gatherRows, splitLines },
    facts: { codes: ROW_CODES, limits: { lineBytes, channelsPerSource, scriptShapes, scriptValues, jsonDepth } },
    names: ['parse', 'parseBytes', 'transform'],
  });
}
