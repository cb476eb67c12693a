import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';

const url = 'ws://device.test';
const registers = [{ name: 'V', table: 'holding', address: 0 }];
const reply = Buffer.from('010302002a399b', 'hex');

test.each([
  [{ kind: 'websocket', url }, undefined, 't:42\nt:42\n', 't'],
  [{ kind: 'http', url: 'http://device.test' }, undefined, '{"t":42}\n', 't'],
  [{ kind: 'mqtt', url }, undefined, 'lab/t\t42\n', 'lab_t'],
  [{ kind: 'usb' }, undefined, 't:42\nt:42\n', 't'],
  [{ kind: 'bluetooth' }, undefined, 't:42\nt:42\n', 't'],
  [{ kind: 'websocket', url }, { kind: 'modbus', registers }, reply, 'V'],
])('a serial source moves to %j, and its capture gives the same in a bundle', async (link, decoder, bytes, slug) => {
  const { run, print, values, exported } = await startHarness(null);
  await run('source.add', { id: 'dev', link: { kind: 'serial' }, decoder });
  await run('source.setLink', { id: 'dev', link });
  await run('source.connect', { id: 'dev' });
  if (decoder) {
    expect((await run('project.get')).sources.dev.link.mode).toBe('binary');
    await run('source.send', { id: 'dev', hex: '01 03 0000 0001 840a' });
  }
  print(bytes);
  const live = await values(`dev.${slug}`);
  expect(live).toContain(42);
  const friend = await startHarness(null);
  await friend.open('lab.sonde', await exported('bundle.export'));
  expect(await friend.values(`dev.${slug}`)).toEqual(live);
});
