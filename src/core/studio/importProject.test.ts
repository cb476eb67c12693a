import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { run as call } from '../../agent/testing/replies';
import { startHarness } from '../../app/testing/harness';
import { Inbox } from '../../links/network/inbox';
import { FrameLog } from '../decode/frameLog';
import { ScriptDecoder } from '../decode/scriptDecoder';
import { overlaps } from '../project/placement';
import { localScriptHost } from '../scripts/testing/localHost';
import { ChannelSet } from '../series/channelSet';
import { createClock } from '../series/clocks';
import { importProject } from './importProject';
import { Framer } from './run/framer';
import { dataset, projectWith, PUMP_STATION } from './testing/projects';

const imported = (document) => importProject(structuredClone(document), 'x.ssproj', () => 'instance');
const notesOf = (project) =>
  project.imports.studio.notes.map(({ subject, reason }) => `${subject}: ${reason}`).join('\n');
const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const columns = (count) => Array.from({ length: count }, (_, i) => dataset(`c${i + 1}`, i + 1));

/** Imports a project, and has its first source receive the reads. */
async function running(document, ...reads) {
  const harness = await startHarness(null);
  const { sources, report } = await harness.open('bench.ssproj', JSON.stringify(document));
  await harness.run('source.connect', { id: sources[0] });
  for (const read of reads) harness.print(read);
  await harness.engine.settled();
  const channels = await harness.run('channel.list', {});
  const data = {};
  for (const { id, name } of channels) data[name] = await harness.values(id);
  const confirm = async (id, value?) => {
    const { hash, hex: bytes } = await harness.run('control.preview', { id, value });
    await harness.run('control.confirm', { id, value, hash, hex: bytes });
  };
  return { ...harness, report, channels, data, confirm };
}

/** The same for the decoder alone, which is quicker. */
async function decoded(document, ...reads) {
  const output = { channels: new ChannelSet(), frames: new FrameLog(), clock: createClock({ kind: 'auto' }, 'live') };
  const decoder = new ScriptDecoder(output, imported(document).sources.dev.decoder, localScriptHost());
  let offset = 0;
  for (const bytes of reads.map((read) => new Uint8Array(Buffer.from(read)))) {
    decoder.push({ bytes, offset, fromS: 1, toS: 1 });
    offset += bytes.length;
  }
  await decoder.pending;
  return output.channels
    .all()
    .map(({ series, texts }) =>
      Array.from({ length: series.count }, (_, i) => texts?.[series.valueAt(i)] ?? series.valueAt(i)),
    );
}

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

function framesOf(settings, reads) {
  const frames = [];
  const framer = new Framer(settings, (payload) =>
    frames.push(typeof payload === 'number' ? 'bad' : Buffer.from(payload).toString('latin1')),
  );
  for (const read of reads) framer.push(read, 0);
  return frames;
}

test.each([
  ['XOR-8', '31'],
  ['MOD-256', 'dd'],
  ['CRC-8', 'f7'],
  ['CRC-16', '29b1'],
  ['CRC-16-CCITT', '31c3'],
  ['CRC-16-MODBUS', '374b'],
  ['Fletcher-16', '1ede'],
  ['CRC-32', 'cbf43926'],
  ['Adler-32', '091e01de'],
])('%s holds for its check value, in each mode and however the reads are cut', (checksum, sum) => {
  const [good, bad] = ['313233343536373839', '323233343536373839'];
  const modes = [
    [{ end: '0d 0a' }, (payload) => `${payload}0d0a${sum}`],
    [{ start: 'c0 de', end: '3b' }, (payload) => `c0c0de${payload}3b${sum}`],
    [{ start: 'c0 de' }, (payload) => `c0de${payload}${sum}`],
  ];
  for (const [delimiters, frame] of modes) {
    const stream = hex(`${[good, bad, good].map(frame).join('')}c0de`);
    const cuts = fc.uniqueArray(fc.nat(stream.length)).map((at) => [0, ...at.toSorted((a, b) => a - b)]);
    fc.assert(
      fc.property(cuts, (at) => {
        const reads = at.map((from, i) => stream.subarray(from, at[i + 1]));
        expect(framesOf(Object.assign({ checksum }, delimiters), reads)).toEqual(['123456789', 'bad', '123456789']);
      }),
      { seed: 1, numRuns: 10 },
    );
  }
});

