import { vi } from 'vitest';
import { startHarness } from '../../app/testing/harness';

/** A harness whose source `dev` hands each write to `device.onWrite`. `device.say` is its answer. */
export async function startWithDevice(greeting = '') {
  const app = await startHarness(null);
  let listener;
  const device = {
    heard: '',
    lines: [],
    onWrite: (_bytes) => {},
    say: (bytes) =>
      void listener.data(new Uint8Array(Buffer.from(bytes, 'latin1')), performance.timeOrigin + performance.now()),
    unplug: () => listener.lost(performance.timeOrigin + performance.now()),
  };
  await app.run('source.add', { id: 'dev', link: { kind: 'serial', baudRate: 1_000_000 } });
  await app.engine.assignLink('dev', {
    open: async (_config, opened) => void (listener = opened),
    close: async () => {},
    adjust: async ({ dtr, rts }) => device.lines.push({ dtr, rts }) > 0,
    async write(bytes) {
      device.heard += Buffer.from(bytes).toString('latin1');
      device.onWrite(Buffer.from(bytes));
    },
  });
  await app.run('source.connect', { id: 'dev' });
  device.say(greeting);
  return { ...app, device };
}

/** Runs work to its end on a clock that never waits. */
export async function quickly(start) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const state = { isDone: false };
  const work = start();
  void Promise.allSettled([work]).then(() => (state.isDone = true));
  while (!state.isDone) await vi.advanceTimersToNextTimerAsync();
  vi.useRealTimers();
  return work;
}
