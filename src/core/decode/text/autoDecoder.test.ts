import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { autoStreamCases, checkCase } from '../../../../tools/cases.mjs';
import { LIMITS } from '../../limits';
import { byName, decodeAll, startDecoder } from '../testing/decodeAll';

const SEEDED = { seed: 20270102, numRuns: 300 };
const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');
const upTo = (count) => Array.from({ length: count }, (_, i) => i);

describe.each(autoStreamCases)('case $id', (streamCase) => {
  const { bytes } = streamCase;
  test('decodes whole', () => checkCase(streamCase, decodeAll(bytes).channels));
  test('decodes at its own splits', () => checkCase(streamCase, decodeAll(bytes, streamCase.chunk_at).channels));
  test('decodes byte by byte', () => checkCase(streamCase, decodeAll(bytes, upTo(bytes.length)).channels));
});

describe('the first line', () => {
  test.each([
    ['w: 3, Level: 7\nFlow: 4, Level: 8\nFlow: 5, Level: 9\n', { Flow: [4, 5], Level: [8, 9] }],
    ['b:2\na:1,b:3\na:2,b:4\n', { a: [1, 2], b: [3, 4] }],
    ['25,b:2\na:1,b:3\na:2,b:4\n', { a: [1, 2], b: [3, 4] }],
    ['mp:20\ntemp:21\n', { temp: [21] }],
    ['"b":2}\n{"a":1,"b":3}\n', { a: [1], b: [3] }],
    [',2\n1,3\n1,4\n', { 'Column 1': [1, 1], 'Column 2': [3, 4] }],
    ['01,5\n1202,6\n1203,7\n', { 'Column 1': [1202, 1203], 'Column 2': [6, 7] }],
    ['3.45\n23.47\n23.46\n', { Value: [23.47, 23.46] }],
    ['500kg\n1.2500kg\n1.2510kg\n', { 'Value [kg]': [1.25, 1.251] }],
    ['00;5\n2026-02-03 09:15:10;6\n2026-02-03 09:15:20;7\n', { 'Column 2': [6, 7] }],
  ])('is not plotted when cut: %j', (stream, expected) => {
    expect(byName(decodeAll(stream))).toEqual(expected);
  });

  test.each([
    ['v:1\n', { v: [1] }],
    ['12.5\n', { Value: [12.5] }],
    ['a:1\na:2,b:3\n', { a: [1, 2], b: [3] }],
    ['100\n1100\n2100\n', { Value: [100, 1100, 2100] }],
    ['0.00\n20.01\n20.02\n', { Value: [0, 20.01, 20.02] }],
    ['99\n100\n101\n', { Value: [99, 100, 101] }],
    ['\n3.45\n23.47\n23.46\n', { Value: [3.45, 23.47, 23.46] }],
  ])('is plotted when whole: %j', (stream, expected) => {
    expect(byName(decodeAll(stream))).toEqual(expected);
  });

  test.each([
    ['a:1,b:2\na:3,b:4\na:5', 'b:6\na:7,b:8\n', { a: [1, 3, 7], b: [2, 4, 8] }],
    ['n:1\n', 'n:2\n', { n: [1, 2] }],
    [
      lines(9, () => '1201,5'),
      '202,6\n1203,7\n1204,8\n',
      { 'Column 1': [...Array(9).fill(1201), 1203, 1204], 'Column 2': [...Array(9).fill(5), 7, 8] },
    ],
    [lines(9, () => '1201'), '0\n', { Value: [...Array(9).fill(1201), 0] }],
  ])('is judged again after a reconnection: %j', (before, after, expected) => {
    const run = startDecoder();
    run.push(before);
    run.decoder.interrupt('reopened');
    run.push(after);
    expect(byName(run.result())).toEqual(expected);
  });
});

