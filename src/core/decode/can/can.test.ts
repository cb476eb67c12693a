import { describe, expect, test } from 'vitest';
import '../../can/testing/base64';
import { packDbc } from '../../can/packedDbc';
import { parseDbc } from '../../can/parseDbc';
import { logLine, randomBus, randomSource, slcanLine } from '../../can/testing/randomBus.mjs';
import { decodeProtocol, explained } from '../protocols/testing/decodeProtocol';
import { startDecoder } from '../testing/decodeAll';

const signal = (name, layout, rest = '(1,0) [0|0] ""') => ` SG_ ${name} : ${layout} ${rest} X\n`;
const withDbc = (text, matching?) => ({ kind: 'can', dbc: packDbc('a.dbc', text), matching });
function decode(text, options = {}) {
  const result = decodeProtocol(new TextEncoder().encode(text), options);
  const by = (part) => Object.fromEntries(result.channels.map((channel) => [channel.slug, channel[part]]));
  return { ...result, values: by('values'), times: by('times') };
}
const log = (...frames) => frames.map((frame, i) => `(1700000000.${100_000 + i}) can0 ${frame}\n`).join('');

describe('lines', () => {
  test.each([
    ['SLCAN', 't1232AB01\rt1232CD02\r'],
    ['SLCAN saved with LF', 't1232ab01\nt1232cd02\n'],
    ['SLCAN among replies', '\x07\r\rV1013\rt1232AB011000\rz\rr1232\rt1232CD0210FF\r'],
    ['SLCAN FD', `d1239AB${'00'.repeat(11)}\rb1239CD${'00'.repeat(11)}\r`],
    ['candump -l', '\uFEFF(1.000000) can0 123#AB01 R\r\n(1.5) can0 123#R2\r\n(2.000000) can0 123##1CD02\r\n'],
    ['the screen', '  can0  123   [2]  AB 01\n  can0  123   [2]  remote request\n  can0  123  [02]  CD 02\n'],
    [
      '-ta -x -a',
      ["AB 01   '..'", 'CD 02'].map((data) => ` (1700000000.1)  can0  RX - -  123   [2]  ${data}\n`).join(''),
    ],
    ['-tA', ['AB', 'CD'].map((data) => ` (2024-02-29 23:59:59.500000)  vcan0  TX B E  123  [01]  ${data}\n`).join('')],
  ])('%s is recognised, live and in a file', (_name, text) => {
    for (const origin of ['live', 'file']) {
      const { format, values, counts } = decode(text, { origin });
      expect([format.slice(0, 3), values.id_123_byte0, counts.rejected]).toEqual(['CAN', [0xab, 0xcd], 0]);
    }
  });

  test.each(['t1230\nt1240\n', 'adc 100 [2] 12 34\n', 'colour 123#AABBCC\n', 'd1=5\nt1=4\n'])('%j is text', (text) => {
    expect(decode(text.repeat(3)).format).not.toContain('CAN');
  });

  test('damaged lines, error frames and bells are told apart, and plot nothing', () => {
    const bad = [
      't1232AB\r',
      't8001AB\r',
      't1231AG\r',
      log('123#ABC', '123#001122334455667788', '20000004#0004000000000000'),
    ];
    const { values, counts, understood } = decode(`${bad.join('')} can0 123 [3] 11 22\n\x07t1231`, {
      decoder: { kind: 'can' },
    });
    expect([values, counts.rejected, counts.text]).toEqual([{}, 8, 1]);
    expect(understood.map(({ value }) => value)).toEqual(expect.arrayContaining(['1 command', '1 error frame']));
  });

  test('the line in which bytes were lost is dropped, though it may look whole', () => {
    const { push, decoder, result } = startDecoder({ decoder: { kind: 'can' } });
    push('t1232AB');
    decoder.interrupt('damaged');
    push('99\rt1232CD02\r');
    expect(result().channels.at(-1).values).toEqual([2]);
  });

  test('buses and kinds of id stay apart', () => {
    const { values } = decode(' can1 123#01\n can0 123#02\n can0 00000123#03\n', { origin: 'file' });
    expect(values).toEqual({ can1_id_123_byte0: [1], id_123_byte0: [2], id_00000123_byte0: [3] });
  });

  test('no split of the reads changes anything', () => {
    const { dbc, frame } = randomBus(3, 6);
    const below = randomSource(4);
    for (const line of [slcanLine, logLine])
      for (const decoder of [undefined, withDbc(dbc)]) {
        const text = Array.from({ length: 60 }, (_, i) => (i % 9 === 5 ? 'hello\r\n' : line(frame(), i))).join('');
        const whole = decode(text, { decoder });
        expect(whole.counts.plotted).toBe(53);
        for (let round = 0; round < 5; round++) {
          const split = decode(text, { decoder, splits: Array.from({ length: 200 }, () => below(text.length)) });
          expect([split.channels, split.counts]).toEqual([whole.channels, whole.counts]);
        }
      }
  });
});

