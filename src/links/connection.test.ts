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

test.each([
  [
    'new settings',
    (connection) => {
      const { data } = connection;
      data.config = { ...data.config, link: { ...data.config.link, baudRate: 9600 } };
      return connection.followSettings();
    },
  ],
  ['a replug', (connection) => [listeners[0].lost(Date.now()), connection.resume()]],
  ['the baud finder', (connection) => connection.listen(9600).catch(() => {})],
])('a disconnect does not wait for ever behind an opening for %s', async (_, reopen) => {
  let finishClosing;
  const closing = new Promise((resolve) => (finishClosing = resolve));
  Object.assign(link, { open: never, adjust: async () => false, close: vi.fn(() => closing) });
  app.storage.update = () => closing;
  const connection = app.engine.connections.get('dev');
  void reopen(connection);
  await vi.waitFor(() => expect(connection.opening.aborted).toBe(true));
  finishClosing();
  await disconnectPatiently();
  expect(await status()).toMatchObject({ state: 'disconnected' });
});

test('a key reaches the device in the middle of a long read, and a disconnect then loses none of it', async () => {
  await app.run('source.remove', { id: 'dev' });
  app.engine.platform.sliceBytes = 1000;
  await app.run('source.add', { id: 'dev', link: { kind: 'serial' } });
  await app.run('source.connect', { id: 'dev' });
  const { decoding } = app.engine.connections.get('dev').data;
  // Every slice seems to take long.
  let nowMs = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 10));
  onTestFinished(() => clock.mockRestore());
  const numbers = Array.from({ length: 1000 }, (_, i) => 100_000 + i);
  let receivedAtKey;
  link.write = async () => void (receivedAtKey = decoding.received);
  void print(numbers.map((n) => `n:${n}\n`).join(''));
  void print('n:3\n');
  await app.engine.terminals.type('dev', Uint8Array.of(3), { kind: 'user' });
  await app.engine.disconnect('dev', 'disconnected');
  expect(receivedAtKey).toBeLessThan(9000);
  expect(await app.values('dev.n')).toEqual([...numbers, 3]);
  expect((await app.storage.entries()).at(-1)).toMatchObject({ bytes: 9004, isOpen: false });
});
