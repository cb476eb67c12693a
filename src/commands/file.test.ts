import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { lines } from '../app/testing/lines';

async function samplesOf({ run }, source) {
  const channels = (await run('channel.list')).filter((channel) => channel.source === source);
  return Promise.all(
    channels.map(async ({ id, name, unit }) => ({ name, unit, ...(await run('channel.read', { id })) })),
  );
}

test.each([
  [
    'a live source with gaps and channels of different rates',
    undefined,
    lines(9000, (i) => (i % 7 ? `a:${i % 50 ? Math.sin(i) : 'nan'} mV` : `b (rpm):${-i / 3}`)),
  ],
  [
    'a file with text that looks like formulas',
    'in.csv',
    `t,=name,note\n0,1,=1+1\n1,,"@x, ""y"""\n2,-0.1,'=quoted\n3,1e-30,-\n4,2,+x\n`,
  ],
  ['a file with no time', 'in.csv', 'a,b\n5,6\n3,8\n4,1\n'],
  ['a file with dates', 'in.csv', 'when,v\n2024-03-01T00:00:00.123456Z,1\n2024-03-09T10:00:00.5Z,2\n'],
])('CSV of %s opens again with the same names, times and values', async (_what, name, text) => {
  const app = await startHarness(name ? null : text);
  const source = name ? (await app.open(name, text)).sources[0] : 'dev';
  if (!name) await app.run('channel.set', { id: 'dev.a', scale: 0.1, unit: 'furlongs/day' });
  const before = await samplesOf(app, source);
  expect(before.length).toBeGreaterThan(0);
  for (const withDates of [false, true]) {
    const csv = await app.exported('export.samples', {
      withDates,
      channels: (await app.run('channel.list')).filter((each) => each.source === source).map(({ id }) => id),
    });
    expect(String(csv)).not.toMatch(/(?:^|,)"?[=+@]/m);
    expect(await samplesOf(app, (await app.open('out.csv', csv)).sources[0])).toEqual(before);
  }
});

test('a file with no time counts its samples, and has no frequency', async () => {
  const app = await startHarness(null);
  await app.open(
    'wave.csv',
    lines(400, (i) => Math.sin(i / 3).toFixed(3)),
  );
  const [{ id }] = await app.run('channel.list');
  expect(await app.run('channel.measure', { id })).toMatchObject({ count: 400, from: 0, to: 399, frequency: null });
  await app.run('source.update', { id: 'wave', clock: { kind: 'rate', rateHz: 6 * Math.PI } });
  expect((await app.run('channel.measure', { id })).frequency).toBeCloseTo(1, 2);
});

test('the log has both directions and the events, in order', async () => {
  const app = await startHarness('ready\n');
  await app.run('source.send', { id: 'dev', text: 'go' });
  app.print('ok\n');
  await app.run('marker.add', { source: 'dev', text: 'Done' });
  await app.run('source.release', { id: 'dev' });
  const rows = String(await app.exported('export.bytes', { source: 'dev', format: 'log' }))
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  expect(rows.map(([, ...rest]) => rest.join(' '))).toEqual([
    '-- Connected',
    'RX ready',
    'TX go',
    'RX ok',
    '-- Done',
    '-- Port released',
  ]);
  expect(Math.abs(Date.parse(rows[1][0]) - Date.now())).toBeLessThan(60_000);
});