test('both halves of a line that a line error broke are rejected', () => {
  const run = startDecoder();
  run.push('1\n2\n12');
  run.decoder.interrupt('damaged');
  run.push('4\n3\n');
  expect(byName(run.result())).toEqual({ Value: [1, 2, 3] });
  expect(run.result().counts.rejected).toBe(2);
});

describe('text around the data', () => {
  const ESP32_BOOT = [
    'ets Jun  8 2016 00:22:57',
    'rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)',
    'configsip: 0, SPIWP:0xee',
    'mode:DIO, clock div:1',
    'load:0x3fff0030,len:1184',
    'load:0x40078000,len:13232',
    'entry 0x400805e4',
    'I (31) boot.esp32: SPI Speed      : 40MHz',
    'I (200) cpu_start: cpu freq: 160000000 Hz',
    '',
  ].join('\r\n');

  test("an ESP32's boot text is no channel, however often it reboots", () => {
    expect(byName(decodeAll(`${ESP32_BOOT}t:1\n${ESP32_BOOT}t:2\n${ESP32_BOOT}t:3\n`))).toEqual({ t: [1, 2, 3] });
  });

  test.each([
    ['Logger v2\nBaud: 115200\nSensors: 3\n1,2\n3,4\n', { 'Column 1': [1, 3], 'Column 2': [2, 4] }],
    ['Rate: 10 Hz\nt: 1\nFree heap: 2000\nt: 2\n', { t: [1, 2] }],
    [`3\n2\n1\n${lines(9, (i) => `${i},5`)}`, { 'Column 1': upTo(9), 'Column 2': Array(9).fill(5) }],
    ['Attempt 1\nAttempt 2\nAttempt 3\na:1\na:2\n', { a: [1, 2] }],
    ['1,10\n2,20\nError 5\n3,30\n', { 'Column 1': [1, 2, 3], 'Column 2': [10, 20, 30] }],
    ['\n355\n477\nOverheat\nNote:\n715\n', { Value: [355, 477, 715] }],
    ['IP address:\n10.0.0.2\n5\n6\n', { Value: [5, 6] }],
    ['Max: 125 °C\nMax: 100 %\nt: 1\nt: 2\n', { t: [1, 2] }],
    ['Starting up\n1 2\n3 4\n', { 'Column 1': [1, 3], 'Column 2': [2, 4] }],
    ['Hello, world\n1,2\n3,4\n', { 'Column 1': [1, 3], 'Column 2': [2, 4] }],
    ['x y\n1 2\nlink down\n3 4\n', { x: [1, 3], y: [2, 4] }],
    [`${lines(9, () => '5')}100%\n6\n`, { Value: [...Array(9).fill(5), 6] }],
  ])('%j', (stream, expected) => {
    expect(byName(decodeAll(stream))).toEqual(expected);
  });

  test('every line has a fate and a reason', () => {
    const { fates } = decodeAll('Booting\na,b\n1,2\n1\n3,4\nLimit: 5 V\n\u0001\u0002x\n');
    expect(fates.map(({ fate }) => fate)).toEqual([
      'text',
      'header',
      'plotted',
      'rejected',
      'plotted',
      'waiting',
      'rejected',
    ]);
    expect(fates[3].reason).toBe('Has 1 column, where the other rows have 2.');
    expect(fates.every(({ reason }) => reason.length > 5)).toBe(true);
  });
});

