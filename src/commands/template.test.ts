import { expect, test } from 'vitest';
import { APPROVE, DONE, GO, questionOf, resultsOf, run as call } from '../agent/testing/replies';
import { startHarness } from '../app/testing/harness';
import { KEEP_NAMES, renamed } from '../core/project/renaming';

const text = (template) => ({ kind: 'text', template });

async function start() {
  const harness = await startHarness();
  const steps = [
    ['source.add', { id: 'other', link: { kind: 'serial' } }],
    ['variable.set', { name: 'gain', value: 2 }],
    ['channel.set', { id: 'dev.temp', unit: '°C' }],
    ['channel.compute', { id: 'dev.twice', definition: { kind: 'expression', expression: 'gain * [dev.temp]' } }],
    ['alarm.add', { kind: 'expression', name: 'Damp', expression: 'dev.twice > 1 && dev.hum > 90' }],
    ['alarm.add', { kind: 'expression', name: 'Apart', expression: 'dev.temp > other.temp' }],
    [
      'sender.set',
      { sender: { kind: 'timer', name: 'Echo', source: 'dev', everyMs: 1000, payload: text('{dev.twice:.1f}') } },
    ],
    ['widget.add', { id: 'both', kind: 'plot', channels: ['other.temp', 'dev.temp'] }],
    ['widget.add', { id: 'go', kind: 'button', source: 'dev', payload: text('go {gain} {dev.twice}') }],
  ];
  await harness.run('project.change', { steps: steps.map(([command, args]) => ({ command, args })) });
  return harness;
}

test('copies have every reference renamed, are not armed, and go with one undo', async () => {
  const { run, arm } = await start();
  await arm('echo');
  expect((await run('template.save', { source: 'dev', name: 'Probe' })).leftOut).toEqual(['Alarm Apart']);
  await run('sender.stop', {});
  const before = await run('project.get');
  await run('template.use', {
    name: 'probe',
    copies: [{ name: 'North' }, { name: 'South', id: '2-s', link: { baudRate: 9600 } }],
  });
  const after = await run('project.get');
  expect(after.sources['2-s'].link.baudRate).toBe(9600);
  expect(after.channels['north.temp']).toEqual({ unit: '°C' });
  expect(after.computed['north.twice'].expression).toBe('north_gain * north.temp');
  expect(after.computed['2-s.twice'].expression).toBe('_2_s_gain * [2-s.temp]');
  expect(after.alarms.north_damp).toMatchObject({
    name: 'North: Damp',
    expression: 'north.twice > 1 && north.hum > 90',
  });
  expect(after.senders.north_echo).toMatchObject({ source: 'north', payload: text('{north.twice:.1f}') });
  expect(after.widgets.north_both).toMatchObject({ channels: ['north.temp'], workspace: 'north' });
  expect(after.widgets.north_go.payload).toEqual(text('go {north_gain} {north.twice}'));
  expect(new Set((await run('sender.list')).map(({ state }) => state))).toEqual(new Set(['disarmed']));
  expect(await run('project.undo')).toEqual(before);
  await expect(run('template.use', { name: 'Probe', count: 31 })).rejects.toThrow('at most');
  expect(await run('project.get')).toEqual(before);
});

test('process screens, expressions and CAN controls are copied whole into an empty project', async () => {
  const { run } = await startHarness(null);
  for (const name of ['plant', 'imu', 'can']) {
    await run('project.starter', { name });
    const original = await run('project.get');
    await run('template.save', { source: name, name });
    await run('project.new');
    await run('template.use', { name, copies: [{ name: 'Copy' }] });
    const { sources: _sources, ...copy } = await run('project.get');
    expect(JSON.stringify(copy), name).not.toMatch(new RegExp(`\\b${name}\\.\\w|"source":"${name}"`));
    for (const part of ['widgets', 'alarms', 'computed', 'channels', 'senders'])
      expect(Object.keys(copy[part])).toHaveLength(Object.keys(original[part]).length);
  }
});

test("a script's listed channels are renamed, and text that only looks like a channel is not", () => {
  const rename = (settings) => renamed(settings, { ...KEEP_NAMES, channel: (id) => id.replace('a.', 'b.') });
  expect(rename({ code: "read('a.x'); send('a.y')", channels: ['a.x'] }).code).toBe("read('b.x'); send('a.y')");
  expect(rename({ payload: text(String.raw`{"a.x":{a.x}} \{a.x}`) }).payload).toEqual(
    text(String.raw`{"a.x":{b.x}} \{a.x}`),
  );
});

