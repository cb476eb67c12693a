// Passes values and calls between JavaScript and Lua. These functions travel as text, so each may use only its arguments.
import type { Machine, startMachine } from './machine';

export interface LuaFacts {
  wasmBase64: string;
  library: string;
  patienceMs: number;
  mostBytes: number;
  depth: number;
}

type Callable = (...args: unknown[]) => unknown;

export interface Lua {
  /** Runs code from its top, with globals of its own, and returns those of its functions that are named. */
  start(code: string, ...names: string[]): Record<string, Callable | undefined>;
  /** Gives every script a global. */
  define(name: string, value: unknown): void;
}

interface Stack {
  push(state: number, value: unknown): void;
  read(state: number, index: number): unknown;
}

/** A Uint8Array becomes a string. In a list a whole number becomes an integer, as bytes should, and elsewhere a float, which cannot overflow. */
export function luaStack(
  { c, heap, addressOf }: Machine,
  mostDepth: number,
  callable: (state: number, index: number) => Callable,
): Stack {
  const [BOOLEAN, NUMBER, STRING, TABLE, FUNCTION] = [1, 3, 4, 5, 6];
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  // Looking one up among the exports takes longer than calling it.
  const { lua_type: typeAt, lua_tonumberx: numberAt, lua_tolstring: textAt, lua_next: next, lua_settop: setTop } = c;
  const lengthAt = c.malloc(4);
  let [room, roomAt] = [0, 0];

  const pushText = (state: number, text: string | Uint8Array): void => {
    if (text.length >= room) {
      c.free(roomAt);
      roomAt = c.malloc((room = 2 * text.length + 256));
      if (roomAt === 0) throw Object.assign(new Error('It ran out of memory.'), { isFatal: true });
    }
    const bytes = heap();
    if (typeof text !== 'string') bytes.set(text, roomAt);
    else {
      let length = 0;
      for (let code; (code = text.charCodeAt(length)) < 0x80; length++) bytes[roomAt + length] = code;
      if (length < text.length) return pushText(state, encoder.encode(text));
    }
    c.lua_pushlstring(state, roomAt, text.length);
  };
  const readText = (state: number, index: number): string => {
    const from = textAt(state, index, lengthAt);
    const bytes = heap();
    const to = from + (bytes[lengthAt]! | (bytes[lengthAt + 1]! << 8) | (bytes[lengthAt + 2]! << 16));
    let text = '';
    let at = from;
    // A decoder takes longer to call than a short name takes to copy.
    if (to - from < 32) while (at < to && bytes[at]! < 0x80) text += String.fromCharCode(bytes[at++]!);
    return at === to ? text : decoder.decode(bytes.subarray(from, to));
  };

  const push = (state: number, value: unknown): void => {
    if (typeof value === 'number') c.lua_pushnumber(state, value);
    else if (typeof value === 'string' || value instanceof Uint8Array) pushText(state, value);
    else if (typeof value === 'boolean') c.lua_pushboolean(state, Number(value));
    else if (typeof value === 'function') {
      const serve = (caller: number): number => {
        const args = [];
        for (let i = 1, count = c.lua_gettop(caller); i <= count; i++) args.push(read(caller, i));
        push(caller, (value as Callable)(...args));
        return 1;
      };
      c.lua_pushcclosure(state, addressOf(serve), 0);
    } else if (Array.isArray(value)) {
      c.lua_createtable(state, value.length, 0);
      for (let i = 0; i < value.length; i++) {
        if (Number.isInteger(value[i])) c.lua_pushinteger(state, BigInt(value[i] as number));
        else push(state, value[i]);
        c.lua_rawseti(state, -2, BigInt(i + 1));
      }
    } else if (typeof value === 'object' && value) {
      c.lua_createtable(state, 0, 4);
      for (const entry of Object.entries(value)) {
        for (const part of entry) push(state, part);
        c.lua_rawset(state, -3);
      }
    } else c.lua_pushnil(state);
  };

  const read = (state: number, index: number, depth = 0): unknown => {
    const type = typeAt(state, index);
    if (type === NUMBER) return numberAt(state, index, 0);
    if (type === STRING) return readText(state, index);
    if (type === BOOLEAN) return c.lua_toboolean(state, index) !== 0;
    if (type === FUNCTION) return depth === 0 ? undefined : callable(state, index);
    if (type !== TABLE || depth > mostDepth || !c.lua_checkstack(state, 4)) return undefined;
    const list: unknown[] = [];
    const named: [string, unknown][] = [];
    const top = c.lua_gettop(state);
    for (c.lua_pushnil(state); next(state, index); setTop(state, top + 1)) {
      const key = read(state, top + 1, mostDepth + 1);
      const value = read(state, top + 2, depth + 1);
      if (typeof key === 'string') named.push([key, value]);
      else if (Number.isInteger(key) && (key as number) >= 1 && (key as number) <= 2 ** 20)
        list[(key as number) - 1] = value;
    }
    // A table's keys have no order of their own.
    return list.length > 0 || named.length === 0
      ? list
      : Object.fromEntries(named.toSorted(([a], [b]) => (a < b ? -1 : 1)));
  };
  return { push, read };
}

