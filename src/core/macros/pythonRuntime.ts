// This travels as text, so it may use only its arguments.
import type { Setting } from './program';
import type { Ending, Stage } from './runtime';

/** Pyodide, which the frame cannot fetch for itself. */
export interface PythonFiles {
  /** The texts of its two modules. */
  loader: string;
  interpreter: string;
  /** What they would fetch, by name. */
  assets: Record<string, ArrayBuffer>;
}

interface Pyodide {
  FS: { writeFile(path: string, text: string): void };
  registerJsModule(name: string, module: object): void;
  pyimport(name: string): { _run(code: string): Promise<Ending> };
}

declare const Response: new (body: ArrayBuffer | undefined, init: object) => object;

export async function runPython(
  stage: Stage,
  { python }: Setting,
  _helpers: unknown,
  assets: PythonFiles['assets'],
): Promise<Ending> {
  const { code, library, modules } = python!;
  const scope = globalThis as unknown as Record<string, unknown>;
  const { fetch, importScripts } = scope;
  const handedIn = async (url: { toString(): string }): Promise<object> =>
    new Response(assets[url.toString().replace(/.*\//, '')], {
      headers: { 'content-type': 'application/wasm' },
    });
  // Pyodide probes importScripts to refuse classic workers, in which it cannot import. Here it has nothing to import.
  Object.assign(scope, { fetch: handedIn, importScripts: undefined });
  const [loadPyodide, createPyodideModule] = modules() as [(config: object) => Promise<Pyodide>, unknown];
  const pyodide = await loadPyodide({ indexURL: 'file:///python/', createPyodideModule });
  Object.assign(scope, { fetch, importScripts });

  pyodide.registerJsModule('_stage', stage);
  pyodide.FS.writeFile('sonde.py', library);
  // oxlint-disable-next-line no-underscore-dangle -- private, as Python spells it
  const { failure, line } = await pyodide.pyimport('sonde')._run(code);
  return { failure, line };
}
