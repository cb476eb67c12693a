// Opens a script in its language. Lua, and what an imported parser needs, load with the first script that uses them.
import type { ScriptConfig } from '../project/script';
import type { DecodeSession, ScriptHost, TransformSession } from './host';
import { ScriptFailure } from './host';

interface Session<Args extends unknown[], Reply> {
  run(...args: Args): Promise<Reply>;
  close(): void;
}

/** Calls wait for it, and keep their order. */
function once<Args extends unknown[], Reply>(loading: Promise<Session<Args, Reply>>): Session<Args, Reply> {
  const ready = loading.catch(() => {
    throw new ScriptFailure('What it needs could not be loaded. Go online, and reload the page.', false);
  });
  return {
    run: (...args) => ready.then((session) => session.run(...args)),
    close: () =>
      void ready.then(
        (session) => session.close(),
        () => undefined,
      ),
  };
}

export function openDecoder(host: ScriptHost, config: ScriptConfig): DecodeSession {
  const { code, language, studio } = config;
  if (studio) return once(import('../studio/run/session').then(({ openParser }) => openParser(host, config, studio)));
  if (language !== 'lua') return host.decode(code);
  return once(import('./lua/program').then(({ luaProgram }) => host.decode(code, luaProgram(code))));
}

export function openTransform(host: ScriptHost, { code, language }: ScriptConfig): TransformSession {
  if (language !== 'lua') return host.transform(code);
  const session = once(import('./lua/program').then(({ luaProgram }) => host.transform(code, luaProgram(code))));
  return { ...session, run: (times, values) => session.run(times.slice(), values.slice()) };
}