export interface LuaHelpers {
  startMachine: typeof startMachine;
  luaStack: typeof luaStack;
  openLua: typeof openLua;
}

/** What it throws has the `line` in the script. After an error that `isFatal`, it is of no more use. */
export function openLua(facts: LuaFacts, helpers: LuaHelpers, print: (text: unknown) => void): Lua {
  const [REGISTRY, OUT_OF_MEMORY] = [-1_001_000, 4];
  /** The library's three functions stay at the bottom of the stack. */
  const [EXPLAIN, START, DEFINE] = [1, 2, 3];
  const machine = helpers.startMachine(facts.wasmBase64, facts.mostBytes);
  const { c } = machine;
  const state = c.luaL_newstate();
  let busySinceMs: number | undefined;

  const call = (args: unknown[]): unknown => {
    for (const arg of args) stack.push(state, arg);
    busySinceMs = undefined;
    const status = c.lua_pcallk(state, args.length, 1, EXPLAIN, 0, 0);
    const result = stack.read(state, DEFINE + 1);
    c.lua_settop(state, DEFINE);
    if (status === 0) return result;
    const [, line, message] = /^(?:(?:script:(\d+): )+)?([^]*)/.exec(String(result))!;
    const isFatal = status === OUT_OF_MEMORY;
    const error = new Error(isFatal ? 'It ran out of memory. Look for a table that keeps growing.' : message);
    throw Object.assign(error, { name: '', line: Number(line) || undefined, isFatal });
  };
  const stack = helpers.luaStack(machine, facts.depth, (holder, index) => {
    c.lua_pushvalue(holder, index);
    const reference = BigInt(c.luaL_ref(holder, REGISTRY));
    return (...args) => {
      c.lua_rawgeti(state, REGISTRY, reference);
      return call(args);
    };
  });
  // Thrown from outside Lua, so that no pcall can catch it.
  const isLate = (line: unknown): void => {
    if (performance.now() - (busySinceMs ??= performance.now()) < facts.patienceMs) return;
    const error = new Error(`It had not returned after ${facts.patienceMs / 1000} s. Look for a loop that never ends.`);
    throw Object.assign(error, { name: '', line, isFatal: true });
  };

  c.luaL_openlibs(state);
  for (const text of [facts.library, '=library']) stack.push(state, text);
  c.luaL_loadbufferx(state, c.lua_tolstring(state, 1, 0), facts.library.length, c.lua_tolstring(state, 2, 0), 0);
  const library = BigInt(c.luaL_ref(state, REGISTRY));
  c.lua_settop(state, 0);
  c.lua_rawgeti(state, REGISTRY, library);
  for (const given of [isLate, print]) stack.push(state, given);
  c.lua_pcallk(state, 2, 3, 0, 0, 0);
  const callOwn = (index: number, args: unknown[]): unknown => {
    c.lua_pushvalue(state, index);
    return call(args);
  };
  return {
    start: (...args) => callOwn(START, args) as ReturnType<Lua['start']>,
    define: (...args) => void callOwn(DEFINE, args),
  };
}
