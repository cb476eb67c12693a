import { encode as toMessagePack } from '@msgpack/msgpack';
import { encode as toCbor } from 'cbor2';
import * as fc from 'fast-check';
import protobuf from 'protobufjs';
import { describe, expect, test, vi } from 'vitest';
import { startDecoder } from '../testing/decodeAll';
import { decodeProtocol, everyByte, explained, joined } from './testing/decodeProtocol';
import { PACKET_FRAMINGS } from './testing/packetFramings';

const finite = { noNaN: true, noDefaultInfinity: true };
const unsignedZero = (value) => value + 0;
const number = fc
  .oneof(
    fc.integer(),
    fc.integer({ min: -40_000, max: 70_000 }),
    fc.maxSafeInteger(),
    fc.float(finite),
    fc.double(finite),
  )
  .map(unsignedZero);

describe.each([
  ['msgpack', toMessagePack],
  ['cbor', toCbor],
])('%s', (kind, encode) => {
  const message = fc.record(
    {
      n: number,
      accel: fc.record({ x: number, raw: fc.tuple(number, number) }),
      on: fc.boolean(),
      note: fc.string({ maxLength: 40, size: 'max' }),
      blob: fc.uint8Array(),
      none: fc.constant(null),
    },
    { noNullPrototype: true },
  );

  test.each(Object.keys(PACKET_FRAMINGS))('gives back what an independent encoder wrote, framed by %s', (framing) =>
    fc.assert(
      fc.property(fc.array(message, { minLength: 1 }), (messages) => {
        const bytes = joined(
          ...messages.map((sent) => PACKET_FRAMINGS[framing](encode({ ...sent, accel: { ...sent.accel } }))),
        );
        expect(decodeProtocol(bytes, { decoder: { kind, framing } }).values).toEqual({
          n: messages.map(({ n }) => n),
          'accel.x': messages.map(({ accel }) => accel.x),
          'accel.raw[0]': messages.map(({ accel }) => accel.raw[0]),
          'accel.raw[1]': messages.map(({ accel }) => accel.raw[1]),
          on: messages.map(({ on }) => Number(on)),
          note: messages.map(({ note }) => note),
          none: messages.map(() => null),
        });
      }),
      { seed: 1, numRuns: 50 },
    ),
  );

  test('an array is a row of columns', () => {
    expect(decodeProtocol(joined(encode([1, 2]), encode([3, 4])), { decoder: { kind } }).values).toEqual({
      'Column 1': [1, 3],
      'Column 2': [2, 4],
    });
  });

  test.each([kind, 'auto'])('%s does not take the inner map of a cut message for a message', (decoderKind) => {
    const sent = encode({ time: 1, accel: { x: 2, y: 3 } });
    const { values } = decodeProtocol(joined(sent.subarray(3), sent, sent, sent), { decoder: { kind: decoderKind } });
    expect(values).toEqual({ time: [1, 1, 1], 'accel.x': [2, 2, 2], 'accel.y': [3, 3, 3] });
  });

  test('explains its values', () => expect(explained({ kind }, encode({ a: 7 }))).toEqual({ a: [3, 4, '7'] }));
});

test('CBOR of unstated length, with half floats and tags, as in the examples of RFC 8949', () => {
  const bytes = Buffer.from('bf6161f93e0061629f0203ff6163c11a514b67b001f9c400ff', 'hex');
  expect(decodeProtocol(bytes, { decoder: { kind: 'cbor' } }).values).toEqual({
    a: [1.5],
    'b[0]': [2],
    'b[1]': [3],
    c: [1_363_896_240],
    1: [-4],
  });
});

