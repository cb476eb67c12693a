// What runs in a macro's worker around the user's code. These functions travel as text, so each may use only its arguments.
import type { Api } from './api';
import type { Helpers, Setting } from './program';

export interface Port {
  postMessage(message: object, transfer: []): void;
  onmessage: (event: { data: never }) => void;
}

/** What a language's runtime is given. */
export interface Stage {
  api: Api;
  write(text: string): void;
  /** Says that the user's code begins now, and how to tell which of its lines is running. */
  begin(lineNow: () => number | undefined): void;
}

export interface Ending {
  failure?: string | undefined;
  line?: number | undefined;
}

export interface Reply {
  id: number;
  result?: unknown;
  error?: string;
}

declare function addEventListener(
  type: 'unhandledrejection',
  listener: (event: { reason: unknown; preventDefault(): void }) => void,
): void;

/** The first message on the port is for the language's runtime. The others are replies. */
export function serve(port: Port, setting: Setting, helpers: Helpers): void {
  const post = (message: object): void => port.postMessage(message, []);
  const explain = helpers.explainer(setting);
  const fail = (error: unknown): void =>
    post({ kind: 'ended', failure: String(error).slice(0, 2000), line: explain(error).line });
  const settlers = new Map<number, (reply: Reply) => void>();
  const waiting = new Set<Promise<unknown>>();
  let count = 0;
  // One character too many has the page end the macro. More would only pile up on the way there.
  let room = setting.mostCharacters + 1;
  let lineNow: (() => number | undefined) | undefined;

  const ask = (name: string, input: object): Promise<unknown> => {
    const id = ++count;
    // Made now, while the stack still has the macro's line.
    const failure = new Error();
    post({ kind: 'ask', id, name, input });
    const promise = new Promise<Reply>((resolve) => settlers.set(id, resolve)).then(({ result, error }) => {
      waiting.delete(promise);
      if (error) throw Object.assign(failure, { message: error });
      return result;
    });
    waiting.add(promise);
    return promise;
  };
  const show = (title: unknown, items: unknown[]): void => post({ kind: 'show', title, items, line: lineNow?.() });
  const stage: Stage = {
    api: helpers.makeApi({ ask, show }, helpers),
    write(whole) {
      const text = whole.slice(0, room);
      room -= text.length;
      if (text) post({ kind: 'print', text });
    },
    begin(tellLine) {
      lineNow = tellLine;
      post({ kind: 'begun' });
    },
  };
  const run = async (files: never): Promise<void> => {
    const ending = await helpers.runLanguage(stage, setting, helpers, files);
    // What was asked without await is still done, and its failure is still told.
    if (ending.failure === undefined) await Promise.all(waiting);
    post({ kind: 'ended', ...ending });
  };

  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    fail(event.reason);
  });
  /* oxlint-disable unicorn/prefer-add-event-listener -- this also starts the port */
  port.onmessage = ({ data: files }) => {
    port.onmessage = ({ data }: { data: Reply }) => {
      settlers.get(data.id)?.(data);
      settlers.delete(data.id);
    };
    run(files).catch(fail);
  };
}

export async function runJavaScript(stage: Stage, setting: Setting, helpers: Helpers): Promise<Ending> {
  const MOST_ITEMS = 100;
  const plain = (_key: string, value: unknown): unknown => {
    if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value))) return String(value);
    if (value instanceof Map || value instanceof Set) return [...value];
    if (!ArrayBuffer.isView(value)) return value;
    const items = value as Float64Array;
    return [...items.subarray(0, MOST_ITEMS), ...(items.length > MOST_ITEMS ? [`${items.length} in all`] : [])];
  };
  const spell = (value: unknown): string => {
    if (value instanceof Promise) return '(a promise: put await before the call)';
    try {
      if (typeof value === 'object' && !(value instanceof Error)) return JSON.stringify(value, plain);
    } catch {
      // It is circular.
    }
    return String(value);
  };
  const print = (...values: unknown[]): void => stage.write(`${values.map(spell).join(' ')}\n`);

  // Otherwise a forgotten await gives undefined, and an error far from its cause.
  const telling = (name: string, result: unknown): unknown => {
    const get = (): never => {
      throw new TypeError(`Put await before sonde.${name}(…).`);
    };
    if (result instanceof Promise)
      for (const key of ['x', 'y', 'values', 'output', 'outputs', 'quantities', 'length', 'map', Symbol.iterator])
        void Object.defineProperty(result, key, { get });
    return result;
  };
  const sonde = Object.fromEntries(
    Object.entries(stage.api).map(([name, call]) => [name, (...args: never[]) => telling(name, call(...args))]),
  );

  const explain = helpers.explainer(setting);
  stage.begin(() => explain(new Error()).line);
  const console = { log: print, info: print, warn: print, error: print, debug: print };
  const value = await setting.load({ sonde, print, console });
  if (['signal', 'table', 'image'].includes(Object(value).kind as string)) sonde.show!(value as never);
  else if (value !== undefined) print(value);
  return {};
}
