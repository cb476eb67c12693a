import { expect, onTestFinished, test, vi } from 'vitest';
import { memoryStorage } from '../core/capture/testing/memoryStorage';
import { DEFAULT_SERIAL_SETTINGS } from '../core/project/serialSettings';
import { bytesOf } from '../core/text';
import { Engine } from '../workers/engine';
import { SerialLink } from './serialLink';

// A pseudo-terminal cannot raise framing and overrun errors, so this port stands in, as the Web Serial standard has it:
// an error ends the stream, and a new one is offered unless the device was lost.
function standInPort() {
  let controller;
  const port = {
    readable: null,
    getInfo: () => ({}),
    open: async () => port.renew(),
    close: async () => void (port.readable = null),
    setSignals: async () => {},
    renew: () => void (port.readable = new ReadableStream({ start: (opened) => void (controller = opened) })),
    print: (text) => controller.enqueue(bytesOf(text)),
    fail(name) {
      controller.error(new DOMException('', name));
      if (name === 'NetworkError') port.readable = null;
      else port.renew();
    },
  };
  return port;
}

async function connect(port) {
  const engine = new Engine({
    createLink: () => new SerialLink(async () => port),
    beforeConnect: async () => {},
    storage: memoryStorage(),
    room: {},
  });
  const link = { kind: 'serial', ...DEFAULT_SERIAL_SETTINGS };
  await engine.configure({
    sources: { a: { link, decoder: { kind: 'auto' }, clock: { kind: 'auto' } } },
    channels: {},
    computed: {},
  });
  await engine.connect('a');
  return { engine, status: async () => (await engine.snapshot()).sources[0] };
}

test.each([
  ['BreakError', 'Break', 0],
  ['FramingError', 'Framing error', 0],
  ['ParityError', 'Parity error', 0],
  ['BufferOverrunError', 'Overrun error', 1],
])('reading goes on after a %s, which is marked', async (name, text, dropped) => {
  const port = standInPort();
  const { engine, status } = await connect(port);
  port.print('n:1\n');
  await vi.waitFor(async () => expect((await status()).bytes).toBe(4));
  port.fail(name);
  port.print('n:2\n');
  await vi.waitFor(async () => expect([...(await engine.read({ id: 'a.n' })).values]).toEqual([1, 2]));
  expect(await status()).toMatchObject({ state: 'connected', dropped });
  expect((await engine.events('a')).at(-1)).toMatchObject({ kind: 'error', text });
});

test('framing errors with no data point to the baud rate', async () => {
  const port = standInPort();
  const { status } = await connect(port);
  await vi.waitFor(async () => {
    port.fail('FramingError');
    expect((await status()).notices).toMatchObject([{ code: 'garbled' }]);
  });
});

test('a port that the browser forbids says so', async () => {
  const port = { ...standInPort(), open: () => Promise.reject(new DOMException('', 'SecurityError')) };
  await expect(connect(port)).rejects.toThrow('Permission to use serial ports was denied');
});

const CONFIG = { kind: 'serial', ...DEFAULT_SERIAL_SETTINGS };

test('a close that ends after the next opening leaves that one open', async () => {
  let finishClosing;
  const closed = new Promise((resolve) => (finishClosing = resolve));
  const written = [];
  const ports = [
    Object.assign(standInPort(), { close: () => closed }),
    Object.assign(standInPort(), { writable: new WritableStream({ write: (bytes) => void written.push(...bytes) }) }),
  ];
  const link = new SerialLink(async () => ports.shift());
  await link.open(CONFIG, {});
  const late = link.close();
  await link.open(CONFIG, {});
  finishClosing();
  await late;
  await link.write(Uint8Array.of(3));
  expect(written).toEqual([3]);
});

test('with nothing being sent, closing waits for no timer', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const port = standInPort();
  const link = new SerialLink(async () => port);
  await link.open(CONFIG, {});
  await link.close();
  expect(port.readable).toBeNull();
});
