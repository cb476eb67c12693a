import { expect, test } from 'vitest';
import { Library } from '../capture/library';
import { memoryStorage } from '../capture/testing/memoryStorage';
import { LIMITS } from '../limits';
import { PageStore } from '../series/pages';
import { bytesOf, textOf } from '../text';
import { SampleStore } from './sampleStore';

const LINK = { kind: 'serial', baudRate: 1000, dataBits: 8, parity: 'none', stopBits: 1 };
const configWith = (source = {}) => ({
  sources: { a: { instance: '1', link: LINK, decoder: { kind: 'auto' }, clock: { kind: 'auto' }, ...source } },
  channels: {},
  computed: {},
});

function start(mostPages?) {
  const library = new Library(memoryStorage(), () => 'capture');
  const store = new SampleStore({ library, pages: new PageStore(mostPages), originMs: 0 }, mostPages);
  store.configure(configWith());
  const { intake } = store.source('a');
  intake.opened(0);
  return { store, receive: (text, atS = 1) => intake.receive(bytesOf(text), atS) };
}

test('a burst is spread over its time on the wire, and never back past the read before it', () => {
  const { store, receive } = start();
  // At 1000 baud, four bytes take 40 ms.
  receive('v:1\nv:2\n', 10);
  receive('v:3\nv:4\n', 10.02);
  expect([...store.read({ id: 'a.v' }).times]).toEqual(
    [9.96, 10, 10.01, 10.02].map((timeS) => expect.closeTo(timeS, 9)),
  );
});

test('a read that is taken in slices has the times that it would have whole', () => {
  const { store } = start();
  for (const left of [8, 4, 0]) store.source('a').intake.receive(bytesOf('v:1\n'), 10, left);
  expect([...store.read({ id: 'a.v' }).times]).toEqual([9.92, 9.96, 10].map((timeS) => expect.closeTo(timeS, 9)));
});

test('frames that are decoded again count neither in the live rate nor for the present connection', async () => {
  const { store, receive } = start();
  const source = store.source('a');
  receive('p:1,250 Pa\n'.repeat(1000));
  source.intake.closed(1, 'Disconnected');
  source.intake.opened(1);
  store.configure(configWith({ decoder: { kind: 'regex', pattern: 'never (?<p>x)' } }));
  await store.settled();
  source.tick(1);
  store.configure(configWith({ decoder: { kind: 'auto', decimalMark: ',' } }));
  await store.settled();
  for (const nowS of [1.25, 1.5, 1.75]) {
    receive('p:1,250 Pa\n', nowS);
    source.tick(nowS);
  }
  expect([source.intake.frameRate.perSecond(1.75), source.decoding.connectionFrames]).toEqual([4, 3]);
});

test('when the disk takes no more samples, the fullest channel loses its oldest samples, and a slow one loses none', () => {
  const { store, receive } = start(8);
  receive('slow:1\nslow:2\n');
  receive(Array.from({ length: 50_000 }, (_, i) => `fast:${i}\n`).join(''));
  store.tick();
  const { values } = store.read({ id: 'a.fast' });
  expect(values.length).toBeGreaterThan(15_000);
  expect(values.length).toBeLessThan(30_000);
  expect([values[0], values.at(-1)]).toEqual([50_000 - values.length, 49_999]);
  expect([...store.read({ id: 'a.slow' }).values]).toEqual([1, 2]);
});

test("a demo's ring is bounded, and a decoder change then keeps the samples whose bytes are gone", async () => {
  const { store, receive } = start();
  const { recorder } = store.source('a');
  recorder.isKept = false;
  receive('p:1 Pa\np:2 Pa\n');
  for (let i = 0; i <= LIMITS.demoBytes / 2 ** 20; i++) receive('\n'.repeat(2 ** 20));
  expect(recorder.queue.reduce((sum, { length }) => sum + length, 0)).toBeLessThanOrEqual(LIMITS.demoBytes);
  store.configure(configWith({ decoder: { kind: 'auto', decimalMark: ',' } }));
  receive('p:1,250 Pa\n');
  await store.settled();
  expect([...store.read({ id: 'a.p' }).values]).toEqual([1, 2, 1.25]);
});

test('raw bytes read back exactly across the end of the ring', () => {
  const { store, receive } = start();
  receive('\n'.repeat(LIMITS.rawBytesPerSource - 3));
  receive('abcdef');
  const { raw } = store.source('a').decoding;
  expect(textOf(raw.read(raw.end - 7, raw.end))).toBe('\nabcdef');
  expect(raw.read(0, 10)).toHaveLength(7);
});

test('a trial decodes with the draft and changes nothing', async () => {
  const { store, receive } = start();
  receive('p:1,250 Pa\np:1,500 Pa\n');
  const trial = await store.tryOut(configWith({ decoder: { kind: 'auto', decimalMark: ',' } }), ['a'], [], 1);
  expect(trial.sources).toEqual([{ id: 'a', decoded: 2, rejected: 0, channels: ['a.p'] }]);
  expect([...trial.traces[0].trace.values]).toEqual([1.25, 1.5]);
  expect(store.channels()).toEqual([]);
});

test('a slow device gets a window that shows several readings, and its last one stays in view', () => {
  const { store, receive } = start();
  for (let minute = 1; minute <= 30; minute++) receive('v:1\n', minute * 60);
  const { ranges } = store.view(
    { windowS: 'auto', ranges: {}, traces: [{ channel: 'a.v', pixels: 100 }], readings: [] },
    1e6,
  );
  expect(ranges['']).toEqual({ fromS: 1350, toS: 2250 });
});

test('a channel whose clock runs ahead does not take the live view with it', () => {
  const { store, receive } = start();
  receive('09:00:00 ahead=1\n10:00:00 ahead=2\nlive=1\nlive=2\n');
  const traces = ['a.ahead', 'a.live'].map((channel) => ({ channel, pixels: 100 }));
  expect(store.view({ windowS: 10, ranges: {}, traces, readings: [] }, 1).ranges[''].toS).toBe(1);
});