describe('columns', () => {
  test.each([
    ['# time (s), Temp [°C]\n1,2\n', { 'time [s]': [1], 'Temp [°C]': [2] }],
    ['t;U;U\ns;V;V\n1;2;3\n', { 't [s]': [1], 'U [V]': [2], 'U 2 [V]': [3] }],
    ['\uFEFF"a","b, c"\n1,2\n', { a: [1], 'b, c': [2] }],
    ['a:,b:\n1,2\n', { a: [1], b: [2] }],
    ['a,b\nCalibrating...\n1,2\na,b\n3,4\n', { a: [1, 3], b: [2, 4] }],
    ['state,a\nRUN,1\nIDLE,2\n', { a: [1, 2] }],
    ['a,b,c\n1,,3\n4,5,\n,8,9\n1,FAULT,2\n', { a: [1, 4, null, 1], b: [null, 5, 8, null], c: [3, null, 9, 2] }],
    ['\n1,,3\n4,5,6\n7,8,\n', { 'Column 1': [1, 4, 7], 'Column 2': [null, 5, 8], 'Column 3': [3, 6, null] }],
    ['1,2,3,\n2,3,\n4,5,6,\n', { 'Column 1': [1, 4], 'Column 2': [2, 5], 'Column 3': [3, 6] }],
    [`${lines(9, () => '1,2')}a,b\n3,4\n`, { a: [...Array(9).fill(1), 3], b: [...Array(9).fill(2), 4] }],
    ['a,b\n1,2\n9\n3,4\n9\n5,6\n9\n7,8\n', { a: [1, 3, 5, 7], b: [2, 4, 6, 8] }],
    ['a,b\n1,2\nx,y,z\n3,4,5\n', { a: [1], b: [2], x: [3], y: [4], z: [5] }],
    ['A0,A1\n1,2\n', { A0: [1], A1: [2] }],
    ['Time,Sensor 1\n1,2\n', { Time: [1], 'Sensor 1': [2] }],
    ['  Time   Bus voltage\n     1     2\n', { Time: [1], 'Bus voltage': [2] }],
    ['Date Time Temp\n2024-03-09 12:34:57 25\n', { Temp: [25] }],
    ['Time\tTemp\n1000\t\t0.5\n', { Time: [1000], Temp: [0.5] }],
    ['1 2\n3 N/A\n5 6\n', { 'Column 1': [1, 3, 5], 'Column 2': [2, null, 6] }],
    ['1 kg\nnan\n2 kg\n', { 'Value [kg]': [1, null, 2] }],
    ['3.3 V\n0.2 A\n3.4 V\n0.3 A\n', { 'Value [V]': [3.3, 3.4], 'Value [A]': [0.2, 0.3] }],
    ['A,1,2\nB,3\nA,4,5\nB,6\n', { 'A 1': [1, 4], 'A 2': [2, 5], B: [3, 6] }],
  ])('%j', (stream, expected) => {
    expect(byName(decodeAll(stream))).toEqual(expected);
  });

  test('new firmware with more columns takes over, and loses no row', () => {
    const decoded = byName(decodeAll(lines(20, () => '1,2') + lines(5, () => '3,4,5')));
    expect(decoded['Column 2']).toEqual([...Array(20).fill(2), ...Array(5).fill(4)]);
    expect(decoded['Column 3']).toEqual(Array(5).fill(5));
  });
});