test.each([
  ['delimited', { separator: ';', quoteChar: '"' }, '1;"a;""b""";"3"', [[1], ['a;"b"'], [3]]],
  ['fixed_width', { widths: '2,3,1' }, '12 345', [[12], [34], [5]]],
  ['key_value', { keys: 'a,b,c' }, 'c=3, a=1,b=x', [[1], [0], [3]]],
  ['ini_config', { keys: 'a,b' }, '[x]\n;a=9\nb = 2', [[0], [2]]],
  ['url_encoded', { keys: 'a,b' }, 'b=%2D2&a=1', [[1], [-2]]],
  ['json_data', { fields: 'a,b' }, '{"b":2.5,"a":-1}', [[-1], [2.5]]],
  ['xml_data', { tags: 'a,b' }, '<r><b> 2 </b><a>1</a><a>7</a></r>', [[1], [2]]],
  ['yaml_data', { keys: 'a,b' }, 'a: 1 # one\nb: "2"', [[1], [2]]],
  ['at_commands', {}, '+CREG: 1,5', [[0], [0], [1], [5]]],
  ['hexadecimal_bytes', { bytesPerValue: 2 }, '0102 ff00', [[258], [65_280]]],
  ['base64_encoded', {}, 'AQL/', [[1], [2], [255]]],
  [
    'batched_sensor_data',
    { scalarFields: 'id' },
    '{"id":7,"samples":[1,2]}',
    [
      [7, 7],
      [1, 2],
    ],
  ],
  [
    'time_series_2d',
    { fields: 'a,b' },
    '{"records":[{"a":1,"b":2},{"a":3}]}',
    [
      [1, 3],
      [2, 0],
    ],
  ],
  ['raw_bytes', { bytesPerValue: 2, endianness: 'little', signedValues: true }, hex('feff 0100 09'), [[-2], [1]]],
  ['cobs_encoded', {}, hex('03 11 22 02 33'), [[0x11], [0x22], [0], [0x33]]],
  ['slip_encoded', {}, hex('01 dbdc dbdd c0'), [[1], [0xc0], [0xdb]]],
  ['binary_tlv', { tagMap: '0x10:1,2:0' }, hex('10 02 0100 02 01 07'), [[7], [256]]],
  ['modbus', { signedRegisters: true }, hex('01 03 04 0102 ffff'), [[258], [-1]]],
  ['messagepack', {}, hex('94 ff cd0100 ca3fc00000 c3'), [[-1], [256], [1.5], [1]]],
  ['nmea_2000', {}, hex('0001f809 08 80969800 806967ff'), [[0], [0], [0], [1], [-1]]],
  // The example of message 1005 in the RTCM 3 standard.
  [
    'rtcm_corrections',
    {},
    hex('d300133ed7d30202980edeef34b4bd62ac0941986f33360b98'),
    [[2003], [1_114_104.5999], [-4_850_729.7108], [3_975_521.4643]],
  ],
])('the built-in parser %s', async (frameParserTemplate, frameParserParams, read, expected) => {
  const source = { frameDetection: 2, frameParserLanguage: 2, frameParserTemplate, frameParserParams };
  expect(await decoded(projectWith(source, columns(expected.length)), read)).toEqual(expected);
});

test("NMEA goes to Sonde's decoder, with the file's names, units and transforms", async () => {
  const feet = { units: 'ft', transformCode: 'function transform(value) return value / 0.3048 end' };
  const datasets = [dataset('North', 1), dataset('Height', 3, feet), dataset('Pace', 7, { units: 'kn' })];
  const { data } = await running(
    projectWith({ frameParserLanguage: 2, frameParserTemplate: 'nmea_0183' }, datasets),
    '$GPGGA,120000,5130.000,N,00006.000,W,1,07,1.0,304.8,M,,M,,\r\n$GPVTG,10.0,T,,M,12.0,N,22.2,K\r\n',
  );
  expect(data).toMatchObject({ North: [51.5], Height: [expect.closeTo(1000)], Pace: [expect.closeTo(12)] });
});

