import wasm from 'wasmoon/dist/glue.wasm?url&inline';
import { LIMITS } from '../../limits';
import type { Program } from '../program';
import type { Console, Script } from '../runtime';
import { workerSource } from '../runtime';
import type { LuaFacts, LuaHelpers } from './bridge';
import { luaStack, openLua } from './bridge';
import library from './library.lua?raw';
import { startMachine } from './machine';

export const LUA_HELPERS: LuaHelpers = { startMachine, luaStack, openLua };

export const LUA_FACTS: LuaFacts = {
  wasmBase64: wasm.slice(wasm.indexOf(',') + 1),
  library,
  patienceMs: LIMITS.luaSeconds * 1000,
  mostBytes: LIMITS.luaBytes,
  depth: LIMITS.jsonDepth,
};

/** It travels as text, so it may use only its arguments. */
const start = ({ lua, code }: { lua: LuaFacts; code: string }, helpers: LuaHelpers, console: Console): Script =>
  helpers.openLua(lua, helpers, console.log).start(code, 'parse', 'parseBytes', 'transform');

/** The worker for a decoder or a computed channel in Lua. */
export const luaProgram = (code: string): Program =>
  workerSource('', { start, helpers: LUA_HELPERS, facts: { lua: LUA_FACTS, code } });
