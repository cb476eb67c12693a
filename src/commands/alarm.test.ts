import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';

const HOT = { kind: 'high', name: 'Too hot', channel: 'dev.temp', limit: 30 };
const kindsIn = async (run) => (await run('alarm.history')).map(({ kind }) => kind);

async function startRaised(alarm = HOT) {
  const harness = await startHarness();
  await harness.run('alarm.add', alarm);
  harness.print('temp:31.5,hum:40\n');
  await harness.run('alarm.list');
  return harness;
}

test.each([
  [{ channel: 'dev.tmp' }, 'Did you mean "dev.temp"?'],
  [{ limit: undefined }, 'limit: This is required.'],
  [{ afterS: 3 }, 'afterS'],
  [{ kind: 'rate', limit: -2 }, 'set the direction'],
  [{ kind: 'expression', channel: undefined, limit: undefined, expression: 'dev.temp > most' }, 'no variable "most"'],
])('alarm.add refuses %j', async (wrong, message) => {
  const { run } = await startHarness();
  await expect(run('alarm.add', JSON.parse(JSON.stringify({ ...HOT, ...wrong })))).rejects.toThrow(message);
  expect((await run('project.get')).alarms).toEqual({});
});

test('another kind keeps the settings that it shares, and null resets one', async () => {
  const { run } = await startHarness();
  await run('alarm.add', { ...HOT, priority: 'low', advice: 'Cool it.' });
  await run('alarm.update', { id: 'too_hot', kind: 'stale', afterS: 5, advice: null });
  expect((await run('project.get')).alarms.too_hot).toEqual({
    kind: 'stale',
    name: 'Too hot',
    channel: 'dev.temp',
    afterS: 5,
    priority: 'low',
  });
});

test('history and states belong to their project, and are there when it is opened again', async () => {
  const { run } = await startRaised();
  const [{ id }] = await run('project.list');
  await run('project.new');
  expect(await run('alarm.history')).toEqual([]);
  await run('project.open', { id });
  expect(await kindsIn(run)).toEqual(['raised']);
  expect(await run('alarm.list')).toMatchObject([
    { state: 'unacknowledged', raised: { value: 31.5 }, problem: expect.stringContaining('is not connected') },
  ]);
});

test('a new alarm does not inherit the state of a removed one, though undo does', async () => {
  const { run } = await startRaised();
  const [{ id }] = await run('project.list');
  await run('alarm.remove', { id: 'too_hot' });
  await run('alarm.list');
  await run('project.undo');
  expect((await run('alarm.list'))[0].state).toBe('unacknowledged');
  await run('alarm.remove', { id: 'too_hot' });
  await run('alarm.list');
  await run('alarm.add', { ...HOT, limit: 99 });
  expect(await kindsIn(run)).toEqual(['raised', 'removed', 'restored', 'removed']);
  await run('project.new');
  await run('project.open', { id });
  expect((await run('alarm.list'))[0].state).toBe('normal');
});

test('a file raises nothing, and its alarm says why', async () => {
  const { run, open } = await startHarness(null);
  const { sources } = await open('log.csv', 'temp\n10\n99\n10\n');
  await run('alarm.add', { ...HOT, channel: `${sources[0]}.temp` });
  await run('view.replay', { axis: sources[0] });
  expect(await run('alarm.list')).toMatchObject([{ state: 'normal', problem: expect.stringContaining('recording') }]);
});

test("a script's late answers are judged, and a corrected script does not raise the past", async () => {
  const { run, print } = await startHarness('5\n6\n');
  const decode = (scale) =>
    run('source.update', {
      id: 'dev',
      decoder: { kind: 'script', code: `function parse(line) { return { temp: line * ${scale} }; }` },
    });
  await decode(1);
  await run('channel.list');
  await run('alarm.add', HOT);
  print('31\n7\n');
  await run('channel.list');
  await decode(10);
  await run('channel.list');
  print('1\n4\n');
  await run('channel.list');
  expect((await run('alarm.history')).map(({ value }) => value)).toEqual([31, 7, 40]);
});

test('a decoder that applies from now on leaves a step, which is no rate of change', async () => {
  const { run, print } = await startHarness('1000/1\n');
  const decode = (pattern, from?) => run('source.update', { id: 'dev', decoder: { kind: 'regex', pattern }, from });
  await decode('(?<p>\\d+)/');
  await run('channel.list');
  await run('alarm.add', { kind: 'rate', name: 'Jump', channel: 'dev.p', limit: 1, overS: 1e-7 });
  print('1000/1\n');
  await decode('/(?<p>\\d+)', 'now');
  print('1000/1\n');
  expect((await run('channel.read', { id: 'dev.p' })).v).toEqual([1000, 1000, 1]);
  expect(await kindsIn(run)).toEqual([]);
  print('1000/900\n');
  expect(await kindsIn(run)).toEqual(['raised']);
});

test('the exported history is CSV in which a name is no formula', async () => {
  const { exported } = await startRaised({ ...HOT, id: 'hot', name: '=1+"2"' });
  const { data } = Papa.parse(String(await exported('export.alarms')), { header: true, skipEmptyLines: true });
  expect(data).toMatchObject([{ Id: 'hot', Alarm: `'=1+"2"`, Event: 'raised', Value: '31.5' }]);
  expect(Math.abs(Date.parse(data[0]['Time (UTC)']) - Date.now())).toBeLessThan(600_000);
});

test.each([
  ['alarm.acknowledge', { ids: ['too_hot'] }, 'acknowledged'],
  ['alarm.shelve', { id: 'too_hot', minutes: 5 }, 'shelved'],
])('the assistant has to ask for %s', async (command, args, state) => {
  const { run, replies, assistant } = await startRaised();
  replies.push({ calls: [['run', { command, args }]] }, { text: 'Done.' });
  expect((await run('assistant.send', { text: 'Quiet, please' })).state).toBe('waiting');
  expect(JSON.stringify(assistant.store.getState().phase)).toContain('“Too hot”');
  expect((await run('alarm.list'))[0].state).toBe('unacknowledged');
  await run('assistant.answer', { approve: true });
  expect((await run('alarm.list'))[0].state).toBe(state);
});