test.each([
  [
    'Modbus RTU',
    { busType: 4, connection: { protocolIndex: 0 } },
    hex('ff 11 03 06 ae41 5652 4340 49ad'),
    '110306ae4156524340',
  ],
  ['Modbus TCP', { busType: 4, connection: { protocolIndex: 1 } }, hex('0001 0000 0005 11 04 02 000a'), '110402000a'],
  ['HID', { busType: 7 }, hex('f5 44 01000000 7b  f5 52 03000000 00 0a0b'), '0a0b'],
  ['SLCAN', { busType: 5 }, 'z\rt1232aabb\r', '012302aabb000000000000'],
  ['SLCAN, extended', { busType: 5 }, 'T18fef10011f04d2\r', '98fef100011f00000000000000'],
])("a parser gets %s as Serial Studio's driver gave it", async (_bus, bus, read, frame) => {
  const source = {
    ...bus,
    frameDetection: 2,
    decoder: 1,
    frameParserCode: 'const parse = (frame) => [`is ${frame}`];',
  };
  const bytes = Array.from(Buffer.from(read), (byte) => [byte]);
  expect(await decoded(projectWith(source, columns(1)), ...bytes)).toEqual([[`is ${frame}`]]);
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

test('Modbus reads and writes have the bytes of the specification', async () => {
  const connection = { slaveAddress: 17, registerGroups: [{ type: 0, start: 0x6b, count: 3 }] };
  const document = projectWith({ busType: 4, connection }, []);
  document.groups[0].outputWidgets = [
    { title: 'Set', outputType: 1, transmitFunction: 'function transmit(v) { return modbusWriteRegister(1, v); }' },
  ];
  expect(imported(document).senders.read_the_modbus_registers.code).toContain(
    [...hex('11 03 006b 0003 7687')].join(', '),
  );
  const { confirm, written } = await running(document);
  await confirm('slider_set', 3);
  expect(Buffer.from(written)).toEqual(hex('11 06 0001 0003 9a9b'));
});

test('rows, short rows, failed transforms and formulas follow the rules', async () => {
  const formula = (transformCode) => ({ virtual: true, transformLanguage: 3, transformCode });
  const datasets = [
    dataset('A', 1, { alias: 'a', uniqueId: 7 }),
    dataset('B', 2, { transformCode: 'function transform(v) { if (v > 20) throw new Error("no"); return -v; }' }),
    dataset('C', 3),
    dataset('Power', 0, formula('-2 ^ 2 + (a > 1 && n < 2 ? clamp({7} * 10, 0, 15) : 0) # a remark')),
    dataset('Step', 0, formula('a - sample(a, 1)')),
    dataset('Broken', 1, { transformLanguage: 3, transformCode: 'v +' }),
  ];
  const { data, report, run } = await running(
    projectWith({ frameParserCode: 'const parse = JSON.parse;' }, datasets),
    '[[10,20],2,[5]]\n[]\n[7,30]\n',
  );
  expect(data).toEqual({
    A: [2, 2, 7],
    B: [-10, -20, 30],
    C: [5, 5],
    Power: [11, 11, -4],
    Step: [0, 0, 5],
    Broken: [2, 2, 7],
  });
  expect(JSON.stringify(await run('source.status', { id: 'dev' }))).toContain('A transform threw an error');
  expect(report.notes).toContainEqual(expect.objectContaining({ kind: 'missing', code: 'v +' }));
});

test('a control script that blocks becomes a sender that awaits', async () => {
  const controlScriptCode = `function ask(text) { return deviceWriteAndWait(text, 5000, ">").data.trim(); }
function setup() { delay(1); io.writeData("41 42", SerialStudio.Hex); deviceWrite(ask("?")); }`;
  const AsyncFunction = (async () => {}).constructor;
  const sent = [];
  const { code } = imported(projectWith({}, columns(1), { controlScriptCode })).senders.control_script;
  await AsyncFunction(
    'send',
    'expect',
    'sleep',
    code,
  )(
    async (data) => sent.push(data),
    async () => ' ok',
    async () => sent.push('slept'),
  );
  expect(sent).toEqual(['slept', [0x41, 0x42], '?', 'ok>']);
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
      const all = Object.values(imported({ groups }).widgets);
      expect(
        all.filter((a) => all.some((b) => a !== b && a.workspace === b.workspace && overlaps(a.box, b.box))),
      ).toEqual([]);
    }),
    { seed: 2, numRuns: 40 },
  );
});

