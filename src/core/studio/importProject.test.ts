import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startHarness } from '../../app/testing/harness';
import { Inbox } from '../../links/network/inbox';
import { sharedCells } from '../project/testing/tiles';
import { columns, dataset, projectWith, PUMP_STATION } from './testing/projects';
import { imported, notesOf, running } from './testing/running';

describe('a project with something of every kind', () => {
  test('gives its values to named channels, through Lua, JavaScript and a table', async () => {
    const { channels, data, run, written, confirm } = await running(
      PUMP_STATION,
      'boot\n<Hello><120,900,Idle,0,0,1,48.1,11.5,0><2',
      '00,1500,Run,0.1,0,1,48.2,11.5,1>',
    );
    expect(channels.slice(0, 4).map(({ id, name, unit }) => [id, name, unit])).toEqual([
      ['station.Level', 'Level', 'm'],
      ['station.Volume', 'Volume', 'm³'],
      ['station.Speed', 'Speed', 'rpm'],
      ['station.State', 'State', ''],
    ]);
    expect(data).toMatchObject({
      Level: [1.2, 2],
      Volume: [3, 5],
      Speed: [900, 1500],
      Pump: [0, 1],
      'Raw level': [120, 200],
    });
    expect(await run('channel.read', { id: 'station.State' })).toMatchObject({ v: ['Idle', 'Run'] });
    expect(written).toEqual([]);
    await expect(run('control.set', { id: 'button_prime' })).rejects.toThrow('You did not write this control');
    await confirm('button_prime');
    await confirm('slider_valve', 45);
    expect(Buffer.from(written).toString()).toBe('PRIME {1}\t\r\nV45\n');
  });

  test('has alarms and senders, keeps no password, and reports the rest', () => {
    const project = imported(PUMP_STATION);
    expect(Object.values(project.alarms).map(({ kind, limit, priority }) => [kind, limit, priority])).toEqual([
      ['low', 0.5, 'medium'],
      ['high', 3, 'medium'],
      ['high', 3.5, 'critical'],
    ]);
    expect(project.senders).toMatchObject({
      prime: { kind: 'onConnect' },
      ping: { everyMs: 500, payload: { template: 'a5 01' } },
    });
    expect(JSON.stringify(project)).not.toMatch(/hunter2|c0ffee/);
    for (const part of [
      /cannot receive UDP/,
      /starts a program/,
      /glitter: Sonde does not know/,
      /password.*never enter/,
    ])
      expect(notesOf(project)).toMatch(part);
  });
});

test('a legacy file has its parser, its ranges and its alarm at the old keys', async () => {
  const datasets = [
    { title: 'Oven', index: 2, min: '250', max: 0, alarm: 220, widget: 'gauge', graph: true, xAxis: 1 },
    { title: 'Minutes', value: '%1' },
  ];
  const frameParser = 'function parse(frame, separator) { return frame.split(separator); }';
  const legacy = { frameStart: '/*', frameEnd: '*/', separator: ';', frameParser, groups: [{ title: 'G', datasets }] };
  expect((await running(legacy, '/*3;180*/\r\n/*4;190*/')).data).toEqual({ Oven: [180, 190], Minutes: [3, 4] });
  const { widgets, alarms } = imported(legacy);
  expect(Object.values(widgets)).toMatchObject([
    { kind: 'gauge', min: 0, max: 250, bands: [{ from: 220, to: 250 }] },
    { kind: 'xy', xChannel: 'device.Minutes' },
  ]);
  expect(Object.values(alarms)).toMatchObject([{ kind: 'high', limit: 220 }]);
});

