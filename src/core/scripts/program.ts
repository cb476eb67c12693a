import type { FailureReply } from './messages';

/** The text of a worker that runs a user's code, and the line of it on which that code begins. */
export interface Program {
  source: string;
  firstLine: number;
}

/** What every runtime is given in its worker. */
export interface Surroundings<Script> {
  /** Runs the user's code from its top, which gives it fresh state. */
  load: (console: object) => Script;
  /** Further pieces of code, each with variables of its own. */
  parts: ((console: object) => Script)[];
  firstLine: number;
  lastLine: number;
}

export type Explain = (error: unknown) => FailureReply;

/** It travels as text, so it may use only its arguments. */
export function explainer({ firstLine, lastLine }: Surroundings<unknown>): Explain {
  return (error) => {
    const lines = Array.from(String((error as Error | undefined)?.stack).matchAll(/:(\d+):\d+\)?$/gm), ([, line]) =>
      Number(line),
    );
    const line = lines.find((each) => each >= firstLine && each <= lastLine);
    // An error from Lua brings its line with it.
    const own = (error as { line?: number } | undefined)?.line;
    return { failure: String(error).slice(0, 300), line: own ?? (line && line - firstLine + 1) };
  };
}

interface Runtime<Setting, Helpers> {
  /** Returns what answers requests. It and its helpers travel as text. */
  serve: (setting: Setting, helpers: Helpers) => (request: never) => object;
  helpers: Helpers;
  facts: Omit<Setting, keyof Surroundings<unknown>>;
  /** The functions that the user's code may define. */
  names: string[];
  parts?: string[] | undefined;
}

const OPENING = `function (console) { const setTimeout = undefined, setInterval = undefined, requestAnimationFrame = undefined, setting = undefined; return (() => {\n`;

export function programOf<Setting, Helpers extends object>(code: string, runtime: Runtime<Setting, Helpers>): Program {
  const helpers = Object.entries(runtime.helpers).map(([name, helper]) => `${name}: ${String(helper)}`);
  const head = `{ const serve = ${String(runtime.serve)}, helpers = { ${helpers.join()} };
    onmessage = ({ ports: [port] }) => { const answer = serve(setting, helpers); port.onmessage = ({ data }) => {
      const reply = answer(data); port.postMessage(reply, reply.picture ? [reply.picture] : []); }; }; }
    const setting = { load: ${OPENING}`;
  const firstLine = head.split('\n').length;
  const facts = { ...runtime.facts, firstLine, lastLine: firstLine + code.split('\n').length - 1 };
  const found = runtime.names.map((name) => `${name}: typeof ${name} === 'function' ? ${name} : undefined`);
  const closing = `\n;return { ${found.join()} }; })(); }`;
  const parts = (runtime.parts ?? []).map((part) => OPENING + part + closing);
  return { source: `${head}${code}${closing}, parts: [${parts.join()}], ...${JSON.stringify(facts)} };`, firstLine };
}

/** For a line of the worker's source. An unclosed bracket is noticed only after the user's last line. */
export const userLineOf = (line: number | undefined, firstLine: number, code: string): number =>
  Math.min(code.split('\n').length, Math.max(1, (line ?? 0) - firstLine + 1));