describe('times', () => {
  const timesOf = (lines) => decode(lines.join(''), { origin: 'file' }).times.id_123_byte0.map((s) => +s.toFixed(6));
  const stamped = (...stamps) => timesOf(stamps.map((stamp) => ` (${stamp})  can0  123   [1]  00\n`));

  test("an adapter's count goes on past its minute", () =>
    expect(timesOf(['EA56', '000A', '0009', '0014'].map((ms) => `t123100${ms}\r`))).toEqual([
      59.99, 60.01, 60.01, 60.02,
    ]));
  test('a log that is slightly out of order is no restart', () =>
    expect(stamped('1700000000.5', '1700000000.499', '1700000001.25')).toEqual([0, 0, 0.75]));
  test('intervals are added up', () => expect(stamped('000.0', '000.5', '000.1', '000.2')).toEqual([0, 0.5, 0.6, 0.8]));
  test('so are those that grow at first', () =>
    expect(stamped('000.0', '000.1', '000.2', '000.4', '000.1')).toEqual([0, 0.1, 0.3, 0.7, 0.8]));
  test('a stamp of endless digits is damage', () =>
    expect(stamped('1700000000.5', `${'9'.repeat(400)}.0`, '1700000001.0')).toEqual([0, 0.5]));
  test('times since the start are not taken for intervals', () => {
    const timesS = Array.from({ length: 100 }, (_, i) => i / 4);
    expect(stamped(...timesS.map((timeS) => timeS.toFixed(6)))).toEqual(timesS);
  });
});

describe('signals', () => {
  test('64 bits, floats, signs and both byte orders', () => {
    const dbc = `BO_ 1 A: 8 X\n${signal('big', '7|64@0-')}${signal('nibbles', '3|12@0+')}${signal('little', '4|12@1-', '(0.5,1) [0|0] ""')}
      BO_ 2 B: 8 X\n${signal('single', '0|32@1-')}BO_ 3 C: 8 X\n${signal('double', '7|64@0-')}SIG_VALTYPE_ 2 single : 1;\nSIG_VALTYPE_ 3 double 2;`;
    const frames = log('001#FFFFFFFFFFFFFFFE', '001#1234', '002#0000C03F', '003#400921FB54442D18');
    expect(decode(frames, { decoder: withDbc(dbc) }).values).toEqual({
      A_big: [-2],
      A_nibbles: [0xf_ff, 0x2_34],
      A_little: [0.5, 0x3_41 / 2 + 1],
      B_single: [1.5],
      C_double: [Math.PI],
    });
  });

  test('extended multiplexing, and labels beside the numbers', () => {
    const dbc = `BO_ 1 M: 3 X\n${signal('deep m0', '16|8@1+')}${signal('inner m1M', '8|8@1+')}${signal('outer M', '0|8@1+')}
      SG_MUL_VAL_ 1 deep inner 2-3, 7-7;\nSG_MUL_VAL_ 1 inner outer 1-1;\nVAL_ 1 outer 1 "One" 2 "Say \\"two\\"";`;
    expect(
      decode(log('001#010211', '001#010422', '001#020233', '001#010744'), { decoder: withDbc(dbc) }).values,
    ).toEqual({
      M_outer: [1, 1, 2, 1],
      M_outer_label: ['One', 'One', 'Say "two"', 'One'],
      M_inner: [2, 4, 7],
      M_deep: [0x11, 0x44],
    });
    expect(explained(withDbc(dbc), 't0013010211\r')).toMatchObject({ outer: [5, 7, 'One'], deep: [9, 11, '17'] });
  });

  const J1939 = `BO_ 2364540158 EEC1: 8 X\n${signal('rpm', '24|16@1+', '(0.125,0) [0|8031.875] "rpm"')}
    BO_ 2348875518 TSC1: 8 X\n${signal('limit', '8|8@1+')}BO_ 2566834942 DM1: 10 X\n${signal('last', '72|8@1+')}`;

  test('J1939 matches by PGN, keeps addresses apart, and leaves gaps', () => {
    const frames = [
      '0CF00400#FFFFFF6813',
      '18F00400#FFFFFFFFFF',
      '0CF00400#FFFFFF00FE',
      '0CF00401#FFFFFF0800',
      '0CF00500#FFFFFF0800',
    ];
    expect(decode(log(...frames, '0C000F03#0007', '0C000003#0008'), { decoder: withDbc(J1939) }).values).toEqual({
      EEC1_rpm_from0: [621, null, null],
      EEC1_rpm_from1: [1],
      TSC1_limit_from3_to15: [7],
      TSC1_limit_from3_to0: [8],
    });
    const names = (count) => decode(log(...frames.slice(0, count)), { decoder: withDbc(J1939) }).channels;
    expect([1, 4].map((count) => names(count).map(({ name }) => name))).toEqual([
      ['rpm'],
      ['EEC1 from 0 · rpm', 'EEC1 from 1 · rpm'],
    ]);
    const exact = decode(log(...frames).repeat(20), { decoder: withDbc(J1939, 'exact id') });
    expect([exact.values, exact.notices]).toEqual([{}, [expect.stringContaining('None of the ids')]]);
  });

  test("J1939's transport protocol carries a long message", () => {
    const parts = ['1CECFF00#200A0002FFCAFE00', '1CEBFF00#0100000000000000', '1CEBFF00#0200002AFFFFFFFF'];
    expect(decode(log(...parts, parts[0], parts[2]), { decoder: withDbc(J1939) }).values).toEqual({
      DM1_last_from0: [42],
    });
  });

  test('fast packets are put together for each sender, and one with a frame missing is dropped', () => {
    const dbc = `BO_ 2314338814 Engine: 14 X\n${signal('split', '40|16@1+')}${signal('last', '104|8@1-')}`;
    const packet = (from, last) =>
      ['400E000000000034', '4112000000000000', `42${last}FFFFFFFFFFFF`].map((data) => `09F201${from}#${data}`);
    const [a, b, c] = [packet('01', 'FF'), packet('02', '05'), packet('01', '7F')];
    const { values, counts } = decode(log(a[0], b[0], a[1], b[1], a[2], b[2], a[0], a[2], ...c), {
      decoder: withDbc(dbc),
    });
    expect(values).toEqual({
      Engine_split_from1: [0x12_34, 0x12_34],
      Engine_last_from1: [-1, null],
      Engine_split_from2: [0x12_34],
      Engine_last_from2: [5],
    });
    expect(counts.rejected).toBe(1);
  });
});