test.each([
  [{ frameStart: '', frameEnd: '', separator: '' }, ['/*1,', '2*/\n/*3,4*/']],
  [{ frameStart: '', frameEnd: '' }, ['/*1,', '2*/\n/*3,4*/']],
  [{ frameStart: '', frameEnd: '!', separator: ',' }, ['/*1,2!/*3,4!']],
  [{ frameStart: '<', frameEnd: '', separator: ',' }, ['<1,2*/<3,4*/']],
  [{ frameStart: '', frameEnd: '\\n', frameDetection: 1 }, ['1,2\n3,4\n']],
  [{ frameStart: '', frameEnd: '', frameDetection: 2 }, ['1,2', '3,4']],
])('an empty delimiter is the usual one only in an old file: %j', async (framing, reads) => {
  const { data } = await running({ ...framing, groups: [{ title: 'G', datasets: columns(2) }] }, ...reads);
  expect(data).toEqual({ c1: [1, 3], c2: [2, 4] });
});

test('the oldest files have letters for keys, and data with such keys stays data', async () => {
  const { open, run, print, engine, values } = await startHarness(null);
  const file = (v) => JSON.stringify({ t: '%1', s: ';', g: [{ t: 'Kiln', d: [{ t: 'Heat', v, u: 'K', g: true }] }] });
  expect(await open('log.json', file(5))).toEqual({ sources: ['log'] });
  await open('kiln.json', file('%3'));
  await run('source.connect', { id: 'device' });
  print('/*Shed;7;900*/');
  await engine.settled();
  expect(await values('device.Heat')).toEqual([900]);
  const { name, channels, widgets } = await run('project.get');
  expect([name, channels['device.Heat'].unit, Object.values(widgets)]).toMatchObject(['kiln', 'K', [{ kind: 'plot' }]]);
});

test('a unit that is cut and an alarm that is left out are reported', () => {
  const project = imported(
    projectWith({}, [
      dataset('Door', 1, { units: '0 shut, 1 ajar, 2 open, 3 stuck' }),
      dataset('Draught', 2, { alarm: 5, min: 0, max: 0 }),
      dataset('Quiet', 3, { alarm: 0, min: 0, max: 0 }),
    ]),
  );
  expect(project.channels['dev.Door'].unit).toBe('0 shut, 1 ajar, 2 open,…');
  expect(notesOf(project)).toMatch('The unit of Dataset "Door": It is cut');
  expect(notesOf(project)).toMatch('An alarm of Dataset "Draught": Its limit');
});

test("MQTT keeps the broker's host and topic, and messages that come in a burst stay frames", async () => {
  const connection = { hostname: 'mqtt://me:s3cret@broker.test', topicFilter: 'plant/#', sslEnabled: true };
  const { link } = imported(projectWith({ busType: 9, connection }, columns(1))).sources.dev;
  expect(link).toMatchObject({ url: 'wss://broker.test', topics: ['plant/#'], content: 'binary payloads' });
  const reads = [];
  const inbox = new Inbox({ wantsMessagesApart: () => true, data: (bytes) => void reads.push(bytes.length) });
  for (const message of ['1', '22', '333']) inbox.add(message);
  expect(reads).toEqual([1, 2, 3]);
});

test('Bluetooth takes its ids from the link or the control script, and audio has a channel for each side', () => {
  const connection = { serviceUuid: '{0000ffe0-0000-1000-8000-00805f9b34fb}' };
  const controlScriptCode =
    'const TX = "ffe2";\nfunction setup() { io.ble.writeCharacteristic(TX, "01", SerialStudio.Hex); }';
  expect(
    imported(projectWith({ busType: 2, connection }, columns(1), { controlScriptCode })).sources.dev.link,
  ).toMatchObject({
    service: '0000ffe0-0000-1000-8000-00805f9b34fb',
    write: 'ffe2',
  });
  expect(imported(projectWith({ busType: 3 }, columns(2)))).toMatchObject({
    sources: { dev: { link: { kind: 'microphone', stereo: true }, decoder: { kind: 'audio' } } },
    channels: { 'dev.Left': { name: 'c1' }, 'dev.Right': { name: 'c2' } },
  });
});

