import { describe, expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { lines } from '../app/testing/lines';
import { actAsSlowMachine, skipAhead } from '../app/testing/machineClock';

const COMMA = { kind: 'auto', decimalMark: ',' };
const POINT = { kind: 'auto', decimalMark: '.' };
const nextTask = () => new Promise((resolve) => setImmediate(resolve));

async function reconnect({ run }) {
  await run('source.disconnect', { id: 'dev' });
  await run('source.connect', { id: 'dev' });
}

test('markers and byte ranges stay with their samples when the clock changes, and a removed marker is in no export', async () => {
  const app = await startHarness('');
  for (let n = 0; n < 30; n++) {
    skipAhead(2);
    app.print(`n:${n}\n`);
    if (n === 20) await app.run('marker.add', { source: 'dev', text: 'Twenty' });
  }
  await app.run('source.update', { id: 'dev', clock: { kind: 'rate', rateHz: 1 } });
  const { t } = await app.run('channel.read', { id: 'dev.n' });
  const { timeS } = (await app.run('source.events', { id: 'dev' })).find(({ kind }) => kind === 'marker');
  expect(t.findLastIndex((sampleS) => sampleS <= timeS)).toBe(20);
  const log = await app.exported('export.bytes', { source: 'dev', format: 'log', from: t[19], to: t[21] });
  expect(String(log).match(/(?<=\t..\t).*/g)).toEqual(['n:19', 'n:20', 'Twenty', 'n:21']);
  await app.run('marker.remove', { source: 'dev', timeS });
  for (const [name, args] of [
    ['export.bytes', { source: 'dev', format: 'log' }],
    ['bundle.export', {}],
  ])
    expect(String(await app.exported(name, args))).not.toContain('Twenty');
});

test('devices that were recorded together keep their common time', async () => {
  const app = await startHarness();
  skipAhead(50);
  await app.run('source.add', { id: 'late', link: { kind: 'serial' } });
  await app.run('source.connect', { id: 'late' });
  app.print('v:1\nv:2\n');
  const apart = async ({ run }) =>
    (await run('channel.read', { id: 'late.v' })).t[0] - (await run('channel.read', { id: 'dev.temp' })).t[0];
  const friend = await startHarness(null);
  await friend.open('a.sonde', await app.exported('bundle.export'));
  expect(await apart(friend)).toBeCloseTo(await apart(app), 9);
  expect(String(await friend.exported('export.samples', { channels: ['dev.temp', 'late.v'] }))).toContain('[sparse]');
});

test('a change from now on keeps a run that was too short to be sure of', async () => {
  const app = await startHarness(lines(5, (i) => `${i},5`));
  await app.run('source.update', { id: 'dev', decoder: COMMA, from: 'now' });
  app.print(lines(12, (i) => `${100 + i},5`));
  expect((await app.run('channel.list')).map(({ count }) => count)).toEqual([5, 5, 12]);
});

describe('a changed decoder', () => {
  test('gives the times and values that it would have given live, while more data keeps coming', async () => {
    const app = await startHarness('');
    await app.run('source.update', { id: 'dev', decoder: POINT });
    for (let i = 0; i < 4; i++) app.print(lines(3000, (n) => `q:${n} Pa`).repeat(100));
    await reconnect(app);
    const before = await app.run('channel.read', { id: 'dev.q' });
    const update = app.run('source.update', { id: 'dev', decoder: COMMA });
    let added = 0;
    for (await nextTask(); (await app.run('source.status', { id: 'dev' })).decodingDone !== undefined; await nextTask())
      app.print(`q:${added++} Pa\n`);
    await update;
    const after = await app.run('channel.read', { id: 'dev.q' });
    expect([before.v.length, added > 0]).toEqual([1_200_000, true]);
    expect(after.v.slice(before.v.length)).toEqual(Array.from({ length: added }, (_, i) => i));
    expect(before.t.every((timeS, i) => timeS === after.t[i] && before.v[i] === after.v[i])).toBe(true);
  });

  test('can be cancelled, which brings the old settings back', async () => {
    const app = await startHarness('');
    await app.run('source.update', { id: 'dev', decoder: POINT });
    app.print(lines(20_000, (i) => `p:1,${100 + (i % 900)} Pa`));
    actAsSlowMachine();
    const update = app.run('source.update', { id: 'dev', decoder: COMMA });
    await nextTask();
    await app.run('source.cancel', { id: 'dev' });
    await update;
    expect((await app.run('project.get')).sources.dev.decoder).toEqual(POINT);
    expect((await app.values('dev.p')).slice(0, 2)).toEqual([1100, 1101]);
  });

  test('applies from now or from this connection if asked, is stored so, and undo takes each step back', async () => {
    const app = await startHarness('');
    const twice = 'p:1,250 Pa\np:1,250 Pa\n';
    await app.run('source.update', { id: 'dev', decoder: POINT });
    app.print(twice);
    await reconnect(app);
    app.print(twice);
    await app.run('source.update', { id: 'dev', decoder: COMMA, from: 'now' });
    app.print(twice);
    const fromNow = [1250, 1250, 1250, 1250, 1.25, 1.25];
    expect(await app.values('dev.p')).toEqual(fromNow);
    await app.run('source.update', { id: 'dev', from: 'connection' });
    expect(await app.values('dev.p')).toEqual([1250, 1250, 1.25, 1.25, 1.25, 1.25]);
    await app.run('source.update', { id: 'dev', from: 'start' });
    expect(await app.values('dev.p')).toEqual(Array(6).fill(1.25));
    await app.run('project.undo');
    await app.run('project.undo');
    expect(await app.values('dev.p')).toEqual(fromNow);

    await app.run('source.disconnect', { id: 'dev' });
    const later = await startHarness(null, app);
    const { source } = await later.run('capture.open', { id: (await later.run('capture.list'))[0].id });
    expect(await later.values(`${source}.p`)).toEqual(fromNow);
  });
});

test('a new capture keeps the old one and the names of its columns, and two runs overlay from their starts', async () => {
  const app = await startHarness(`volts,amps\n${lines(10, (i) => `${i},${2 * i}`)}`);
  await app.run('source.clear', { id: 'dev' });
  app.print(lines(10, (i) => `${100 + i},0`));
  await app.run('source.disconnect', { id: 'dev' });
  const [first, second] = await app.run('capture.list');
  const { source: base } = await app.run('capture.open', { id: first.id });
  const { source: over } = await app.run('capture.open', { id: second.id, over: base, shiftS: 5 });
  const [a, b] = await Promise.all([base, over].map((id) => app.run('channel.read', { id: `${id}.volts` })));
  expect([a.v[0], b.v[0], a.t[0], b.t[0]]).toEqual([0, 100, expect.closeTo(0, 0), expect.closeTo(5, 0)]);
  expect((await app.run('channel.read', { id: `${over}.volts`, from: b.t[3], to: b.t[5] })).v).toEqual([103, 104, 105]);
  const plots = Object.values(await app.run('widget.list'));
  expect(plots.some(({ channels }) => channels.includes(`${base}.volts`) && channels.includes(`${over}.volts`))).toBe(
    true,
  );
});

test('a capture is found by its name, notes and markers, and is deleted only when it is not being recorded', async () => {
  const { run, storage } = await startHarness();
  const [{ id }] = await run('capture.list');
  await run('capture.update', { id, name: 'Oven', notes: 'Door open' });
  const { timeS } = await run('marker.add', { source: 'dev', text: 'Fan on' });
  expect(await run('capture.list', { query: 'oven DOOR fan' })).toHaveLength(1);
  await run('marker.remove', { source: 'dev', timeS });
  expect(await run('capture.list', { query: 'fan' })).toEqual([]);
  await expect(run('capture.delete', { id })).rejects.toThrow('still recording');
  await run('source.remove', { id: 'dev' });
  expect(await run('capture.list')).toMatchObject([{ name: 'Oven', state: 'stored', source: 'dev', bytes: 45 }]);
  await run('capture.delete', { id });
  expect([await run('capture.list'), storage.files.size]).toEqual([[], 0]);
});

test('clearing the data keeps the names from a header that will not come again', async () => {
  const { run, print } = await startHarness('volts,amps\n1,2\n');
  await run('source.clear', { id: 'dev' });
  print('3,4\n');
  expect((await run('channel.read', { id: 'dev.amps' })).v).toEqual([4]);
});