test('a file that is no project is refused or read as data, and the open project is kept', async () => {
  const { open, run } = await startHarness(null);
  await run('project.rename', { name: 'Mine' });
  await expect(open('a.ssproj', '{"groups": [')).rejects.toThrow('a.ssproj: It is damaged or cut short.');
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

test('the assistant gets the report only when it asks, with its secrets masked', async () => {
  const controlScriptCode = 'function setup() { system.exec("x"); }\nconst password = "correct-horse-42";';
  const { run, replies, requests } = await running({ ...PUMP_STATION, controlScriptCode });
  replies.push({ text: 'Done.' });
  await run('assistant.send', { text: 'Hello' });
  expect(JSON.stringify(requests)).not.toContain('system.exec');
  const { base64 } = await run('import.saveReport', { into: 'result' });
  expect(atob(base64)).toMatch(/system\.exec[^]*password = "\[masked\]"/);
  expect(JSON.stringify(await run('help.commands', { query: 'serial studio import' }))).toContain('import.report');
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
  expect(JSON.stringify(Object.values(alarms))).toMatch(/^(?!.*d1).*dev\.d2/);
  expect(Object.values(widgets).flatMap(({ bands = [] }) => bands)).toHaveLength(1);
});

test('a password in an action is reported, and not quoted', () => {
  const actions = [
    { title: 'Sign in', txData: 'login password=hunter2x' },
    { title: 'Go', txData: 'go' },
  ];
  const notes = notesOf(imported(projectWith({}, columns(1), { actions })));
  expect(notes).toMatch(/^Widget "Sign in": It seems to hold a password/m);
  expect(notes).not.toContain('hunter');
});

test('a Modbus parser that counts replies stays in step through an echo and a refused read', async () => {
  const frameParserCode = `let turn = 0; const row = [0, 0];
    function parse(frame) { row[turn] = frame[4]; turn = (turn + 1) % 2; return row; }`;
  const connection = { registerGroups: [0, 1].map((start) => ({ type: 0, start, count: 1 })) };
  const source = { busType: 4, connection, frameDetection: 2, decoderMethod: 3, frameParserCode };
  const { run, print, engine, values } = await running(projectWith(source, columns(2)));
  const first = ['01 03 0000 0001 840a', '01 03 02 0001 7984'];
  const second = ['01 03 0001 0001 d5ca', '01 03 02 0002 3985'];
  for (const [request, reply = ''] of [second, first, [second[0], '01 83 02 c0f1'], first, second]) {
    await run('source.send', { id: 'dev', hex: request });
    for (const byte of hex(request + reply)) print(Uint8Array.of(byte));
  }
  await engine.settled();
  expect([await values('dev.c1'), await values('dev.c2')]).toEqual([
    [1, 1],
    [0, 2],
  ]);
  expect(await run('source.status', { id: 'dev' })).toMatchObject({ frames: 2, rejected: 3 });
});

test('a control script that polls and fills a table gives its values, live and from a bundle', async () => {
  const controlScriptCode = `const PROMPT = '>'; let turn = 0
    function ask(text) { return deviceWriteAndWait(text + '\\r', 30, PROMPT).data }
    function setup() { ask('RESET') }
    function loop() {
      const name = ['a', 'b'][turn++ % 2], value = parseFloat(ask(name))
      if (!isNaN(value)) tableSet('T', name, value)
      dashboardTick()
    }`;
  const datasets = ['a', 'b'].map((name, i) =>
    dataset(name, i + 1, { virtual: true, transformCode: `function transform() { return tableGet('T', '${name}'); }` }),
  );
  const tables = [{ name: 'T', registers: ['a', 'b'].map((name) => ({ name, type: 'computed' })) }];
  const { run, print, written, engine, values, exported } = await running(
    projectWith({}, datasets, { controlScriptCode, tables }),
  );
  const id = 'control_script';
  await run('sender.arm', { id, hash: (await run('sender.preview', { id })).hash });
  await expect
    .poll(() => Buffer.from(written).toString(), { interval: 10, timeout: 10_000 })
    .toMatch(/^RESET\ra\rb\ra\r/);
  await run('sender.stop', {});
  await run('source.clear', { id: 'dev' });
  // One question gets no reply, one is the user's own, and the script starts again.
  for (const turn of 'RESET:OK a:1 b:2 a b:3 other:9 a:4 RESET:OK a:5'.split(' ')) {
    const [text, reply] = turn.split(':');
    await run('source.send', { id: 'dev', text, ending: 'cr' });
    if (reply) print(`${reply}\r>`);
  }
  await engine.settled();
  const expected = [
    [1, 1, 1, 1, 4, 5],
    [0, 2, 2, 3, 3, 3],
  ];
  expect([await values('dev.a'), await values('dev.b')]).toEqual(expected);
  const friend = await startHarness(null);
  await friend.open('car.sonde', await exported('bundle.export'));
  expect([await friend.values('dev.a'), await friend.values('dev.b')]).toEqual(expected);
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

test('an armed Modbus project keeps asking, and takes replies that come late over TCP', async () => {
  const connection = { protocolIndex: 1, registerGroups: [0, 1].map((start) => ({ type: 0, start, count: 1 })) };
  const frameParserCode = 'let turn = 0; function parse(frame) { turn = (turn + 1) % 2; return [frame[4]]; }';
  const { run, open, written, print, values, engine } = await startHarness(null);
  const source = { busType: 4, connection, frameDetection: 2, decoderMethod: 3, frameParserCode };
  await open('plc.ssproj', JSON.stringify(projectWith(source, columns(1))));
  await run('source.setLink', { id: 'dev', link: { kind: 'serial' } });
  await run('source.connect', { id: 'dev' });
  const id = 'read_the_modbus_registers';
  await run('sender.arm', { id, hash: (await run('sender.preview', { id })).hash });
  await expect.poll(() => written.length, { interval: 10, timeout: 10_000 }).toBeGreaterThanOrEqual(36);
  await run('sender.stop', {});
  print(hex('0000 0000 0005 01 03 02 0008 0001 0000 0005 01 03 02 0009'));
  await engine.settled();
  expect(await values('dev.c1')).toEqual([8, 9]);
});

test('a header line is no row, even where nothing says that the columns are numbers, and rows of words are all kept', async () => {
  const document = projectWith({}, columns(2));
  expect(await decoded(document, 'time,speed\n1,2\ntime,speed\n3,4\n')).toEqual([
    [1, 3],
    [2, 4],
  ]);
  expect(await decoded(document, 'idle,süß\nidle,süß\n', 'run,ok\n')).toEqual([
    ['idle', 'idle', 'run'],
    ['süß', 'süß', 'ok'],
  ]);
});

test("transforms have the project's libraries and their own parameters", async () => {
  const transformed = (index, transformLanguage, transformCode, gain) =>
    dataset(`c${index}`, index, { transformLanguage, transformCode, transformParams: { gain, 'a b': 'x' } });
  const [js, lua] = [
    'const bias = 100;\nfunction transform(v) { return scale(v, params) + bias; }',
    'function transform(v) return scale(v, params) end',
  ];
  const document = projectWith({}, [transformed(1, 0, js, 2), transformed(2, 1, lua, 3), transformed(3, 1, lua, 4)], {
    transformLibraryJs: 'const bias = 1;\nfunction scale(v, p) { return v * p.gain + bias; }',
    transformLibrary: 'function scale(v, p) return v * p.gain end',
  });
  expect(await decoded(document, '10,10,10\n')).toEqual([[121], [30], [40]]);
});

test('Modbus reads and writes go to the unit that they name, and controls keep their kind and state', async () => {
  const control = (title, made, more = {}) => ({
    title,
    transmitFunction: `function transmit(value) { return ${made}; }`,
    ...more,
  });
  const registerGroups = [{ type: 0, start: 0, count: 1, slave: 9 }];
  const document = projectWith({ busType: 4, connection: { protocolIndex: 1, slaveAddress: 1, registerGroups } }, [
    dataset('Running', 1, { uniqueId: 4 }),
  ]);
  document.groups[0].outputWidgets = [
    control('Run', 'modbusWriteRegister(16, value, 7)', { checkable: true, stateSource: 1, stateDatasetId: 4 }),
    control('Level', 'modbusWriteRegisters(2, [1, 2 * value])', { outputType: 3, inputKind: 1 }),
    control('Signed', 'checksum("XOR-8", "a")'),
  ];
  const { run, open } = await startHarness(null);
  const { report } = await open('bench.ssproj', JSON.stringify(document));
  const { senders, widgets } = await run('project.get');
  expect(senders.read_the_modbus_registers.code).toContain('[0, 0, 0, 0, 0, 6, 9, 3, 0, 0, 0, 1]');
  expect(widgets.toggle_run.stateChannel).toBe('dev.Running');
  const bytesFor = async (id, value) => (await run('control.preview', { id, value })).hex;
  expect(await bytesFor('toggle_run', false)).toBe('00 00 00 00 00 06 07 06 00 10 00 00');
  expect(await bytesFor('number_level', 2.5)).toBe('00 00 00 00 00 0b 01 10 00 02 00 02 04 00 01 00 05');
  expect(report.notes).toContainEqual(expect.objectContaining({ reason: "A control's script cannot call checksum." }));
});

test('a password in an imported script, action or table reaches no model or shared file', async () => {
  const { run, replies, requests, exported } = await running(
    projectWith({ frameParserCode: 'const password = "hunter2a";\nconst parse = (frame) => [frame];' }, columns(1), {
      controlScriptCode: 'function setup() { deviceWrite(\'AT+CWJAP="lab","hunter2b"\\r\\n\'); }',
      actions: [{ title: 'Sign in', txData: 'grüß password=hunter2c' }],
      tables: [{ name: 'Access', registers: [{ name: 'password', value: 'hunter2d' }] }],
    }),
    '1\n',
  );
  expect(
    JSON.stringify(await run('project.get'))
      .match(/hunter2./g)
      .toSorted(),
  ).toEqual(['hunter2a', 'hunter2b', 'hunter2c']);
  const reads = ['project.get', 'widget.list', 'sender.list', 'import.report'];
  replies.push(...reads.map((name) => call(name, {})), { text: 'Done.' });
  await run('assistant.send', { text: 'Look' });
  expect(JSON.stringify(requests)).toContain('CWJAP');
  expect(JSON.stringify(requests)).not.toContain('hunter2');
  await run('template.save', { source: 'dev', name: 'Rig' });
  await expect(exported('template.export', { name: 'Rig' })).rejects.toThrow('source "dev" seems to hold a secret');
  await expect(exported('project.export')).rejects.toThrow('source "dev" seems to hold a secret');
  expect(String(await exported('project.export', { secrets: 'keep' }))).toContain('hunter2a');
  await expect(exported('bundle.export')).rejects.toThrow('may be secret');
  expect(String(await exported('bundle.export', { secrets: 'blank' }))).not.toContain('hunter2');
  await expect(run('pack.make', { name: 'Mine', version: '1', decoders: ['dev'] })).rejects.toThrow('hold a secret');
});
