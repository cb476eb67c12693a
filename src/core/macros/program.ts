import { imageOf } from '../analysis/data';
import { LIMITS } from '../limits';
import type { Program, Surroundings } from '../scripts/program';
import { explainer } from '../scripts/program';
import { makeApi } from './api';
import type { PythonFiles } from './pythonRuntime';
import { runPython } from './pythonRuntime';
import type { Ending, Stage } from './runtime';
import { runJavaScript, serve } from './runtime';
import library from './sonde.py?raw';

export interface Setting extends Surroundings<Promise<unknown>> {
  mostCharacters: number;
  python?: { code: string; library: string; modules: () => unknown[] };
}

export interface Helpers {
  explainer: typeof explainer;
  imageOf: typeof imageOf;
  makeApi: typeof makeApi;
  runLanguage: (stage: Stage, setting: Setting, helpers: Helpers, assets: PythonFiles['assets']) => Promise<Ending>;
}

/** Ends inside `setting`, whose last fields follow. */
function headOf(runLanguage: Helpers['runLanguage']): string {
  const helpers = Object.entries({ explainer, imageOf, makeApi, runLanguage } satisfies Helpers);
  return `{ const serve = ${String(serve)}, helpers = { ${helpers.map(([name, helper]) => `${name}: ${String(helper)}`).join()} };
    onmessage = ({ ports: [port] }) => serve(port, $setting, helpers); }
    const $setting = { mostCharacters: ${LIMITS.macroPrintedCharacters},`;
}

export function javaScriptProgram(code: string): Program {
  const head = `${headOf(runJavaScript)} load: ({ sonde, print, console }) => (async () => {\n`;
  const firstLine = head.split('\n').length;
  const lastLine = firstLine + code.split('\n').length - 1;
  return { source: `${head}${code}\n})(), firstLine: ${firstLine}, lastLine: ${lastLine} };`, firstLine };
}

/** A worker in the frame cannot be a module or import one, so each of Pyodide's becomes an expression for its first export. */
const inlined = (module: string): string =>
  `(() => { 'use strict'; ${module
    .replaceAll('import.meta.url', '"file:///python/"')
    .replace(/export ?(?:default |\{)([\w$]+)[^;]*;\s*(?:\/\/.*\s*)?$/, ';return $1;')}\n})()`;

export const pythonSource = (code: string, { loader, interpreter }: PythonFiles): string =>
  `${headOf(runPython)} python: { ...${JSON.stringify({ code, library })}, modules: () => [${inlined(loader)}, ${inlined(interpreter)}] } };`;
