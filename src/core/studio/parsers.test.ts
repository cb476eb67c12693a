import { expect, test } from 'vitest';
import { hex } from '../decode/binary/testing/frames';
import { FrameLog } from '../decode/frameLog';
import { ScriptDecoder } from '../decode/scriptDecoder';
import { localScriptHost } from '../scripts/testing/localHost';
import { ChannelSet } from '../series/channelSet';
import { createClock } from '../series/clocks';
import { columns, dataset, projectWith } from './testing/projects';
import { imported, running } from './testing/running';

const builtIn = (frameParserTemplate, frameParserParams, count = 2) =>
  projectWith({ frameDetection: 2, frameParserLanguage: 2, frameParserTemplate, frameParserParams }, columns(count));

/** From the decoder alone, which is quicker than `running`. */
async function outputOf(document, reads) {
  const output = { channels: new ChannelSet(), frames: new FrameLog(), clock: createClock({ kind: 'auto' }, 'live') };
  const decoder = new ScriptDecoder(output, imported(document).sources.dev.decoder, localScriptHost());
  let offset = 0;
  for (const bytes of reads.map((read) => new Uint8Array(Buffer.from(read)))) {
    decoder.push({ bytes, offset, fromS: 1, toS: 1 });
    offset += bytes.length;
  }
  await decoder.pending;
  return output;
}

async function decoded(document, ...reads) {
  return (await outputOf(document, reads)).channels
    .all()
    .map(({ series, texts }) =>
      Array.from({ length: series.count }, (_, i) => texts?.[series.valueAt(i)] ?? series.valueAt(i)),
    );
}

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
  expect(await decoded(builtIn(frameParserTemplate, frameParserParams, expected.length), read)).toEqual(expected);
});

test.each([
  ['modbus', hex('01 03 04 0102 ff'), 'It is cut short.'],
  ['modbus', hex('01 01 02 ff'), 'It is cut short.'],
  ['modbus', hex('01 05 0000'), 'It is cut short.'],
  ['messagepack', hex('92 01 cd01'), 'It is cut short.'],
  ['messagepack', hex('92 01 a3 61'), 'It is cut short.'],
  ['sirf_binary', hex('005b 29'), 'It is cut short.'],
  ['nmea_2000', hex('0001f809 08 8096'), 'It is cut short.'],
  ['batched_sensor_data', 'null', 'where a JSON object should be.'],
  ['time_series_2d', '{"records":[null]}', 'where a JSON object should be.'],
  ['time_series_2d', '{"records":1}', 'Its records are not a list.'],
])('the built-in parser %s says what is wrong with a frame (%#)', async (template, read, reason) => {
  const { frames } = await outputOf(builtIn(template, {}), [read]);
  expect(frames.recent(2, 'all')).toMatchObject([{ fate: 'rejected', reason: expect.stringContaining(reason) }]);
});

test('no part of a Modbus reply that is cut short comes with the next one', async () => {
  const reads = [hex('01 03 04 0009 ff'), hex('01 06 0001 0003')];
  expect(await decoded(builtIn('modbus', {}), ...reads)).toEqual([[0], [3]]);
});

test.each([
  ['batched_sensor_data', { scalarFields: 'a' }, '{"a":1,"samples":[2,{},3]}'],
  ['time_series_2d', { fields: 'a,b' }, '{"records":[{"a":1,"b":2},{"a":1,"b":{}},{"a":1,"b":3}]}'],
])('for the built-in parser %s, an object in place of a value is a gap', async (template, params, read) => {
  expect((await decoded(builtIn(template, params), read)).slice(1)).toEqual([[2, NaN, 3]]);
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