test('removing a channel removes the alarms and payloads that name it', async () => {
  const { run } = await start();
  await run('channel.remove', { id: 'dev.twice' });
  const { alarms, senders, widgets } = await run('project.get');
  expect([Object.keys(alarms), senders, widgets.go]).toEqual([['apart'], {}, undefined]);
});

test('a template is renamed, exported, dropped again and deleted, and never replaces another', async () => {
  const { run, exported, open } = await start();
  const names = async () => (await run('template.list')).map(({ name }) => name);
  await run('source.add', { id: 'web', link: { kind: 'mqtt', url: 'wss://broker.test', clientId: 'only-one' } });
  await run('template.save', { source: 'web', name: 'A' });
  await expect(run('template.save', { source: 'dev', name: 'A' })).rejects.toThrow('already a template');
  await run('template.rename', { name: 'A', to: 'B' });
  const file = (await exported('template.export', { name: 'B' })).toString();
  expect([file.includes('wss://broker.test'), file.includes('only-one')]).toEqual([true, false]);
  await open('b.json', file);
  await expect(open('c.json', file.slice(0, 200))).rejects.toThrow('cut short');
  await expect(open('d.json', file.replace(': 1,', ': 2,'))).rejects.toThrow('newer Sonde');
  await run('template.delete', { name: 'B' });
  await open('sorted.sonde-template.json', JSON.stringify({ name: '', ...JSON.parse(file) }));
  await expect(open('e.json', Buffer.from(file.replace('"B"', '"Bär"'), 'latin1'))).rejects.toThrow('not UTF-8');
  expect(await names()).toEqual(['B', 'B_2']);
});

test("a template from a file cannot send to the project's other devices", async () => {
  const { run, exported } = await start();
  await run('template.save', { source: 'dev', name: 'A' });
  const template = JSON.parse(await exported('template.export', { name: 'A' }));
  template.project.widgets.go.source = 'other';
  await expect(run('template.stamp', { template, copies: [{ name: 'B' }] })).rejects.toThrow('not its source');
});

test('the assistant adds two with one card that shows the diff', async () => {
  const { run, replies, assistant } = await start();
  await run('template.save', { source: 'dev', name: 'Probe' });
  replies.push(call('template.use', { name: 'Probe', count: 2 }), DONE);
  expect(await run(...GO)).toMatchObject({ state: 'waiting' });
  expect(JSON.stringify(questionOf(assistant))).toMatch(/Source Probe 1.*Source Probe 2.*Alarm Probe 2: Damp/);
  expect(await run(...APPROVE)).toMatchObject({ state: 'done' });
  expect(resultsOf(assistant)).toMatchObject([{ status: 'ok', diff: expect.any(Array) }]);
  expect(Object.keys((await run('project.get')).sources)).toEqual(['dev', 'other', 'probe_1', 'probe_2']);
});

test('each copy has its own topic, address or unit, and what named the old one follows', async () => {
  const { run } = await startHarness(null);
  const link = { kind: 'mqtt', url: 'ws://a.test', topics: ['tele/1/#', 'stat/1/+'], publishTopic: 'cmnd/1/raw' };
  await run('source.add', { id: 'plug', link });
  await run('source.add', {
    id: 'meter',
    link: { kind: 'usbSerial', serialNumber: 'A7' },
    decoder: { kind: 'modbus' },
  });
  await run('widget.add', { id: 'w', kind: 'plot', channels: ['plug.tele_1_power_1', 'plug.stat_1_on'] });
  await run('widget.add', { id: 'go', kind: 'button', source: 'plug', payload: { ...text('1'), topic: 'cmnd/1/on' } });
  for (const source of ['plug', 'meter']) await run('template.save', { source, name: source });
  await run('template.use', { name: 'plug', copies: [{ name: 'b', topic: 'tele/hall-2', url: 'ws://b.test' }] });
  await run('template.use', { name: 'meter', copies: [{ name: 'c', unitId: 7 }] });
  const { sources, widgets } = await run('project.get');
  expect(sources.b.link).toMatchObject({
    url: 'ws://b.test',
    topics: ['tele/hall-2/#', 'stat/hall-2/+'],
    publishTopic: 'cmnd/hall-2/raw',
  });
  expect(widgets.b_w.channels).toEqual(['b.tele_hall_2_power_1', 'b.stat_hall_2_on']);
  expect(widgets.b_go.payload.topic).toBe('cmnd/hall-2/on');
  expect([sources.c.decoder.unitId, sources.c.link.serialNumber]).toEqual([7, undefined]);
  await expect(run('template.use', { name: 'plug', copies: [{ name: 'd', unitId: 2 }] })).rejects.toThrow('no Modbus');
});
