// Lua 5.4, as wasmoon builds it. Wasmoon's own loader has to fetch, which the script frame cannot, so this calls Lua's C
// interface directly. These functions travel as text, so each may use only its arguments.

/** The little that is used of the platform's, which core has no type for. */
declare const WebAssembly: {
  Module: { new (bytes: Uint8Array): object; imports(module: object): { module: string; name: string }[] };
  Instance: new (module: object, imports: object) => { exports: object };
};
declare function atob(base64: string): string;

type Native = (...args: (number | bigint)[]) => number;
type Call =
  | 'malloc'
  | 'free'
  | 'stackSave'
  | 'stackRestore'
  | 'setThrew'
  | 'emscripten_stack_init'
  | '__wasm_call_ctors'
  | `luaL_${'newstate' | 'openlibs' | 'loadbufferx' | 'ref'}`
  | `lua_${'gettop' | 'settop' | 'checkstack' | 'type' | 'next' | 'pcallk' | 'createtable' | 'rawset' | 'rawseti' | 'rawgeti'}`
  | `lua_push${'nil' | 'number' | 'integer' | 'boolean' | 'lstring' | 'value' | 'cclosure'}`
  | `lua_to${'numberx' | 'boolean' | 'lstring'}`;

interface Exports extends Record<Call, Native> {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  __indirect_function_table: { get(at: number): Native; set(at: number, to: unknown): void; grow(by: number): number };
}

export interface Machine {
  c: Record<Call, Native>;
  /** Valid until Lua next allocates. */
  heap: () => Uint8Array;
  /** The address at which Lua can call this. */
  addressOf: (callback: (state: number) => number) => number;
}

export function startMachine(base64: string, mostBytes: number): Machine {
  const PAGE_BYTES = 65_536;
  const binary = atob(base64);
  const code = new Uint8Array(binary.length);
  for (let i = 0; i < code.length; i++) code[i] = binary.charCodeAt(i);
  const module = new WebAssembly.Module(code);
  // Lua's errors are long jumps, which Emscripten makes of exceptions.
  const jump = new Error('A long jump.');
  const system: Record<string, unknown> = {
    _emscripten_throw_longjmp() {
      throw jump;
    },
    invoke_vii(address: number, first: number, second: number) {
      const stack = c.stackSave();
      try {
        table.get(address)(first, second);
      } catch (error) {
        if (error !== jump) throw error;
        c.stackRestore(stack);
        c.setThrew(1, 0);
      }
    },
    emscripten_resize_heap(bytes: number) {
      if (bytes >>> 0 > mostBytes) return 0;
      c.memory.grow(Math.ceil((1.2 * bytes - heap.length) / PAGE_BYTES));
      heap = new Uint8Array(c.memory.buffer);
      return 1;
    },
    environ_sizes_get(count: number, size: number) {
      for (const at of [count, size]) heap.fill(0, at, at + 4);
      return 0;
    },
  };
  // The rest are files and clocks, which no script is given.
  const imports: Record<string, Record<string, unknown>> = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module))
    (imports[from] ??= {})[name] = system[name] ?? (() => 0);
  const c = new WebAssembly.Instance(module, imports).exports as Exports;
  const { __indirect_function_table: table } = c;
  let heap = new Uint8Array(c.memory.buffer);
  for (const step of ['emscripten_stack_init', '__wasm_call_ctors'] as const) c[step]();

  // A table holds only WebAssembly's functions. This is (module (func (export "f") (import "e" "f") (param i32) (result i32))).
  const passOn = new WebAssembly.Module(
    Uint8Array.from(
      '\0asm\x01\0\0\0\x01\x06\x01`\x01\x7f\x01\x7f\x02\x07\x01\x01e\x01f\0\0\x07\x05\x01\x01f\0\0',
      (byte) => byte.charCodeAt(0),
    ),
  );
  return {
    c,
    heap: () => heap,
    addressOf(f) {
      const address = table.grow(1);
      table.set(address, (new WebAssembly.Instance(passOn, { e: { f } }).exports as { f: unknown }).f);
      return address;
    },
  };
}
