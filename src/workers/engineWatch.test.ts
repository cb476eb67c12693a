import { afterEach, expect, test, vi } from 'vitest';
import { EngineWatch } from './engineWatch';

afterEach(vi.useRealTimers);

function start() {
  vi.useFakeTimers();
  const worker = new EventTarget();
  const listener = { lost: vi.fn(), recovered: vi.fn(), failed: vi.fn() };
  const emit = (type, fields = {}) => worker.dispatchEvent(Object.assign(new Event(type), fields));
  const watch = new EngineWatch(worker, listener);
  return { watch, listener, emit, outcome: watch.answerTo(new Promise(() => {})).catch(({ message }) => message) };
}

test('a long call is waited for while the engine speaks, fails at its silence, and the engine may come back', async () => {
  const { watch, listener, emit, outcome } = start();
  for (let i = 0; i < 10; i++, emit('message')) vi.advanceTimersByTime(19_000);
  expect(listener.lost).not.toHaveBeenCalled();
  vi.advanceTimersByTime(60_000);
  expect(await outcome).toContain('stopped answering');
  expect(listener.lost).toHaveBeenCalledOnce();
  emit('message');
  expect(listener.recovered.mock.calls).toEqual(listener.lost.mock.calls);
  expect(await watch.answerTo(Promise.resolve(1))).toBe(1);
});

test('an error is fatal before the engine has spoken, and only reported after', async () => {
  const unstarted = start();
  unstarted.emit('error');
  expect(await unstarted.outcome).toContain('could not start');

  const { watch, listener, emit } = start();
  emit('message');
  emit('error', { message: 'Oops.' });
  expect([listener.failed.mock.calls, watch.problem]).toEqual([[[expect.stringContaining('Oops.')]], undefined]);
});
