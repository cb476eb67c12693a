import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';

test('an average covers the past and the future alike, and follows the calibration', async () => {
  const { run, print } = await startHarness();
  await run('channel.smooth', { id: 'dev.temp', samples: 2 });
  await run('channel.set', { id: 'dev.temp', scale: 10, offset: 1 });
  print('temp:nan,hum:1\ntemp:30,hum:1\n');
  expect((await run('channel.read', { id: 'dev.temp_avg' })).v).toEqual([201, 211, 231, null, 301]);
});

test('an average does not reach back across a reconnection', async () => {
  const { run, print } = await startHarness('v:1\nv:3\n');
  await run('source.disconnect', { id: 'dev' });
  await run('source.connect', { id: 'dev' });
  print('v:100\nv:200\n');
  await run('channel.smooth', { id: 'dev.v', samples: 5 });
  expect((await run('channel.read', { id: 'dev.v_avg' })).v).toEqual([1, 2, 100, 150]);
});

test('lastS counts back from the newest sample, and a measurement says what it covered', async () => {
  const { run } = await startHarness('09:00:00,1 V\n09:00:10,9 V\n09:00:20,2 V\n09:00:30,3 V\n');
  const { from, to, ...measured } = await run('channel.measure', { id: 'dev.Column_2', lastS: 15 });
  expect(measured).toMatchObject({ count: 2, max: 3, unit: 'V' });
  expect(to - from).toBeCloseTo(10);
});
