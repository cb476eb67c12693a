import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { byName, startDecoder } from '../testing/decodeAll';
import { binaryFormat } from './binaryFormat';
import { CRC, decode, FRAMINGS, hex, layoutOf, withCrc } from './testing/frames';

const FIXED = { kind: 'fixed' };
const valuesOf = (fields, bytes, more) => byName(decode(layoutOf(FIXED, fields, more), hex(bytes)));

test('integers and floats of either byte order agree with Buffer', () => {
  const readers = { f32: 'Float', f64: 'Double', u64: 'BigUInt64', i64: 'BigInt64' };
  const types = fc.constantFrom('u8', 'i8', 'u16', 'i16', 'u24', 'i24', 'u32', 'i32', ...Object.keys(readers));
  fc.assert(
    fc.property(types, fc.boolean(), fc.uint8Array({ minLength: 8, maxLength: 8 }), (type, isBig, array) => {
      const size = Number(type.slice(1)) / 8;
      const bytes = Buffer.from(array).subarray(0, size);
      const reader = `read${readers[type] ?? (type[0] === 'u' ? 'UInt' : 'Int')}${isBig ? 'BE' : 'LE'}`;
      const expected = Number(bytes[reader](0, size));
      const { v } = valuesOf([{ name: 'v', type }], bytes.toString('hex'), { byteOrder: isBig ? 'big' : 'little' });
      expect(v).toEqual([Number.isFinite(expected) ? expected : null]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('bit fields of any word and byte order agree with BigInt', () => {
  const places = fc.tuple(fc.constantFrom(8, 16, 24, 32, 64), fc.nat(), fc.nat());
  fc.assert(
    fc.property(
      places,
      fc.boolean(),
      fc.boolean(),
      fc.bigInt(0n, 2n ** 64n - 1n),
      ([width, a, b], isSigned, isBig, random) => {
        const word = BigInt.asUintN(width, random);
        const start = a % width;
        const count = 1 + (b % Math.min(53, width - start));
        const bytes = Buffer.from(word.toString(16).padStart(width / 4, '0'), 'hex');
        const field = { name: 'v', type: `${isSigned ? 'i' : 'u'}${width}`, bits: { start, count } };
        const { v } = valuesOf([field], (isBig ? bytes : Buffer.from(bytes.toReversed())).toString('hex'), {
          byteOrder: isBig ? 'big' : 'little',
        });
        expect(v).toEqual([Number(BigInt[isSigned ? 'asIntN' : 'asUintN'](count, word >> BigInt(start)))]);
      },
    ),
    { seed: 1 },
  );
});

test('half floats have the values of IEEE 754, and an infinity is a gap', () => {
  const { v } = valuesOf([{ name: 'v', type: 'f16', byteOrder: 'big' }], '3c00 c000 7bff 0001 7c00');
  expect(v).toEqual([1, -2, 65_504, 2 ** -24, null]);
});

test('bits, enums, strings, arrays and scales are read', () => {
  const fields = [
    { name: 'low', type: 'i8', bits: { start: 0, count: 4 } },
    { name: 'mode', type: 'u8', offset: 0, bits: { start: 4, count: 4 }, enum: { 2: 'run' } },
    { name: 'tag', type: 'string', count: 3 },
    { name: 't', type: 'u8', count: 2, scale: 0.1, unit: 'V' },
    { name: 'wide', type: 'i64', bits: { start: 20, count: 40 }, add: 1 },
  ];
  expect(valuesOf(fields, '2f 6f6b00 0307 0000e0ffffffff0f 71 616263 0000 0000100000000000')).toEqual({
    low: [-1, 1],
    mode: ['run', '7'],
    tag: ['ok', 'abc'],
    't[0] [V]': [0.3, 0],
    't[1] [V]': [0.7, 0],
    wide: [-1, 2],
  });
});

const byte = (name) => ({ name, type: 'u8' });
const TYPED = {
  kind: 'binary',
  framing: { kind: 'lengthField', sync: 'a5', field: { offset: 1, size: 1 }, adjust: 5 },
  checksum: { ...CRC },
  typeField: { offset: 2, size: 1 },
  messages: [
    { id: 1, name: 'imu', fields: [byte('t'), byte('x')] },
    { id: 2, name: 'mag', fields: [byte('t'), byte('x'), { ...byte('volts'), scale: 0.5, unit: 'V' }] },
  ],
};
const typed = (id, ...payload) => withCrc([0xa5, payload.length, id, ...payload]);

test('each type of message has its own channels, and an unknown or short one says so', () => {
  const result = decode(TYPED, [...typed(1, 0, 5), ...typed(9), ...typed(2, 1, 6, 7), ...typed(2, 1)]);
  expect(byName(result)).toEqual({ 'imu.t': [0], 'imu.x': [5], 'mag.t': [1], 'mag.x': [6], 'volts [V]': [3.5] });
  expect(result.fates.map(({ reason }) => reason)).toEqual([
    'imu',
    'The layout has no message with the id 9.',
    'mag',
    'It has 6 bytes, but the fields of mag need 8.',
  ]);
});

test('one time column serves every type that has a field of its name', () => {
  const options = { origin: 'file', clock: { kind: 'column', column: 't', unit: 's' } };
  const { channels } = decode(TYPED, [...typed(1, 0, 5), ...typed(2, 3, 6, 7), ...typed(1, 4, 5)], [], options);
  expect(channels.map(({ times }) => times)).toEqual([[0, 4], [3], [3]]);
});

test('a checksum may skip bytes at both ends, and be big-endian', () => {
  const checksum = { kind: 'sum16', from: 1, skipLast: 1, byteOrder: 'big' };
  const layout = layoutOf({ kind: 'fixed', sync: 'a5' }, ['a', 'b', 'c'].map(byte), { checksum });
  expect(decode(layout, hex('a5 ff 03 77 0102 a5 ff 03 77 0201')).counts).toMatchObject({ plotted: 1, rejected: 1 });
});

test.each([
  ['the time since the batch before, but not over a pause', { kind: 'auto' }, [1, 1, 1.5, 2, 59.5, 60]],
  ['a declared rate', { kind: 'rate', rateHz: 4 }, [1, 1.25, 1.5, 1.75, 2, 2.25]],
])('the samples of a batch are spaced by %s', (_, clock, times) => {
  const messages = [{ fields: [], batch: { fields: [byte('v')], count: 2 } }];
  const run = startDecoder({ decoder: { kind: 'binary', framing: FIXED, messages }, clock });
  for (const atS of [1, 2, 60]) run.push(Uint8Array.of(atS, atS + 1), atS);
  expect(run.result().channels[0]).toMatchObject({ values: [1, 2, 2, 3, 60, 61], times });
});

test('the samples of a batch lead up to the time in its header', () => {
  const messages = [{ fields: [byte('t')], batch: { fields: [byte('v')] } }];
  const layout = { kind: 'binary', framing: { kind: 'fixed', length: 3 }, messages };
  const { channels } = decode(layout, hex('000102 040304'), [], {
    origin: 'file',
    clock: { kind: 'column', column: 't', unit: 's' },
  });
  expect(channels[0].times).toEqual([0, 0, 2, 4]);
});

const spansOf = (layout, frame) =>
  startDecoder({ decoder: layout })
    .decoder.explain(Uint8Array.from(frame))
    .map(({ start, end, name, value }) => `${start}-${end} ${name} ${value}`);

test('a frame is explained part by part, with the checksum that it should have had', () => {
  const frame = typed(2, 1, 6, 7);
  const crc = Buffer.from(frame.slice(-2).toReversed()).toString('hex');
  expect(spansOf(TYPED, [...frame.slice(0, -2), 0, 0])).toEqual([
    '0-1 sync a5',
    '1-2 length 3',
    '2-3 type 2 (mag)',
    '3-4 t 1',
    '4-5 x 6',
    '5-6 volts 3.5 V',
    `6-8 checksum 0x0000 (should be 0x${crc})`,
  ]);
});

test('the parts of a stuffed frame are placed on the bytes that came', () => {
  expect(spansOf(layoutOf({ kind: 'slip' }, ['a', 'b'].map(byte)), hex('c0 dbdc 07 c0'))).toEqual([
    '0-1 start c0',
    '1-3 a 192',
    '3-4 b 7',
    '4-5 end c0',
  ]);
});

test('explaining any bytes gives spans within them', () => {
  const messages = [
    { fields: [{ name: 'a', type: 'f32' }], batch: { fields: [{ name: 'b', type: 'u24' }], count: 2 } },
  ];
  const formats = Object.values(FRAMINGS).map(({ framing }) =>
    binaryFormat({ kind: 'binary', framing, checksum: CRC, messages }),
  );
  const frames = fc.sample(fc.uint8Array({ maxLength: 24, size: 'max' }), { seed: 1, numRuns: 100 });
  for (const format of formats) {
    const spans = frames.flatMap((frame) => format.explain(frame).map((span) => ({ ...span, frame })));
    expect(spans).not.toEqual([]);
    expect(spans.filter(({ start, end, frame }) => !(start >= 0 && start <= end && end <= frame.length))).toEqual([]);
  }
});

test.each([
  [
    layoutOf({ kind: 'fixed', length: 3 }, [{ name: 'v', type: 'f32' }]),
    'messages.0.fields.0: "v" needs a frame of 4 bytes but a frame has 3.',
  ],
  [layoutOf(FIXED, [byte('v')], { checksum: { kind: 'crc', crc: 'XMODEN' } }), 'Did you mean "XMODEM"?'],
  [{ ...TYPED, typeField: undefined }, 'typeField: messages are told apart by id'],
  [{ ...TYPED, messages: [TYPED.messages[0], TYPED.messages[0]] }, 'messages.1.id: two messages have the id 1.'],
  [layoutOf(FIXED, [{ ...byte('v'), bits: { start: 6, count: 3 } }]), '"v" reaches bit 8, but u8 ends at bit 7.'],
  [layoutOf(FIXED, [byte('v'), byte('v')]), 'two fields are named "v".'],
  [layoutOf(FIXED, []), 'framing.length: a frame would have no bytes.'],
  [
    layoutOf(FIXED, [byte('v')], { checksum: { kind: 'xor8', from: 1 } }),
    'checksum.from: the checksum would cover none',
  ],
  [layoutOf({ ...TYPED.framing, sync: 'a5 5a' }, []), 'framing.field.offset: the length lies inside the sync word.'],
])('an impossible layout is refused (%#)', (layout, message) => expect(() => binaryFormat(layout)).toThrow(message));
