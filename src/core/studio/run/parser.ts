// Runs a parser and its transforms as Serial Studio does. `start` travels as text, so it may use only its arguments.
import type { ScriptConfig, StudioSettings } from '../../project/script';
import { shortDecimal } from '../../scripts/decimal';
import type { LuaFacts, LuaHelpers } from '../../scripts/lua/bridge';
import type { DecodeRequest } from '../../scripts/messages';
import type { Program } from '../../scripts/program';
import type { Rows } from '../../scripts/rows';
import type { Console, Script, Setting } from '../../scripts/runtime';
import { workerSource } from '../../scripts/runtime';
import { cellWriter, rowsIn, readCell } from './cells';
import type { LibraryFacts } from './scriptLibrary';
import { IDLE_FUNCTIONS, NOTIFYING_FUNCTIONS, scriptLibrary } from './scriptLibrary';

declare function btoa(bytes: string): string;

export interface FramesRequest extends Pick<DecodeRequest, 'after'> {
  /** The payloads, one after another. */
  bytes: Uint8Array;
  /** For each frame: its start and end in the stream, its payload's length or a row code, and its time in seconds. */
  frames: Float64Array;
}

interface Facts extends LibraryFacts {
  lua: LuaFacts | undefined;
  luaParser: string | undefined;
}
type Helpers = Partial<LuaHelpers> & {
  cellWriter: typeof cellWriter;
  rowsIn: typeof rowsIn;
  readCell: typeof readCell;
  scriptLibrary: typeof scriptLibrary;
  shortDecimal: typeof shortDecimal;
};
type Callable = (...args: unknown[]) => unknown;

