import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { binaryLayout } from '../../../project/binaryLayout';
import { byName } from '../../testing/decodeAll';
import { CRC, decode, hex, layoutOf, withCrc } from '../testing/frames';
import { layoutFromStruct } from './layoutFromStruct';

const fieldsOf = (text, base, options) => layoutFromStruct(text, base, options).layout.messages[0].fields;
const summary = (fields) =>
  fields.map(({ name, type, count = '' }) => `${name}:${type}${count && `*${count}`}`).join(' ');

const SKETCH = `#include <Arduino.h>
#ifndef PACKET_H
#define PACKET_H
#define SYNC 0x5AA5u
#define MIN(a, b) ((a) < (b) ? (a) : (b))
const int AXES = 3;
Adafruit_BME280 bme(10);
enum class Mode : uint8_t { Idle, Run = 4 };
struct __attribute__((packed)) Packet {
  uint16_t sync = SYNC;
  Mode mode;
  int16_t accel[AXES]; /**< in 0.001 g */
#ifdef WITH_GPS
  double lat;
#endif
  float volts;         // battery [V]
  byte reserved[2];
  char tag[4];
  uint16_t crc;        // CRC-16/MODBUS
  bool isValid() const { return sync == SYNC; }
};
#endif
void loop() { Serial.write((byte *)&packet, sizeof packet); }`;

test('a sketch gives the sync word, the checksum, the fields and their units', () => {
  const { layout, notes } = layoutFromStruct(SKETCH, undefined);
  const frame = withCrc([...hex('a55a 04 e803 18fc 0000 00006040 0000 6f6b0000')]);
  expect(byName(decode(binaryLayout.parse(layout), frame))).toEqual({
    mode: ['Run'],
    'accel[0] [g]': [1],
    'accel[1] [g]': [-1],
    'accel[2] [g]': [0],
    'volts [V]': [3.5],
    tag: ['ok'],
  });
  expect(layout.checksum).toEqual({ kind: 'crc', crc: 'CRC-16/MODBUS' });
  expect(notes[0]).toBe('Line 13: WITH_GPS is not defined in this text, so it counts as unset.');
});

const lengthFraming = { kind: 'lengthField', sync: 'aa 55', field: { offset: 2, size: 1 }, adjust: 5 };
const GUESSED = layoutOf(lengthFraming, [{ name: 'field1', type: 'u8', count: 6 }], { checksum: { ...CRC, from: 2 } });

test.each([
  ['the whole packet', 'struct __packed P { uint8_t sync1, sync2, len; uint32_t t; int16_t x; uint16_t crc; };'],
  [
    'the whole packet, with no word of packing',
    'struct P { uint16_t magic; uint8_t len; uint32_t t; int16_t x; uint16_t crc; };',
  ],
  [
    'the whole packet, with names that say nothing',
    'struct __packed P { uint16_t a; uint8_t b; uint32_t t; int16_t x; uint16_t c; };',
  ],
  ['all but the sync word', 'struct __packed P { uint8_t length; uint32_t t; int16_t x; uint16_t checksum; };'],
  ['the payload', 'struct __packed P { uint32_t t; int16_t x; };'],
  ['bare members', 'uint32_t t;\nint16_t x;'],
  ['a union with its bytes', 'typedef union { uint8_t raw[6]; struct __packed { uint32_t t; int16_t x; } v; } P;'],
  ['a call of pack', "uart.write(struct.pack('<BBBIhH', 0xAA, 0x55, 6, t, int(self.x * 10), crc))"],
  ['a call of unpack', 't, x = struct.unpack("<Ih", payload)'],
  ['a format and names', '<Ih t x'],
])('%s fits a layout that was worked out from the bytes', (_, text) => {
  const { layout } = layoutFromStruct(text, GUESSED);
  expect(layout).toEqual({
    ...GUESSED,
    messages: [
      {
        fields: [
          { name: 't', type: 'u32' },
          { name: 'x', type: 'i16' },
        ],
      },
    ],
  });
});

test.each([
  ['struct P { uint8_t start; /* 0xA5 */\n uint8_t v; };', 'a5'],
  ['struct P { uint8_t header[2]; // 0xB5 0x62\n uint8_t v; };', 'b5 62'],
  ['struct P { uint16_t sync; uint16_t v; }; struct P p = { 0xA55A, 0 };', '5a a5'],
  ["struct P { char magic[2]; uint8_t v; } p = { .magic = {'O', 'K'} };", '4f 4b'],
  ['struct P { uint8_t sof[2], v; }; void f(P *p) { p->sof[0] = 1; p->sof[1] = 0xfe; }', '01 fe'],
])('the sync word of %s is %s', (text, sync) => {
  const { layout } = layoutFromStruct(text, undefined);
  expect([layout.framing.sync, layout.messages[0].fields.map(({ name }) => name)]).toEqual([sync, ['v']]);
});

