import { runInNewContext } from 'node:vm';
import { ScriptFailure } from '../host';
import { workerSource } from '../runtime';

/** Runs the real runtime in this process, with no frame and no watchdog. `gate` can hold replies back, or fail them. */
export function localScriptHost(globals = {}) {
  const host = {
    gate: async () => {},
    open: start,
    decode: start,
    transform: (...args) => transforming(start(...args)),
  };
  const transforming = ({ run, close }) => ({
    close,
    run: async (times, values) => (await run({ times, values })).values,
  });

  function start(code, program = workerSource(code)) {
    const replies = [];
    const port = { postMessage: (reply) => replies.shift()(structuredClone(reply)) };
    let syntaxError;
    try {
      const scope = { TextDecoder, TextEncoder, atob, btoa, Uint8Array, Float64Array, performance, ...globals };
      runInNewContext(program.source, scope);
      scope.onmessage({ ports: [port] });
    } catch (error) {
      syntaxError = new ScriptFailure(String(error), false);
    }
    return {
      close() {},
      async run(request) {
        if (syntaxError) throw syntaxError;
        const reply = await new Promise((resolve) => {
          replies.push(resolve);
          port.onmessage({ data: structuredClone(request) });
        });
        await host.gate();
        if (reply.failure) throw new ScriptFailure(reply.failure, false, reply.line);
        return reply;
      },
    };
  }
  return host;
}
