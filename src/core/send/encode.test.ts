import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { payload as payloadSchema } from '../project/payload';
import { hexOf, textOf } from '../text';
import { parseOrExplain } from '../validation';
import { encode } from './encode';

const SEEDED = { seed: 4, numRuns: 300 };
const bytes = (payload, value, names = {}) =>
  encode(parseOrExplain(payloadSchema, payload), (name) => ({ value, ...names })[name]);
const asText = (template, value, names?) => textOf(bytes({ kind: 'text', template, ending: 'none' }, value, names));
const asHex = (template, value, more = {}) => hexOf(bytes({ kind: 'hex', template, ...more }, value));
const asFrame = (fields, value, more = {}) => hexOf(bytes({ kind: 'binary', fields, ...more }, value));

// What C's printf gives.
test.each([
  ['.2f', 5.12789, '5.13'],
  ['+.1f', 2, '+2.0'],
  ['08.3f', -1.5, '-001.500'],
  ['6.1f', 1.5, '   1.5'],
  ['f', 1, '1.000000'],
  ['.3e', 4701.2, '4.701e+03'],
  ['.2E', -0.00012, '-1.20E-04'],
  ['d', -7, '-7'],
  ['04d', -7, '-007'],
  ['02X', 171, 'AB'],
  ['04x', 171, '00ab'],
  ['08b', 5, '00000101'],
])('the format %s writes %d as %s', (format, value, expected) => {
  expect(asText(`{value:${format}}`, value)).toBe(expected);
});

test.each([
  ['02X', 256],
  ['03d', 1000],
  ['x', -1],
  ['d', 1.5],
  ['4.2f', 10],
  ['.1f', 'on'],
  ['.1f', ''],
])('the format %s refuses %j', (format, value) => {
  expect(() => asText(`{value:${format}}`, value)).toThrow(/does not fit|not a number/);
});

test('a template has escapes, variables and channels, and JSON needs no escaping', () => {
  expect(asText('{"kp":{kp},"at":{"t":{dev.T:.1f}}}', 0, { kp: 2, 'dev.T': 21.44 })).toBe('{"kp":2,"at":{"t":21.4}}');
  expect(hexOf(bytes({ kind: 'text', template: String.raw`\x02\xff\{a}\\é`, ending: 'crlf' }, 0))).toBe(
    '02 ff 7b 61 7d 5c c3 a9 0d 0a',
  );
  expect(() => asText('{value:.2q}', 1)).toThrow('template: {value:.2q} has an unknown format');
  expect(() => asText('C:\\dir', 1)).toThrow('\\d is not an escape');
  expect(() => asHex('a5 5', 1)).toThrow('At character 4');
  expect(() => asHex('{value:u16}', 1)).toThrow('unknown type');
});

test('whatever is typed arrives as typed', () => {
  const syntax = fc.constantFrom('{kp}', '{value}', '\\n', '\\x41', '$&', '{', '}', '\\', '"', 'é');
  fc.assert(
    fc.property(fc.array(syntax), (parts) => {
      const typed = parts.join('');
      expect(asText('say {value}!', typed, { kp: 9 })).toBe(`say ${typed}!`);
      expect(JSON.parse(asText('{"a":{value:json}}', typed))).toEqual({ a: typed });
      expect(
        asFrame(
          [
            { type: 'u8', value: 1 },
            { type: 'string', value: '{value}' },
          ],
          typed,
        ),
      ).toBe(hexOf(Buffer.from(`\x01${typed}`)));
    }),
    SEEDED,
  );
});

test("an integer is packed as Node's Buffer packs it, and refused where Buffer refuses it", () => {
  const near = fc.tuple(
    fc.constantFrom(0, 7, 8, 15, 16, 23, 24, 31, 32),
    fc.constantFrom(1, -1),
    fc.integer({ min: -2, max: 2 }),
  );
  fc.assert(
    fc.property(
      near,
      fc.integer({ min: 2, max: 4 }),
      fc.boolean(),
      fc.constantFrom('le', 'be'),
      ([power, sign, by], size, isSigned, order) => {
        const value = sign * 2 ** power + by;
        const ours = () => asHex(`{value:${isSigned ? 'i' : 'u'}${8 * size}${order}}`, value);
        const theirs = Buffer.alloc(size);
        try {
          theirs[`write${isSigned ? '' : 'U'}Int${order.toUpperCase()}`](value, 0, size);
        } catch {
          expect(ours).toThrow('does not fit');
          return;
        }
        expect(ours()).toBe(theirs.toString('hex').match(/../g).join(' '));
      },
    ),
    SEEDED,
  );
});

test('wide integers and floats are exact, and refused when too large', () => {
  expect(asHex('{value:u64be}', '18446744073709551615')).toBe('ff ff ff ff ff ff ff ff');
  expect(() => asHex('{value}', 256)).toThrow('256 does not fit u8, which holds 0 to 255');
  // From the table of examples in IEEE 754's binary16, and its binary32 for 1/3.
  expect([1, -2, 65_504, 1 / 3, 2 ** -24, 2049].map((value) => asHex('{value:f16be}', value))).toEqual([
    '3c 00',
    'c0 00',
    '7b ff',
    '35 55',
    '00 01',
    '68 00',
  ]);
  expect(asHex('{value:f32le}', 1 / 3)).toBe('ab aa aa 3e');
  expect(() => asHex('{value:f16be}', 70_000)).toThrow('too large');
  expect(() => asHex('{value:f32be}', 1e39)).toThrow('too large');
});

test('frames match published examples', () => {
  const modbus = { checksum: { kind: 'crc', crc: 'CRC-16/MODBUS' } };
  expect(asHex('11 06 00 01 {value:u16be}', 3, modbus)).toBe('11 06 00 01 00 03 9a 9b');
  // UBX-CFG-RATE for 100 ms.
  const rate = [0x08_06, 6, '{value}', 1, 1].map((value) => ({ type: 'u16', value }));
  expect(asFrame(rate, 100, { sync: 'b5 62', checksum: { kind: 'fletcher8', from: 2 } })).toBe(
    'b5 62 06 08 06 00 64 00 01 00 01 00 7a 12',
  );
  expect(asFrame([{ type: 'u32', value: 0x11_22_00_33 }], 0, { byteOrder: 'big', stuffing: 'cobs' })).toBe(
    '03 11 22 02 33 00',
  );
  expect(asFrame([{ type: 'u16', value: '0xc0db' }], 0, { byteOrder: 'big', stuffing: 'slip' })).toBe('db dc db dd c0');
});

test('a scaled field rounds, and a string is padded but never cut', () => {
  const fields = [{ type: 'i16', value: '{value}', scale: 0.1, add: -40 }, { type: 'pad' }];
  expect(asFrame(fields, 21.3)).toBe('65 02 00');
  expect(() => asFrame(fields, 4000)).toThrow('does not fit i16');
  expect(asFrame([{ type: 'string', value: '{value}', count: 3 }], 'ab')).toBe('61 62 00');
  expect(() => asFrame([{ type: 'string', value: '{value}', count: 3 }], 'abé')).toThrow('4 bytes');
});
