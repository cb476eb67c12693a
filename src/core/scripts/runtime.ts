// What runs in a script's worker around the user's code. These functions travel as text, so each may use only its arguments.
import { LIMITS } from '../limits';
import { shortDecimal } from './decimal';
import type { DecodeReply, DecodeRequest, TransformRequest } from './messages';
import { ROW_CODES } from './messages';
import type { Program, Surroundings } from './program';
import { explainer, programOf } from './program';
import type { RowFacts, Rows } from './rows';
import { gatherRows } from './rows';

export type Console = Record<'log' | 'info' | 'warn' | 'error' | 'debug', (...values: unknown[]) => void>;

export interface Script {
  /** Only a runtime has this. It reads a request in its own way. */
  read?: (request: never) => Pick<DecodeReply, 'complaint'>;
  parse?: (line: string) => unknown;
  parseBytes?: (bytes: Uint8Array) => unknown;
  transform?: (value: number, timeS: number) => unknown;
}

export type Setting = Surroundings<Script> & RowFacts;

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

/** Runs the user's code from its top. */
type Start<Facts, Helpers> = (setting: Setting & Facts, helpers: Helpers, console: Console, rows: Rows) => Script;

const startJavaScript: Start<object, object> = ({ load }, _helpers, console) => load(console);

/** Returns what answers the engine's requests. */
function serve(
  setting: Setting,
  helpers: {
    explainer: typeof explainer;
    gatherRows: typeof gatherRows;
    shortDecimal: typeof shortDecimal;
    splitLines: typeof splitLines;
    start: Start<Setting, object>;
  },
): (request: DecodeRequest | TransformRequest) => object {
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
  const console: Console = { log: print, info: print, warn: print, error: print, debug: print };
  const rows = helpers.gatherRows(setting, explain, helpers.shortDecimal);
  const readLines = helpers.splitLines(setting, rows);
  let script: Script | undefined;

  const decode = (request: DecodeRequest, { read, parse, parseBytes }: Script): DecodeReply => {
    const { bytes, offset, ends, after } = request;
    let more;
    if (read) more = read(request as never);
    else if (parseBytes) {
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
    return { ...rows.take(), printed, ...more };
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
      script ??= helpers.start(setting, helpers, console, rows);
      return 'bytes' in request ? decode(request, script) : transformAll(request, script);
    } catch (error) {
      return explain(error);
    }
  };
}

/** The worker for a decoder or a computed channel. */
export function workerSource<Facts extends object, Helpers extends object>(
  code: string,
  more?: { start: Start<Facts, Helpers>; helpers: Helpers; facts: Facts; parts?: string[] },
): Program {
  const { lineBytes, channelsPerSource, scriptShapes, scriptValues, jsonDepth } = LIMITS;
  return programOf(code, {
    serve,
    helpers: {
      explainer,
      gatherRows,
      shortDecimal,
      splitLines,
      ...more?.helpers,
      start: (more?.start ?? startJavaScript) as Start<object, object>,
    },
    parts: more?.parts,
    facts: {
      ...more?.facts,
      codes: ROW_CODES,
      limits: { lineBytes, channelsPerSource, scriptShapes, scriptValues, jsonDepth },
    },
    names: ['parse', 'parseBytes', 'transform'],
  });
}