function start(setting: Setting & Facts, helpers: Helpers, console: Console, rows: Rows): Script {
  const { studio, luaParser } = setting;
  const { datasets, input } = studio;
  const [raw, final] = [datasets.map((): unknown => 0), datasets.map((): unknown => 0)];
  const library = helpers.scriptLibrary(setting, { raw, final }, console);
  Object.assign(globalThis, library);
  const lua = setting.lua && helpers.openLua!(setting.lua, helpers as LuaHelpers, console.log);
  for (const [name, value] of Object.entries(library)) lua?.define(name, value);
  const { parse } = (luaParser === undefined ? setting.load(console) : lua!.start(luaParser, 'parse')) as {
    parse?: Callable;
  };
  if (!parse) throw new Error('It needs a function parse(frame).');

  let complaint: string | undefined;
  const complained = new Set<string>();
  const complain = (name: string, error: unknown): void => {
    const { line, isFatal } = (error ?? {}) as { line?: number; isFatal?: boolean };
    const message = `The transform of ${name}${line ? `, line ${line}` : ''}: ${String(error)}`;
    if (isFatal) throw Object.assign(new Error(message), { name: '', isFatal });
    if (!complained.has(name)) console.log(message);
    complained.add(name);
    complaint ??= message;
  };
  const transforms = datasets.map(({ name, transform }, i): Callable | undefined => {
    try {
      const script =
        transform?.language === 'lua' ? lua!.start(transform.code, 'transform') : setting.parts[i]!(console);
      return script.transform as Callable | undefined;
    } catch (error) {
      return void complain(name, error);
    }
  });
  // Making a table in Lua takes longer than most transforms do.
  const wantsInfo = datasets.map(({ transform }) => /frameNumber|timestampMs|sourceId/.test(transform?.code ?? ''));

  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const hex = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
  /** Lua's strings are bytes already. */
  const isText = input === 'text' && luaParser === undefined;
  const frameOf = (bytes: Uint8Array): unknown => {
    if (input === 'text') return isText ? decoder.decode(bytes) : bytes;
    const list: number[] = [];
    for (const byte of bytes) list.push(byte);
    if (input === 'bytes') return list;
    return input === 'hex'
      ? list.map((byte) => hex[byte]).join('')
      : btoa(list.map((byte) => String.fromCharCode(byte)).join(''));
  };

  const cellOf = (cell: unknown): number | string => {
    const decimal = typeof cell === 'string' ? helpers.shortDecimal(cell) : NaN;
    return decimal === decimal ? decimal : helpers.readCell(cell);
  };
  const write = helpers.cellWriter(studio, rows);
  const values: (number | string | undefined)[] = [];
  const width = Math.max(0, ...datasets.map(({ index = 0 }) => index));
  let frameNumber = 0;
  const hasNumber = (row: ArrayLike<unknown>): boolean => {
    for (let i = 0; i < row.length; i++) if (typeof cellOf(row[i]) === 'number') return true;
    return false;
  };
  const isWord = (cell: unknown): boolean => !/^(?:true|false|)$/.test(String(cellOf(cell)));
  /** A first row of words. Only the next can show whether it names the columns, or they hold texts. */
  let heading: unknown[] | undefined;
  /** A banner or a header line must not make its channels into text. Returns how many rows it wrote. */
  const addWords = (row: unknown[], timeS: number): number => {
    const isProse =
      row.length < width ||
      datasets.some(
        ({ index, isNumber, unit, transform }) => index && (isNumber || unit) && !transform && isWord(row[index - 1]),
      );
    if (isProse || (frameNumber > 0 && heading?.join() === row.join())) return 0;
    if (frameNumber > 0 || width < 2 || !row.every(isWord)) return addRow(row, timeS);
    const first = heading;
    heading = first ? undefined : row;
    return first ? addRow(first, timeS) + addRow(row, timeS) : 0;
  };
  const addRow = (row: ArrayLike<unknown>, timeS: number): number => {
    frameNumber++;
    for (let i = 0; i < datasets.length; i++) {
      const { index, name } = datasets[i]!;
      values[i] = undefined;
      if (index !== undefined && index > row.length) continue;
      let value = (raw[i] = index === undefined ? 0 : cellOf(row[index - 1]));
      try {
        const made = transforms[i]?.(
          value,
          wantsInfo[i] ? { frameNumber, sourceId: 0, timestampMs: timeS * 1000 } : undefined,
        );
        if (typeof made === 'string' || Number.isFinite(made)) value = cellOf(made);
      } catch (error) {
        complain(name, error);
      }
      values[i] = final[i] = value;
    }
    write(values);
    return 1;
  };

  return {
    read({ bytes, frames }: FramesRequest) {
      // A call of the decoder takes as long as a short parser. Where each byte is one character, one call serves all frames.
      const text = isText ? decoder.decode(bytes) : '';
      let [at, length, timeS] = [0, 0, 0];
      const addFrame = (): number => {
        const from = at;
        at += length;
        const frame = isText && text.length === bytes.length ? text.slice(from, at) : frameOf(bytes.subarray(from, at));
        let count = 0;
        for (const row of helpers.rowsIn(parse(frame)))
          count += hasNumber(row) ? addRow(row, timeS) : addWords(Array.from(row), timeS);
        return count;
      };
      for (let i = 0; i < frames.length; i += 4) {
        length = frames[i + 2]!;
        timeS = frames[i + 3]!;
        if (length < 0) rows.note(frames[i]!, frames[i + 1]!, length);
        else rows.record(frames[i]!, frames[i + 1]!, addFrame);
      }
      return { complaint };
    },
  };
}

export function parserProgram(
  { code, language }: ScriptConfig,
  studio: StudioSettings,
  lua: LuaFacts | undefined,
  luaHelpers: LuaHelpers | undefined,
): Program {
  const isLua = language === 'lua';
  return workerSource<Facts, Helpers>(isLua ? '' : code, {
    start,
    helpers: { cellWriter, rowsIn, readCell, scriptLibrary, shortDecimal, ...luaHelpers },
    facts: { studio, lua, luaParser: isLua ? code : undefined, idle: IDLE_FUNCTIONS, notifying: NOTIFYING_FUNCTIONS },
    parts: studio.datasets.map(({ transform }) => (transform && transform.language !== 'lua' ? transform.code : '')),
  });
}