test('a workspace gets the widgets that it names, and the others get one too', () => {
  const widgetRefs = [
    { widgetType: 9, groupId: 50, relativeIndex: 1 },
    { widgetType: 2, groupId: 51, relativeIndex: 0 },
  ];
  const { workspaces, widgets } = imported({
    ...PUMP_STATION,
    actions: [],
    customizeWorkspaces: true,
    workspaces: [{ title: 'Drive', widgetRefs }],
  });
  expect(Object.values(workspaces).map(({ name }) => name)).toEqual(['Drive', 'Other widgets']);
  expect(
    Object.values(widgets).flatMap(({ workspace, channels }) => (workspace === 'overview' ? channels[0] : [])),
  ).toEqual(['station.Speed', 'station.Shake_x']);
});

describe('a workspace', () => {
  const groups = [
    { title: 'Eye', widget: 'image', datasets: [] },
    { title: 'Keys', outputWidgets: [{ title: 'Go', transmitFunction: 'function transmit() { return "g"; }' }] },
    { title: 'Hum', datasets: [dataset('Hum', 1, { waterfall: true, graph: true, widget: 'compass' })] },
    { title: 'Art', widget: 'painter', painterCode: 'function paint() {}', datasets: [dataset('Ink', 2)] },
  ];
  const importing = (...references) => {
    const widgetRefs = references.map(([groupId, widgetType]) => ({ groupId, widgetType, relativeIndex: 0 }));
    const project = imported(projectWith({}, [], { groups, workspaces: [{ title: 'Mine', widgetRefs }] }));
    const kinds = Object.values(project.widgets).flatMap(({ workspace, kind }) =>
      workspace === 'overview' ? kind : [],
    );
    return { kinds, notes: notesOf(project) };
  };

  test.each([14, 15, 16, 17, 18])('finds its widgets in a version whose pictures are type %i', (image) => {
    const { kinds } = importing([0, image], [1, image + 1], [2, image + 3], [3, image + 4], [2, 12]);
    expect(kinds).toEqual(['image', 'button', 'waterfall', 'painter', 'compass']);
  });

  test("does not get another group's widget for one that is gone", () => {
    const { kinds, notes } = importing([0, 18], [3, 9]);
    expect(kinds).toEqual(['image']);
    expect(notes).toMatch(/Workspace "Mine": It names a widget/);
  });
});

test('each source over TCP gets a bridge of its own', () => {
  const sources = [
    { title: 'Left', busType: 1, connection: { address: 'left.test', tcpPort: 4000 } },
    { title: 'Right', busType: 4, connection: { protocolIndex: 1, host: 'right.test' } },
  ];
  const project = imported(projectWith({}, columns(1), { sources }));
  expect(Object.values(project.sources).map(({ link }) => link.url)).toEqual([
    'ws://localhost:8765',
    'ws://localhost:8766',
  ]);
  expect(notesOf(project)).toMatch(/websockify 8765 left.test:4000[^]*websockify 8766 right.test:502/);
});

test('any mix of widgets, with any value at any key, gives a project whose tiles do not overlap', () => {
  const keys = [
    'index',
    'units',
    'widgetMin',
    'plotMax',
    'alarmBands',
    'fftSamples',
    'transformCode',
    'color',
    'xAxis',
    'title',
  ];
  const odd = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 });
  const usual = fc.record({
    index: fc.integer({ min: 1, max: 9 }),
    widget: fc.constantFrom('', 'bar', 'gauge', 'x', 'y', 'lat'),
    graph: fc.boolean(),
    led: fc.boolean(),
    fft: fc.boolean(),
  });
  const datasets = fc.array(
    fc.tuple(usual, odd).map(([a, b]) => ({ ...a, ...b })),
    { maxLength: 6 },
  );
  const group = fc.record({
    title: fc.string(),
    widget: fc.constantFrom('', 'datagrid', 'multiplot', 'gyro', 'map', 'accelerometer', 'painter', 'other'),
    datasets,
  });
  fc.assert(
    fc.property(fc.array(group, { maxLength: 5 }), (groups) => {
      expect(sharedCells(Object.values(imported({ groups }).widgets))).toEqual([]);
    }),
    { seed: 2, numRuns: 40 },
  );
});