describe('labels', () => {
  test('a change of unit is another channel, not a jump in value', () => {
    expect(byName(decodeAll('U: 999 mV\nU: 998 mV\nU: 1.01 V\n'))).toEqual({ 'U [mV]': [999, 998], 'U [V]': [1.01] });
  });

  test.each([
    ['Accel\tX: #\n', 'Gyro\tX: #\n'],
    ['Sensor 1 - Temp: #\n', 'Sensor 2 - Temp: #\n'],
    ['Indoor, temp: #\n', 'Outdoor, temp: #\n'],
    ['[0] T=#\n', '[1] T=#\n'],
    ['room=lab temp=#\n', 'room=hall temp=#\n'],
    ['GROSS # kg\n', 'NET # kg\n'],
    ['Accelerometer:\n X = #\n', 'Gyroscope:\n X = #\n'],
    ['Temperature:\n#\n', 'Humidity:\n#\n'],
    ['V\t#\nLOAD\tON\n', 'I\t#\n'],
  ])('%j and %j never share a channel', (first, second) => {
    const stream = upTo(12).map((i) => first.replace('#', String(i)) + second.replace('#', String(i + 50)));
    expect(decodeAll(stream.join('')).channels.map(({ values }) => values)).toEqual([
      upTo(12),
      upTo(12).map((i) => i + 50),
    ]);
  });

  test.each([
    'IDLE T:1\nIDLE T:2\nHEATING T:3\n',
    ' T:1\n T:2\nok T:3\n',
    'Level: 1 low\nLevel: 2 low\nLevel: 3 high\n',
    'Sample 8: 1\nSample 9: 2\nSample 10: 3\n',
    '990ms: T=1\n1000ms: T=2\n1010ms: T=3\n',
  ])('a state or a count does not split the series in %j', (stream) => {
    expect(decodeAll(stream).channels.map(({ values }) => values)).toEqual([[1, 2, 3]]);
  });

  test('ids do not depend on which line came first', () => {
    const [accel, gyro] = ['Accel: x=1\n', 'Gyro: x=2\n'];
    const ids = (stream) =>
      Object.fromEntries(decodeAll(stream.repeat(2)).channels.map(({ slug, values }) => [slug, values[0]]));
    expect(ids(accel + gyro)).toEqual({ Accel_x: 1, Gyro_x: 2 });
    expect(ids(gyro + accel)).toEqual({ Accel_x: 1, Gyro_x: 2 });
  });

  test('JSON records are told apart by their sensor', () => {
    expect(byName(decodeAll('{"sensor":"a","v":1}\n{"sensor":"b","v":2}\n'))).toEqual({ 'a v': [1], 'b v': [2] });
  });
});

describe('device time', () => {
  test.each([
    ['2026-02-03T09:15:00.250Z,1\n2026-02-03T10:15:01.500+01:00,2\n', [0, 1.25]],
    ['2026-02-28,23:59:59,1\n2026-03-01,00:00:01,2\n', [0, 2]],
    ['03.02.2026 23:59:59;1\n04.02.2026 00:00:04;2\n', [0, 5]],
    ['02/03/2026 11:59:00 AM\t1\n02/03/2026 12:01:00 PM\t2\n', [0, 120]],
    ['2026/2/3 (Tuesday) 9:5:0 t=1\n2026/2/3 (Tuesday) 9:5:7 t=2\n', [0, 7]],
    ['01/02/2026 09:00:00,1\n03/02/2026 09:00:10,2\n', [0, 172_810]],
    ['02/01/2026 09:00:00,1\n02/03/2026 09:00:10,2\n', [0, 172_810]],
    ['31-Jan-2026 09:00:00,1\n01-Feb-2026 09:00:10,2\n', [0, 86_410]],
    ['23:59:58 v=1\n23:59:59 v=2\n00:00:01 v=3\n', [0, 1, 3]],
    ['1,09:15:00\n2,09:15:30\n', [0, 30]],
    ['{"time":"2026-02-03T09:15:00Z","v":1}\n{"time":"2026-02-03T09:15:03Z","v":2}\n', [0, 3]],
    [lines(3, (i) => `air,room=a v=${i} 170000000${2 * i}500000000`), [0, 2, 4]],
    ['>v:1000:1;1500:2\n>w:1000:1\n>v:2000:3\n', [0, 0.5, 1]],
    ['09:15:00 v=1\n09:15:10 v=2\n09:00:00 v=3\n09:00:01 v=4\n', [0, 10, 10, 11]],
  ])('%j', (stream, seconds) => {
    const [{ times }] = decodeAll(stream).channels;
    expect(times.map((time) => time - times[0])).toEqual(seconds.map((second) => expect.closeTo(second, 5)));
  });
});

