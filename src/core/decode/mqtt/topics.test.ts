import { encode as msgpack } from '@msgpack/msgpack';
import { encode as cbor } from 'cbor2';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { recordOf } from '../../network/topicRecord';
import { bytesOf } from '../../text';
import { byName, decodeAll } from '../testing/decodeAll';

const records = (...messages) =>
  messages
    .map(([topic, body, isRetained]) => recordOf(topic, typeof body === 'string' ? bytesOf(body) : body, isRetained))
    .join('');
const decoded = (stream, payloads?, splits = []) => decodeAll(stream, splits, { decoder: { kind: 'mqtt', payloads } });

test('topics become channels, however the bytes are split', () => {
  const stream = records(
    ['room/temp', '21.5', true],
    ['room/temp', 'offline'],
    ['room/temp', ' -3e1\n'],
    ['room/hum', '48 %'],
    ['lamp', 'ON'],
    ['lamp', 'off'],
    ['door', 'open'],
    ['door', '"closed"'],
    ['plug', '{\n "Time": "2025-01-01T10:00:00",\n "ENERGY": {"Power": 12, "Volts": ["230.5", null]}, "on": true}'],
    ['board', 'x:1, volts:2.5V\nz=3'],
    ['board', "{'x': nan}"],
    ['pair', '4,5'],
    ['empty', ''],
  );
  const whole = decoded(stream);
  expect(byName(whole)).toEqual({
    'room/temp': [21.5, null, -30],
    'room/hum [%]': [48],
    lamp: [1, 0],
    door: ['open', 'closed'],
    'plug/ENERGY.Power': [12],
    'plug/ENERGY.Volts.0': [230.5],
    'plug/on': [1],
    'board/x': [1, null],
    'board/volts [V]': [2.5],
    'board/z': [3],
    'pair/1': [4],
    'pair/2': [5],
  });
  expect(whole.fates[0].reason).toContain('retained');
  fc.assert(
    fc.property(
      fc.array(fc.nat(stream.length)),
      (splits) => void expect(decoded(stream, undefined, splits)).toEqual(whole),
    ),
    { seed: 9, numRuns: 20 },
  );
});

test('binary payloads are decoded by topic, and a bad one spoils no other', () => {
  const fields = [{ name: 'level', type: 'u16' }];
  const stream = records(
    ['a/cbor', cbor({ t: 1.5 })],
    ['b/cbor', cbor({ t: 2 })],
    ['a/cbor', cbor({ t: 1000 }).slice(0, -1)],
    ['a/cbor', cbor({ t: 3 })],
    ['pack', msgpack({ t: 4 })],
    // The first example of Protobuf's guide to its encoding.
    ['proto', Uint8Array.of(0x08, 0x96, 0x01)],
    ['raw', Uint8Array.of(1, 2)],
    ['raw', Uint8Array.of(9)],
    ['raw', 'AB'],
  );
  expect(decoded(stream).notices).toEqual([expect.stringContaining('binary')]);
  const result = decoded(stream, [
    { topic: '+/cbor', decoder: { kind: 'cbor' } },
    { topic: 'pack', decoder: { kind: 'msgpack' } },
    { topic: 'proto', decoder: { kind: 'protobuf', proto: 'syntax = "proto3"; message M { int32 a = 1; }' } },
    { topic: 'raw', decoder: { kind: 'binary', framing: { kind: 'fixed' }, messages: [{ fields }] } },
  ]);
  expect(byName(result)).toEqual({
    'a/cbor/t': [1.5, 3],
    'b/cbor/t': [2],
    'pack/t': [4],
    'proto/a': [150],
    'raw/level': [0x0201, 0x4241],
  });
  expect(result.counts.rejected).toBe(2);
});

test('topics past the channel limit are told of, and the others go on', () => {
  const result = decoded(records(...Array.from({ length: 1100 }, (_, i) => [`t/${i}`, '1']), ['t/0', '2']));
  expect([result.channels.length, result.counts.rejected, result.channels[0].values]).toEqual([1024, 76, [1, 2]]);
  expect(result.notices).toEqual([expect.stringContaining('Subscribe to fewer')]);
});