describe('Protobuf', () => {
  const unsigned = fc.nat(2 ** 32 - 1);
  const SCALARS = {
    double: fc.double(finite).map(unsignedZero),
    float: fc.float(finite).map(unsignedZero),
    int32: fc.integer(),
    sint32: fc.integer(),
    sfixed32: fc.integer(),
    uint32: unsigned,
    fixed32: unsigned,
    int64: fc.maxSafeInteger(),
    sint64: fc.maxSafeInteger(),
    sfixed64: fc.maxSafeInteger(),
    uint64: fc.maxSafeNat(),
    fixed64: fc.maxSafeNat(),
  };
  function encoderOf(proto, name) {
    const type = protobuf.parse(proto, { keepCase: true }).root.lookupType(name);
    return (value) => type.encode(value).finish();
  }

  test.each(['varint length', 'COBS', 'SLIP'])('every kind of number survives, framed by %s', (framing) => {
    const proto = `syntax = "proto3"; message M { ${Object.keys(SCALARS)
      .map((type, i) => `${type} a_${type} = ${i * 3 + 1};`)
      .join(' ')} }`;
    const encode = encoderOf(proto, 'M');
    const fields = Object.fromEntries(Object.entries(SCALARS).map(([type, values]) => [`a_${type}`, values]));
    fc.assert(
      fc.property(fc.array(fc.record(fields), { minLength: 1 }), (messages) => {
        const bytes = joined(...messages.map((sent) => PACKET_FRAMINGS[framing](encode(sent))));
        expect(decodeProtocol(bytes, { decoder: { kind: 'protobuf', proto, framing } }).values).toEqual(
          Object.fromEntries(Object.keys(fields).map((name) => [name, messages.map((sent) => sent[name])])),
        );
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  const proto = `syntax = "proto3"; package rig;
    message Vector { float x = 1; }
    message Report { enum Mode { OFF = 0; RUN = 2; }
      Vector accel = 1; repeated sint32 raw = 2; optional bool fault = 3; Mode mode = 4; string note = 5; Report next = 6; }`;
  const delimited = (source, values) =>
    joined(...values.map((value) => PACKET_FRAMINGS['varint length'](encoderOf(source, 'Report')(value))));

  test('a field left out is 0 unless it is optional, and unknown fields are passed over', () => {
    const newer = proto.replace('Report next', 'double added = 9; Report next');
    const bytes = delimited(newer, [
      { accel: { x: 1.5 }, raw: [-1, 2], fault: true, mode: 2, note: 'hi', added: 1 },
      { accel: {} },
      {},
    ]);
    expect(decodeProtocol(bytes, { decoder: { kind: 'protobuf', proto, message: 'rig.Report' } }).values).toEqual({
      'accel.x': [1.5, 0],
      'raw[0]': [-1],
      'raw[1]': [2],
      fault: [1],
      mode: [2, 0, 0],
      note: ['hi', '', ''],
    });
  });

  test('of a field that comes twice in a message, the last counts', () => {
    const modes = Array.from({ length: 20 }, (_, i) => i);
    const bytes = joined(...modes.map((mode) => PACKET_FRAMINGS['varint length'](Uint8Array.of(0x20, 99, 0x20, mode))));
    expect(decodeProtocol(bytes, { decoder: { kind: 'protobuf', proto } }).values.mode).toEqual(modes);
  });

  test('the outermost message is found, and no code is generated', () => {
    const bytes = delimited(proto, [{ mode: 2 }]);
    vi.stubGlobal('Function', undefined);
    try {
      expect(decodeProtocol(bytes, { decoder: { kind: 'protobuf', proto } }).values.mode).toEqual([2]);
    } finally {
      vi.unstubAllGlobals();
    }
  });

  test.each([
    [{ proto: 'syntax = "proto3";\nmessage A {\n float x 1;\n}' }, /^\.proto, line 3: illegal token/],
    [{ proto: 'syntax = "proto3";\nmessage A {\n Vec x = 1;\n}' }, /^\.proto, line 3: there is no type "Vec"/],
    [{ proto, message: 'Reprot' }, /Did you mean "Report"/],
  ])('a bad setting is refused (%#)', (settings, message) =>
    expect(() => startDecoder({ decoder: { kind: 'protobuf', ...settings } })).toThrow(message),
  );
});

test.each(['auto', 'msgpack'])('%s reads messages that are each followed by a line end', (kind) => {
  const temps = [1.5, 2.5, 3.5, 4.5, 5.5, 6.5];
  const bytes = joined(...temps.flatMap((temp) => [toMessagePack({ temp }), '\r\n']));
  for (const splits of [[], everyByte(bytes)])
    expect(decodeProtocol(bytes, { decoder: { kind }, splits })).toMatchObject({
      values: { temp: temps },
      counts: { rejected: 0 },
    });
});
