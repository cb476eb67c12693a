import { crc32, deflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import models from 'js-crc/models';
import { expect, test } from 'vitest';
import { bytesOf } from '../../text';
import { checksumOf, CRCS } from './checksum';
import { SUMS } from './sums';

const of = (spec, bytes) => checksumOf(spec).compute(Uint8Array.of(9, ...bytes, 9), 1, bytes.length + 1);

test('every CRC in the catalogue agrees with js-crc', () => {
  const samples = [
    bytesOf('123456789'),
    ...fc.sample(fc.uint8Array({ minLength: 1, maxLength: 40 }), { seed: 1, numRuns: 8 }),
  ];
  expect(Object.keys(CRCS).length).toBeGreaterThan(150);
  for (const crc of Object.keys(CRCS)) {
    const reference = models[crc.replace(/[-/]/g, '_').toLowerCase()];
    for (const bytes of samples) expect(of({ kind: 'crc', crc }, bytes), crc).toBe(parseInt(reference(bytes), 16));
  }
});

test('CRC-32 and Adler-32 agree with zlib', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 3000, size: 'max' }), (bytes) => {
      const deflated = deflateSync(bytes);
      expect(of({ kind: 'crc', crc: 'crc32' }, bytes)).toBe(crc32(bytes));
      expect(of({ kind: 'adler32' }, bytes)).toBe(deflated.readUInt32BE(deflated.length - 4));
    }),
    { seed: 1 },
  );
});

test.each([
  ['xor8', 0x61],
  ['sum8', 0xef],
  ['sum8neg', 0x11],
  ['sum8not', 0x10],
  ['sum16', 0x1ef],
  ['sum32', 0x1ef],
  ['fletcher8', 0xc3ef],
  ['fletcher16', 0xc8f0],
  ['fletcher32', 0xf04fc729],
])('%s of "abcde" is %i', (kind, expected) => expect(of({ kind }, bytesOf('abcde'))).toBe(expected));

test('an unknown or impossible CRC is refused with the way out', () => {
  expect(() => checksumOf({ kind: 'crc', crc: 'CRC-16/MODBOS' })).toThrow('Did you mean "CRC-16/MODBUS"?');
  expect(() => checksumOf({ kind: 'crc', crc: { ...CRCS.XMODEM, poly: 0x11021 } })).toThrow('Leave out its top bit');
});

test('a sliding checksum equals one computed afresh', () => {
  const sums = Object.keys(SUMS).map((kind) => ({ kind }));
  const crcs = Object.keys(CRCS).map((crc) => ({ kind: 'crc', crc }));
  const [bytes] = fc.sample(fc.uint8Array({ minLength: 60, maxLength: 60 }), { seed: 1, numRuns: 1 });
  for (const spec of [...sums, ...crcs]) {
    const { compute, sliding } = checksumOf(spec);
    const window = sliding(13);
    const slid = Array.from({ length: 40 }, (_, at) => (at === 0 ? window.begin(bytes, 0) : window.slide(bytes, at)));
    expect(slid, spec.crc ?? spec.kind).toEqual(slid.map((_, at) => compute(bytes, at, at + 13)));
  }
});
