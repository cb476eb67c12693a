// What runs in a script's worker around a payload script or a control script. These functions travel as text, so each may use only its arguments.
import type { Explain, Program, Surroundings } from '../scripts/program';
import { explainer, programOf } from '../scripts/program';
import type { ControlValue } from './api';

export interface PayloadRequest {
  value: ControlValue | undefined;
  variables: Record<string, number>;
  channels: Record<string, ControlValue>;
}

/** What a control script asks the engine for. `receive` gives the text that has come since the last `receive` or `send`. */
export type Call = 'send' | 'receive' | 'sleep' | 'read';

/** The first request has the variables. Each later one settles the call that the script last made. */
export interface StepRequest {
  variables?: Record<string, number>;
  result?: unknown;
  error?: string;
}

type Load = (given: object) => Promise<void>;

/** The code runs from its top for each value, so that it keeps no state. */
function servePayload(
  setting: Surroundings<{ payload?: (value: unknown, data: object) => unknown }>,
  helpers: { explainer: typeof explainer },
): (request: PayloadRequest) => object {
  return ({ value, ...data }) => {
    try {
      const { payload } = setting.load({ log: () => undefined });
      if (!payload) throw new Error('It needs a function payload(value, data).');
      const result = payload(value, data);
      if (result instanceof Promise) throw new TypeError('It returns a promise. A payload script cannot be async.');
      return { result: typeof result === 'function' ? undefined : result };
    } catch (error) {
      return helpers.explainer(setting)(error);
    }
  };
}

/** Answers each request with the script's next call, so the script is watched whenever it is not waiting for the engine. */
function serveControl(load: Load, fail: Explain, reply: (message: object) => void): (request: StepRequest) => void {
  const queue: { message: object; settle?: (request: StepRequest) => void }[] = [];
  const printed: string[] = [];
  let asked: (typeof queue)[number] | undefined;
  let unread = '';

  const pump = (): void => {
    if (asked || !(asked = queue.shift())) return;
    reply({ ...asked.message, printed: printed.splice(0) });
  };
  const end = (message: object): void => {
    // A script that has failed sends nothing more, even if it had asked to.
    if ('failure' in message) queue.length = 0;
    queue.push({ message });
    pump();
  };
  /** `error` is made where the script called, so that it has the line. */
  const call = (name: Call, value: unknown, error = new Error('It failed.')): Promise<unknown> => {
    if (queue.length >= 1000) throw new Error('It makes calls faster than they finish. Put await before each.');
    // A call that fails must stop the script even if nothing awaits it, and the frame hides unhandled rejections.
    let isAwaited = false;
    class Answer extends Promise<unknown> {
      // oxlint-disable-next-line unicorn/no-thenable -- it is a promise
      override then(...handlers: never[]): Promise<never> {
        isAwaited = true;
        return super.then<never>(...handlers);
      }
    }
    const argument = ArrayBuffer.isView(value) || Array.isArray(value) ? Array.from(value as number[]) : value;
    return new Answer((resolve, reject) => {
      const settle = (request: StepRequest): void => {
        if (request.error === undefined) return resolve(request.result);
        error.message = request.error;
        if (isAwaited) reject(error);
        else end(fail(error));
      };
      queue.push({ message: { call: name, argument }, settle });
      pump();
    });
  };
  const expect = async (wanted: unknown, timeoutMs = 2000): Promise<RegExpExecArray | string> => {
    const error = new Error(`${String(wanted)} did not come within ${timeoutMs} ms.`);
    if (typeof wanted !== 'string' && !(wanted instanceof RegExp))
      throw new TypeError('expect takes a string or a RegExp.');
    for (const endMs = Date.now() + timeoutMs; ;) {
      // A pattern sees only whole lines, so that it cannot match half a number.
      const lines = unread.slice(0, Math.max(unread.lastIndexOf('\n'), unread.lastIndexOf('\r')) + 1);
      const match = typeof wanted === 'string' ? undefined : new RegExp(wanted.source, wanted.flags).exec(lines);
      const [start, found] =
        typeof wanted === 'string' ? [unread.indexOf(wanted), wanted] : [match?.index ?? -1, match?.[0] ?? ''];
      if (start >= 0) {
        const before = unread.slice(0, start);
        unread = unread.slice(start + found.length);
        return match ?? before;
      }
      if (!(Date.now() < endMs)) throw error;
      unread = (unread + String(await call('receive', endMs - Date.now(), error))).slice(-65_536);
    }
  };
  const print = (...values: unknown[]): void =>
    void (printed.length < 50 && printed.push(values.map(String).join(' ').slice(0, 500)));
  const given = {
    expect,
    send(data: unknown) {
      unread = '';
      return call('send', data);
    },
    sleep: (durationMs: unknown) => call('sleep', durationMs),
    read: (channel: unknown) => call('read', channel),
    console: { log: print, info: print, warn: print, error: print, debug: print },
  };

  return (request) => {
    asked?.settle?.(request);
    asked = undefined;
    if (!request.variables) return pump();
    load({ ...given, variables: request.variables }).then(
      () => end({ call: 'end' }),
      (error: unknown) => end(fail(error)),
    );
  };
}

export const payloadProgram = (code: string): Program =>
  programOf(code, { serve: servePayload, helpers: { explainer }, facts: {}, names: ['payload'] });

/** Unlike other scripts it answers when it is ready, and its code may await at its top level. */
export function controlProgram(code: string): Program {
  const head = `{ const serve = ${String(serveControl)}, explainer = ${String(explainer)};
    onmessage = ({ ports: [port] }) => { const take = serve(load, explainer(lines), (message) => port.postMessage(message)); port.onmessage = ({ data }) => take(data); }; }
    const load = ({ send, expect, sleep, read, variables, console, setTimeout, setInterval, load, lines }) => (async () => {\n`;
  const firstLine = head.split('\n').length;
  const lines = { firstLine, lastLine: firstLine + code.split('\n').length - 1 };
  return { source: `${head}${code}\n})(), lines = ${JSON.stringify(lines)};`, firstLine };
}