test('a file that is no project is refused or read as data, and the open project is kept', async () => {
  const { open, run } = await startHarness(null);
  await run('project.rename', { name: 'Mine' });
  await expect(open('a.ssproj', '{"groups": [')).rejects.toThrow('a.ssproj: It is damaged or cut short.');
  await expect(open('a.ssproj', Buffer.from('{"title": "°C"}', 'latin1'))).rejects.toThrow('It is not UTF-8');
  await expect(open('a.ssproj', '{}')).rejects.toThrow('no Serial Studio project');
  expect(await open('a.json', '{"groups": 1}\n{"groups": 2}\n')).toEqual({ sources: ['a'] });
  await open('old.json', `\uFEFF${JSON.stringify(PUMP_STATION)}`);
  expect(JSON.stringify(await run('project.list'))).toMatch(/"Mine"/);
  expect((await run('project.get')).name).toBe('Pump station');
});

test.each([
  ['Elapsed (s)', ['0.000000000', '0.250000000', '1.500000000']],
  ['RX Date/Time', ['2025/03/04 10:00:00::000', '2025/03/04 10:00:00::250', '2025/03/04 10:00:01::500']],
])('a CSV export timed by %s opens', async (clock, [first, second, third]) => {
  const { open, run } = await startHarness(null);
  await open(
    '2025-03-04_10-00-00.csv',
    `\uFEFF${clock},In/Tank/Level,Out/Wind/Speed,In/Tank/State\n${first},1.5,,"a, b"\n${second},,-3,\n${third},2e-05,,'=c\n`,
  );
  const channels = await run('channel.list', {});
  expect(channels.map(({ name }) => name)).toEqual(['In/Tank/Level', 'Out/Wind/Speed', 'In/Tank/State']);
  const { t, v } = await run('channel.read', { id: channels[0].id });
  expect(t.flatMap((time, i) => (v[i] === null ? [] : [[time, v[i]]]))).toEqual([
    [0, 1.5],
    [1.5, 2e-5],
  ]);
});

test.each([
  [
    { busType: 3, connection: { protocolIndex: 1, slaveAddress: 1 } },
    { kind: 'websocket', mode: 'binary' },
  ],
  [{ busType: 1, connection: { socketTypeIndex: 2, webSocketUrl: 'ws://rig.test/a' } }, { url: 'ws://rig.test/a' }],
  [{ busType: 1, connection: { socketTypeIndex: 3, httpUrl: 'http://rig.test', httpInterval: 250 } }, { everyMs: 250 }],
])('older and newer versions name their links otherwise (%#)', (source, link) => {
  expect(imported(projectWith(source, columns(1))).sources.dev.link).toMatchObject(link);
});

test('limits from before they had a switch are alarms, unless they are 0', () => {
  const dial = (index, alarmLow, alarmHigh) =>
    dataset(`d${index}`, index, { widget: 'bar', min: -9, max: 9, alarmLow, alarmHigh });
  const { widgets, alarms } = imported(projectWith({}, [dial(1, 0, 0), dial(2, 0, 7)]));
  expect(Object.values(alarms)).toMatchObject([{ channel: 'dev.d2', kind: 'high', limit: 7 }]);
  expect(Object.values(widgets).flatMap(({ bands = [] }) => bands)).toHaveLength(1);
});

test('an imported parser is given payloads, and no address is allowed by a file', async () => {
  const { run, open } = await startHarness(null);
  await open(
    'a.ssproj',
    JSON.stringify(projectWith({ busType: 9, connection: { hostname: 'broker.test' } }, columns(1))),
  );
  await expect(run('source.connect', { id: 'dev' })).rejects.toThrow('not allowed');
  await open('b.ssproj', JSON.stringify(projectWith({}, columns(1))));
  await run('source.setLink', { id: 'dev', link: { kind: 'mqtt', url: 'ws://broker.test' } });
  expect((await run('project.get')).sources.dev.link.content).toBe('binary payloads');
});