test('the padding after a checksum is part of the frame', () => {
  const { layout } = layoutFromStruct(
    'struct P {\n uint8_t sync = 0xa5;\n int32_t v;\n uint8_t chk; // XOR\n};',
    undefined,
  );
  expect(decode(layout, hex('a5000000 07000000 a2000000'.repeat(2))).counts).toMatchObject({ plotted: 2, rejected: 0 });
});

test('a flexible array is a batch, and its length member frames it', () => {
  const text = 'struct P { uint8_t sync = 0xa5, len; struct { int8_t x, y; } s[]; };';
  const { layout } = layoutFromStruct(text, undefined);
  expect(byName(decode(layout, hex('a5 04 01020304 a5 02 05ff')))).toEqual({ 's.x': [1, 3, 5], 's.y': [2, 4, -1] });
});

test('sizes that depend on the chip are noted, and follow the option or the length of the frames', () => {
  const text = 'struct P { int a; double b; };';
  expect(summary(fieldsOf(text))).toBe('a:i32 :pad*4 b:f64');
  expect(layoutFromStruct(text, undefined).notes.join()).toMatch(/depend on the chip.*ARM.*not packed/);
  expect(summary(fieldsOf(text, undefined, { align: 'packed' }))).toBe('a:i32 b:f64');
  expect(summary(fieldsOf(text, layoutOf({ kind: 'fixed', sync: 'a5', length: 7 }, [])))).toBe('a:i16 b:f32');
});

test('only the chosen message is filled in', () => {
  const messages = [1, 2].map((id) => ({ id, fields: [] }));
  const base = { kind: 'binary', framing: { kind: 'cobs' }, typeField: { offset: 0, size: 1 }, messages };
  const { layout } = layoutFromStruct('struct P { uint8_t type, v; };', base, { message: 1 });
  expect(layout.messages).toEqual([messages[0], { id: 2, fields: [{ name: 'v', type: 'u8' }] }]);
});

test('one name for a repeated code makes an array, and a name for each makes fields', () => {
  expect(summary(fieldsOf('<I3h: t, accel'))).toBe('t:u32 accel:i16*3');
  expect(summary(fieldsOf('<I3h t x y z'))).toBe('t:u32 x:i16 y:i16 z:i16');
  expect(summary(fieldsOf('FMT = "<H f"\nport.write(struct.pack(FMT, n, volts))'))).toBe('n:u16 volts:f32');
});

test('a unit is not taken from a comment that may hold a factor', () => {
  expect(fieldsOf('int16_t a; // °C x100\nint16_t b; // x100 (°C)\nint16_t c; // mV').map(({ unit }) => unit)).toEqual([
    undefined,
    undefined,
    'mV',
  ]);
});

test.each([
  ['struct P {\n vec3 v;\n};', 'Line 2: the type "vec3" is unknown.'],
  ['struct P {\n\n int v[COUNT];\n};', 'Line 3: "COUNT" has no value.'],
  ['struct P {\n char *name;\n};', 'Line 2: a pointer sends an address'],
  ['struct P {\n int a\n int b;\n};', 'Line 2: expected ";" after "a"'],
  ['struct P {\n uint8_t a : 9;\n};', 'Line 2: 9 is not between 0 and 8.'],
  ['struct __packed P {\n uint64_t a : 40;\n};', 'Line 2: "a" spans more than 4 bytes'],
  ['struct P {\n int a;', 'Line 2: expected "}"'],
  ['\n<Hz', 'Line 2: "z" is not a format character'],
  ['', 'Line 1: there is no struct here.'],
])('%j is refused', (text, message) => expect(() => layoutFromStruct(text, undefined)).toThrow(message));

test('any mangling of a sketch gives a valid layout, or an error with its line', () => {
  const words = SKETCH.split(/\b/);
  const edit = fc.tuple(
    fc.nat(words.length - 1),
    fc.nat(4),
    fc.constantFrom(...words, '[]', ':', '{', '(', 'union', '<'),
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 4 }), fc.constantFrom(undefined, GUESSED), (edits, base) => {
      const text = edits.reduce((all, [at, count, word]) => all.toSpliced(at, count, word), words).join('');
      let outcome;
      try {
        outcome = binaryLayout.safeParse(layoutFromStruct(text, base).layout).error?.message ?? 'valid';
      } catch (error) {
        outcome = error.message;
      }
      expect(outcome).toMatch(/^valid$|^Line \d+: /);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('a comment belongs to the declaration before it, and not to the rest of its line', () => {
  const fields = fieldsOf('struct S { uint16_t rpm; int16_t a, b; /* 0.1 V */ uint16_t n; };');
  expect(fields.map(({ scale }) => scale)).toEqual([undefined, 0.1, 0.1, undefined]);
});

test.each(['\r\n', '\r'])('lines may end in %j', (end) => {
  const text = ['#define N \\', '2', 'struct A { // one', 'int16_t a[N];', 'float b; };'].join(end);
  expect(summary(fieldsOf(text))).toBe('a:i16*2 b:f32');
});
