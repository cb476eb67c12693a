import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { sampleBytes } from '../core/decode/protocols/testing/samples.mjs';
import { describeChange } from '../core/project/describeChange';

const layout = (...fields) => ({ kind: 'binary', framing: { kind: 'fixed', sync: 'aa' }, messages: [{ fields }] });

test('a new decoder and settings for its channels fit in one change', async () => {
  const app = await startHarness('<12>\n<13>\n');
  const decoder = { kind: 'regex', pattern: String.raw`<(?<weight>\d+)>` };
  await app.run('project.change', {
    steps: [
      { command: 'source.update', args: { id: 'dev', decoder } },
      { command: 'channel.set', args: { id: 'dev.weight', scale: -2 } },
    ],
  });
  const { t, v } = await app.run('channel.read', { id: 'dev.weight' });
  expect(v).toEqual([-24, -26]);
  expect(await app.run('channel.measure', { id: 'dev.weight' })).toMatchObject({ maxAt: t[0], minAt: t[1] });
  await expect(app.run('channel.set', { id: 'dev.wieght', scale: 1 })).rejects.toThrow('dev.weight');
});

test('a change of layout is described field by field', async () => {
  const app = await startHarness('');
  await app.run('source.update', { id: 'dev', decoder: layout({ name: 't', type: 'u16' }, { name: 'x', type: 'u8' }) });
  const before = await app.run('project.get');
  await app.run('source.update', { id: 'dev', decoder: layout({ name: 't', type: 'i16', unit: 'K' }) });
  const [{ details }] = describeChange({ before, after: await app.run('project.get'), shown: {} }, []);
  expect(details).toEqual(['field t (type: u16 → i16, unit: K)', 'field x (removed)']);
});

const opened = async (name, bytes) => {
  const app = await startHarness(null);
  await app.open(name, bytes);
  return app;
};
const counting = Array.from({ length: 100 }, (_, i) => 120 + i);

test.each([
  ['Western text', 'f.bin', 'u8', (value) => [0xaa, 0x55, value]],
  ['UTF-16', 'f.bin', 'u16', (value) => [0xaa, 0x55, value, 0, 0x41, 0, 0x42, 0]],
  ['UTF-32', 'f.bin', 'u32', (value) => [0xaa, 0x55, 0, 0, value, 0, 0, 0, 0x41, 0, 0, 0]],
  ['Western text, and are named so', 'f.txt', 'u8', (value) => [0xaa, 0x55, value]],
])('binary frames that resemble %s keep their bytes', async (_, name, type, frameOf) => {
  const app = await opened(name, counting.flatMap(frameOf));
  const framing = { kind: 'fixed', sync: 'aa 55', length: frameOf(0).length };
  const fields = [{ name: 'v', type, offset: type === 'u32' ? 4 : 2 }];
  await app.run('source.update', { id: 'f', decoder: { kind: 'binary', framing, messages: [{ fields }] } });
  expect(await app.values('f.v')).toEqual(counting);
});

test('NMEA sentences saved as CSV are still sentences', async () => {
  const app = await opened('f.csv', sampleBytes('nmea', 20));
  expect(await app.run('source.status', { id: 'f' })).toMatchObject({ format: 'NMEA 0183', frames: 20 });
});

test.each([
  { kind: 'script', code: 'const parse = (line) => (line % 2 ? { a: +line } : { a: +line, b: 5 })' },
  { kind: 'regex', pattern: '^(?<a>[135])\n^(?<a>(?<b>[024]))' },
])('rows of a $kind that differ in their keys each take a tick', async (decoder) => {
  const app = await opened('f.txt', '0\n1\n2\n3\n4\n5\n');
  await app.run('source.update', { id: 'f', decoder, clock: { kind: 'rate', rateHz: 1 } });
  expect(await app.run('channel.read', { id: 'f.a' })).toEqual({ t: [0, 1, 2, 3, 4, 5], v: [0, 1, 2, 3, 4, 5] });
});

test('a widget added with another kind of decoder does not keep the plots of what the old one misread', async () => {
  const app = await startHarness();
  await app.run('project.change', {
    steps: [
      { command: 'source.update', args: { id: 'dev', decoder: { kind: 'regex', pattern: 'temp:(?<t>..)' } } },
      { command: 'widget.add', args: { kind: 'gauge', channel: 'dev.t' } },
    ],
  });
  expect(Object.values((await app.run('project.get')).widgets)).toMatchObject([{ channel: 'dev.t' }]);
});
