import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { lines } from '../app/testing/lines';
import { skipAhead } from '../app/testing/machineClock';

test('a bundle of any range has exactly the samples of that range, under their names', async () => {
  const app = await startHarness('volts,amps\n');
  for (let i = 0; i < 40; i++) {
    skipAhead(1);
    app.print(lines(100, (n) => `${1000 + n},${i}`).slice(0, -5));
    app.print(lines(100, (n) => `${1000 + n},${i}`).slice(-5));
    app.engine.tick();
  }
  const { t, v } = await app.run('channel.read', { id: 'dev.volts' });
  const friend = await startHarness(null);
  await fc.assert(
    fc.asyncProperty(fc.nat(t.length - 1), fc.integer({ min: 10, max: 1500 }), async (start, length) => {
      const last = Math.min(t.length - 1, start + length);
      await friend.open(
        'a.sonde',
        await app.exported('bundle.export', { parts: [{ source: 'dev', from: t[start], to: t[last] }] }),
      );
      expect(await friend.values('dev.volts')).toEqual(v.slice(start, last + 1));
    }),
    { seed: 5, numRuns: 40 },
  );
});

test('a bundle is refused until its secrets are dealt with, wherever they are', async () => {
  const app = await startHarness('v:1\nv:2\nwifi pass');
  app.print('word=first-secret\n');
  await app.run('source.send', { id: 'dev', text: 'AT+CWJAP="home","second-secret"' });
  await app.run('marker.add', { source: 'dev', text: 'api_key=third-secret' });
  await app.run('capture.update', { id: (await app.run('capture.list'))[0].id, notes: 'password: fourth-secret' });
  const { secrets } = await app.run('bundle.review');
  for (const which of ['first', 'second', 'third', 'fourth'])
    expect(JSON.stringify(secrets)).toContain(`${which}-secret`);
  await expect(app.exported('bundle.export')).rejects.toThrow('may be secret');
  expect(String(await app.exported('bundle.export', { secrets: 'keep' }))).toContain('second-secret');
  const blanked = await app.exported('bundle.export', { secrets: 'blank' });
  expect(String(blanked)).not.toContain('-secret');
  const friend = await startHarness(null);
  await friend.open('a.sonde', blanked);
  expect([await friend.values('dev.v'), friend.written]).toEqual([[1, 2], []]);
});

test.each(['utf16le', 'utf16be'])('a secret in a %s file is found and blanked', async (encoding) => {
  const app = await startHarness(null);
  const encode = (text) =>
    encoding === 'utf16le' ? Buffer.from(text, 'utf16le') : Buffer.from(text, 'utf16le').swap16();
  await app.open('a.log', encode('\uFEFFv:1\npassword=hunter22\nv:2\n'));
  await app.open('a.sonde', await app.exported('bundle.export', { secrets: 'blank' }));
  expect(await app.exported('export.bytes', { source: 'a' })).toEqual(encode('\uFEFFv:1\npassword=********\nv:2\n'));
});

test('a bundle that is cut, damaged or newer anywhere is refused, and leaves nothing behind', async () => {
  const bundle = await (await startHarness()).exported('bundle.export');
  const app = await startHarness(null);
  const state = async () => [
    await app.run('project.get'),
    await app.run('project.list'),
    await app.run('capture.list'),
    app.storage.files.size,
  ];
  const before = await state();
  for (let at = 0; at < bundle.length; at++) {
    await expect(app.open('a.sonde', bundle.subarray(0, at))).rejects.toThrow(/^a.sonde: .*(?:cut short|damaged)/);
    await expect(app.open('a.sonde', bundle.with(at, bundle[at] ^ 0x11))).rejects.toThrow(
      at >= 8 && at < 12 ? 'newer Sonde' : /cut short|damaged/,
    );
  }
  const project = JSON.stringify(before[0]);
  await expect(app.open('p.json', project.slice(0, -20))).rejects.toThrow('damaged or cut short');
  const inLatin1 = Buffer.from(JSON.stringify({ ...before[0], name: 'Prüfstand' }), 'latin1');
  await expect(app.open('p.json', inLatin1)).rejects.toThrow('It is not UTF-8');
  await expect(app.open('p.json', JSON.stringify({ ...before[0], version: 99 }))).rejects.toThrow('newer Sonde');
  expect(await state()).toEqual(before);
});

test('a bundle of format 1 opens whole', async () => {
  const app = await startHarness(null);
  await app.open('a.sonde', readFileSync(new URL('testing/format1.sonde', import.meta.url)));
  expect(await app.values('dev.temp')).toEqual([40, 44, 48]);
  expect((await app.run('source.events', { id: 'dev' })).map(({ text }) => text)).toEqual([
    'Connected',
    'Fan on',
    'Disconnected',
  ]);
});