describe('DBC files', () => {
  test('are read as tools and people write them', () => {
    const text = String.raw`VERSION "x"
NS_ :
    CM_
    BA_DEF_
BS_:
BU_: A
  B
VAL_TABLE_ Switch 1 "On" 0 "Off" ;
// by hand
BO_ 3221225472 VECTOR__INDEPENDENT_SIG_MSG: 0 Vector__XXX
 SG_ Unused : 0|8@1+ (1,0) [0|0] "" Vector__XXX
BO_	 100   Short :8 A
SG_ One:0|8@1-(1E-001,-.5)[-1.|+3.4E+038]"°C" A, B
   SG_  Two  : 8 | 1 @ 1 + ( 1 , 0 ) [ 0 | 1 ] ""
 SG_ Vin : 16|136@1+ (1,0) [0|0] "" A,B
CM_ SG_ 100 One "Several lines;
BO_ 7 NotAMessage: 8 A
with \"quotes\"";
CM_ BO_ 100 "a 5" wheel";
CM_ "C:\";
BA_ "SystemMessageLongSymbol" BO_ 100 "Longer";
VAL_ 100 One 255 "Minus one" -2 "a;b"
VAL_ 100 Two Switch;
VAL_ 100 Deleted 0 "x";
VAL_ Environment 0 "x";`;
    for (const ending of ['\n', '\r\n', '\r']) {
      const { messages, skipped } = parseDbc(text.replaceAll('\n', ending));
      expect([messages.map(({ name }) => name), skipped]).toEqual([['Longer'], ['Longer.Vin']]);
      const [one, two] = messages[0].signals;
      expect(one).toMatchObject({ scale: 0.1, add: -0.5, unit: '°C', min: -1, max: 3.4e38 });
      expect([[...one.labels].join(' '), two.labels.get(1)]).toEqual(['-1,Minus one -2,a;b', 'On']);
    }
  });

  test.each([
    [' SG_ a : 0|8@1+ (1;0) [0|0] "" X', 'Line 3: A signal is written as'],
    [' SG a : 0|8@1+ (1,0) [0|0] "" X', 'Line 3: This is no DBC statement'],
    ['BO_ 1 Again: 8 X', 'Line 3: An earlier message has the id 1'],
    ['BO_ 1073741824 B: 8 X', 'Line 3: 1073741824 is too large'],
    ['CM_ "cut sh', 'Line 3: A quoted text has no end'],
    [signal('a m1', '0|8@1+'), 'Line 3: It is multiplexed, but no signal is marked M'],
    [`${signal('a', '0|8@1+')}VAL_ 1 a 0 Off;`, 'Line 4: A value table is'],
    [`${signal('a m1M', '0|8@1+')}SG_MUL_VAL_ 1 a a 1-1;`, 'Line 3: Its multiplexers select each other'],
  ])('%j is refused with its line', (rest, problem) => {
    expect(() => parseDbc(`\r\nBO_ 1 A: 8 X\r\n${rest}`)).toThrow(problem);
  });
});

test("a NMEA 2000 sender's tanks are kept apart, by fluid and instance", () => {
  const signals = signal('instance', '0|4@1+') + signal('type', '4|4@1+') + signal('level', '8|8@1+');
  const decoder = withDbc(`BO_ 2582778366 Tank: 8 X\n${signals}`, 'NMEA 2000');
  const frames = log(...['0110', '0020', '1030', '0111', '0F21', '1031'].map((data) => `19F21105#${data}`));
  expect(decode(frames, { decoder }).values).toMatchObject({
    Tank_level_from5_instance1: [0x10, 0x11],
    Tank_level_from5: [0x20, 0x21],
    Tank_level_from5_type1: [0x30, 0x31],
  });
});
