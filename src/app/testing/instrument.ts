import { vi } from 'vitest';
import { asAssistant } from '../../commands/testing/asAssistant';
import { startHarness } from './harness';

/** Storage still runs in real time. */
export const useVirtualClock = () =>
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance', 'Date'] });

export const pass = (durationMs) => vi.advanceTimersByTimeAsync(durationMs);

/** The harness, with a source `dev` whose device hears whole lines. `answer` gives the text that follows 5 ms later. */
export async function startInstrument(answer = () => undefined, { baudRate = 115_200, ...options } = {}) {
  const harness = await startHarness(null, options);
  const { run, arm, engine } = harness;
  const nowMs = () => performance.timeOrigin + performance.now();
  let listener;
  const device = {
    /** Each write, as Latin-1, and when it came. */
    writes: [],
    timesMs: [],
    print: (text) => listener?.data(Uint8Array.from(Buffer.from(text, 'latin1')), nowMs()),
    unplug() {
      listener.lost(nowMs());
      listener = undefined;
      return engine.connections.get('dev').resume({ code: 'unplugged', message: '' });
    },
    plug: () => engine.connections.get('dev').resume(undefined),
  };
  const link = {
    open: async (_config, opened) => void (listener = opened),
    close: async () => void (listener = undefined),
    adjust: async () => false,
    async write(bytes) {
      const text = Buffer.from(bytes).toString('latin1');
      device.writes.push(text);
      device.timesMs.push(performance.now());
      const reply = answer(text.trim(), device);
      if (reply) setTimeout(() => device.print(reply), 5);
    },
  };
  await run('source.add', { id: 'dev', link: { kind: 'serial', baudRate } });
  await engine.assignLink('dev', link);
  await run('source.connect', { id: 'dev' });

  const add = (id, sender) => run('sender.set', { id, sender: { name: id, source: 'dev', ...sender } });
  const start = (id, sender) => add(id, sender).then(() => arm(id));
  const status = (id) => run('sender.status', { id });
  /** Gives a `run` for an assistant with device control, whose cards go to `approve`. */
  const withControl = (approve = async () => {}) =>
    asAssistant(harness, { approve, permissions: () => ({ mode: 'ask', deviceControl: true, rules: [] }) });
  return { ...harness, asAssistant: withControl, device, link, add, start, status };
}

export const text = (template, ending?) => ({ kind: 'text', template, ...(ending && { ending }) });
