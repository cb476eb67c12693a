import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { startHarness } from '../app/testing/harness';

const never = () => new Promise(() => {});
let app;
let link;
let listeners;

beforeEach(async () => {
  listeners = [];
  link = { open: async (_config, listener) => void listeners.push(listener), close: vi.fn(async () => {}) };
  app = await startHarness(null, { links: { serial: () => link } });
  await app.run('source.add', { id: 'dev', link: { kind: 'serial' } });
  await app.run('source.connect', { id: 'dev' });
  print('n:1\nn:2\n');
});

const print = (text, listener = listeners.at(-1)) => listener.data(Buffer.from(text), Date.now());
const status = () => app.run('source.status', { id: 'dev' });

async function disconnectPatiently() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(vi.useRealTimers);
  await Promise.all([app.engine.disconnect('dev', 'disconnected'), vi.advanceTimersByTimeAsync(5000)]);
  vi.useRealTimers();
}

test('a link that never closes is given up on, its capture is sealed, and it is no longer heard', async () => {
  link.close = never;
  await disconnectPatiently();
  expect(await status()).toMatchObject({
    state: 'disconnected',
    notices: [{ message: expect.stringMatching(/replug/) }],
  });
  expect(await app.storage.entries()).toMatchObject([{ bytes: 8, isOpen: false }]);

  await app.run('source.connect', { id: 'dev' });
  print('n:9\n', listeners[0]);
  listeners[0].lost(Date.now());
  print('n:3\n');
  expect(await status()).toMatchObject({ state: 'connected', bytes: 12 });
});

test('a disk that never answers does not hold up a disconnect', async () => {
  app.storage.update = never;
  await disconnectPatiently();
  expect(await status()).toMatchObject({ state: 'disconnected' });
});

test('a link that does not open can be disconnected, and is closed if it opens after all', async () => {
  await app.run('source.disconnect', { id: 'dev' });
  let finishOpening;
  link.open = () => new Promise((resolve) => (finishOpening = resolve));
  const connecting = app.engine.connect('dev').catch(() => 'failed');
  await disconnectPatiently();
  expect([await connecting, (await status()).state]).toEqual(['failed', 'disconnected']);
  finishOpening();
  await vi.waitFor(() => expect(link.close).toHaveBeenCalledTimes(2));
});

test('a write that never settles fails when the device goes, and controls work again when it is back', async () => {
  await app.run('widget.add', { id: 'go', kind: 'button', source: 'dev', payload: { kind: 'text', template: 'go' } });
  link.write = vi.fn(never);
  const pressed = app.run('control.set', { id: 'go' });
  await vi.waitFor(() => expect(link.write).toHaveBeenCalled());
  listeners[0].lost(Date.now());
  await expect(pressed).rejects.toThrow('unplugged while sending, so some bytes may not have reached it');

  link.write = vi.fn(async () => {});
  await app.run('source.connect', { id: 'dev' });
  await app.run('control.set', { id: 'go' });
  expect(link.write).toHaveBeenCalledOnce();
});