describe('bad input', () => {
  test('a line with no end is dropped at the limit, and decoding goes on after it', () => {
    const run = startDecoder();
    for (let i = 0; i < 100; i++) run.push('1,'.repeat(50_000));
    expect(run.result().notices).toEqual([expect.stringContaining('64 KiB')]);
    run.push('\nv:1\nv:2\n');
    expect(byName(run.result())).toEqual({ v: [1, 2] });
  });

  test.each([(i) => `id${i}:1`, (i) => `n:1,id${i}:1`, (i) => `{"id${i}":1}`])(
    'ever-changing labels stay within the channel limit, with a notice',
    (line) => {
      const { channels, notices } = decodeAll(lines(5000, line));
      expect(channels.length).toBeLessThanOrEqual(LIMITS.channelsPerSource);
      expect(notices).toEqual([expect.stringContaining('labels keep changing')]);
    },
  );

  test('four megabytes of noise make no channel', () => {
    let state = 1;
    const noise = Uint8Array.from(
      { length: 4 << 20 },
      () => (state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 24,
    );
    expect(decodeAll(noise).channels).toEqual([]);
  });

  test('JSON past the nesting limit is refused by name', () => {
    expect(decodeAll(`${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}\n`).fates[0].reason).toMatch(/nested more than 16/);
  });
});

describe('properties', () => {
  const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
  const number = fc
    .tuple(
      fc.constantFrom('', '', '-', '+'),
      digits(20),
      fc.oneof(
        fc.constant(''),
        digits(20).map((text) => `.${text}`),
      ),
      fc.oneof(
        fc.constant(''),
        fc.tuple(fc.constantFrom('e', 'E-', 'e+'), digits(3)).map((parts) => parts.join('')),
      ),
    )
    .map((parts) => parts.join(''));
  const piece = fc.constantFrom(
    ...'# # # # # a b x T e 1 , , ; : : = | [ ] ( ) { } " > - . % kg V nan true 12:00:01 é \t \0 \u001b[0m'.split(' '),
    ' ',
    ' ',
    '  ',
  );
  const shape = fc.oneof(
    fc.array(piece, { minLength: 1, maxLength: 9 }).map((pieces) => pieces.join('')),
    fc.constantFrom(
      '#,#',
      '# # #',
      'a:#,b:#',
      'a = # V',
      '{"a":#}',
      '>a:#',
      'a,b',
      '#;#',
      '# kg',
      'I (12) t: a=#',
      'a # b #',
    ),
  );
  const value = fc.oneof(
    number,
    fc.integer({ min: -999, max: 9999 }).map(String),
    fc.constantFrom('nan', ' 7', '0x1f', '1,5'),
  );
  const stream = (shapes, values) =>
    fc
      .tuple(
        fc.array(shapes, { minLength: 1, maxLength: 3 }),
        fc.array(
          fc.tuple(fc.nat(), fc.array(values, { minLength: 9, maxLength: 9 }), fc.constantFrom('\n', '\r\n', '\r')),
          { maxLength: 40, size: 'max' },
        ),
      )
      .map(([forms, rows]) =>
        rows.map(([pick, row, end]) => forms[pick % forms.length].replace(/#/g, () => row.pop() ?? '0') + end).join(''),
      );

  test('numbers are exactly what Number() gives', () => {
    fc.assert(
      fc.property(fc.array(number, { minLength: 20, maxLength: 20 }), (texts) => {
        const expected = texts.map(Number).map((parsed) => (Number.isFinite(parsed) ? parsed : null));
        expect(byName(decodeAll(`\n${texts.map((text) => `v:${text}\n`).join('')}`)).v).toEqual(expected);
      }),
      SEEDED,
    );
  });

  test('values and fates do not depend on how reads are split', () => {
    fc.assert(
      fc.property(stream(shape, value), fc.array(fc.nat(600), { maxLength: 60, size: 'max' }), (text, splits) => {
        expect(decodeAll(text, splits)).toEqual(decodeAll(text));
      }),
      SEEDED,
    );
  });

  test('templates give the same channels as the parser', () => {
    const parted = shape.filter((form) => !/[#1e.-][#1]|#[e.]/.test(form));
    fc.assert(
      fc.property(stream(parted, value), (text) => {
        expect(decodeAll(text).channels).toEqual(decodeAll(text, [], { usesTemplates: false }).channels);
      }),
      SEEDED,
    );
  });
});
