import { encode as msgpack } from '@msgpack/msgpack';
import { encode as cbor } from 'cbor2';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { byName, decodeAll } from '../decode/testing/decodeAll';
import { bytesOf, textOf } from '../text';
import { problemWithAddress, problemWithTopic } from './address';
import { binaryMessage, linesOf } from './messages';
import { Telnet } from './telnet';
import { matchesFilter, payloadOf, readRecord, recordOf } from './topicRecord';

const SEEDED = { seed: 9, numRuns: 100 };
const records = (...messages) =>
  messages
    .map(([topic, body, isRetained]) => recordOf(topic, typeof body === 'string' ? bytesOf(body) : body, isRetained))
    .join('');
const decoded = (stream, payloads?, splits = []) => decodeAll(stream, splits, { decoder: { kind: 'mqtt', payloads } });

test.each([
  ['ws://192.168.4.1/ws?key=temp&rate=5', undefined],
  ['wss://[::1]:8084/mqtt', undefined],
  ['mqtt://broker:1883', 'WebSocket port'],
  ['telnet://switch', 'websockify'],
  ['http://device', 'Begin the address with ws://'],
  ['device.local', 'Begin the address with ws://'],
  ['ws://me:secret@device', 'user name and password'],
  ['ws://device/?a=1&access_token=abc', 'token parameter to access_token'],
  ['ws://device/?key=0123456789abcdef', 'token parameter to key'],
  ['ws://device:70000', 'port'],
  ['ws://', 'host'],
  ['ws://good.example\\.other.example', 'host'],
  ['ws://device/#top', '% code'],
])('the address %s gives %s', (url, problem) => {
  expect(problemWithAddress(url, 'ws')).toEqual(problem && expect.stringContaining(problem));
});

test("topic filters follow the examples of the MQTT standard's section 4.7", () => {
  for (const filter of ['#', '+', 'sport/tennis/#', '+/tennis/#', 'sport/+/player1'])
    expect(problemWithTopic(filter, true)).toBeUndefined();
  for (const filter of ['sport/tennis#', 'sport/tennis/#/ranking', 'sport+'])
    expect(problemWithTopic(filter, true)).toBeDefined();
  expect(problemWithTopic('sport/#', false)).toBeDefined();
  const matching = ['sport/# sport', 'sport/+ sport/', '+/+ /finance', '/+ /finance', '$SYS/# $SYS/up'];
  const others = ['sport/+ sport', '+ /finance', '# $SYS/up', 'sport/tennis/+ sport/tennis/player1/ranking'];
  expect([...matching, ...others].filter((pair) => matchesFilter(...pair.split(' ')))).toEqual(matching);
});

test('a message becomes whole lines, and binary stays exact', () => {
  expect(
    ['a:1', 'a:1\r\n', 'a:1\nb:2', '{"a":1}\n{"a":2}', '{\r\n  "a": 1.50,\r\n  "b": "x y"\r\n}\r\n'].map(linesOf),
  ).toEqual(['a:1\n', 'a:1\r\n', 'a:1\nb:2\n', '{"a":1}\n{"a":2}\n', '{"a": 1.50,"b": "x y"}\n']);
  expect(['{"a":1}', '{"a', '12'].map((text) => textOf(binaryMessage(bytesOf(text))))).toEqual([
    '{"a":1}\n',
    '{"a',
    '12',
  ]);
});

test('any topic and payload make one printable line that gives them back', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...'\\tnx0a\t\n\r\x1b\x85\uFEFF hex'.split('')) }),
  );
  fc.assert(
    fc.property(
      text.filter(Boolean),
      fc.oneof(fc.uint8Array(), text.map(bytesOf)),
      fc.boolean(),
      (topic, payload, isRetained) => {
        const line = recordOf(topic, payload, isRetained);
        expect(line).toMatch(/^(?:\P{Cc}|\t)*\n$/u);
        const record = readRecord(line.slice(0, -1));
        expect([record.topic, [...payloadOf(record)], record.isRetained]).toEqual([topic, [...payload], isRetained]);
      },
    ),
    SEEDED,
  );
});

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
    { ...SEEDED, numRuns: 20 },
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

test('Telnet answers each option once, and passes data exactly, wherever a message ends', () => {
  // WILL ECHO twice, DO LINEMODE, DO TERMINAL-TYPE and its SEND, DO NAWS, DONT of what is off, NOP, then data.
  const sent = Buffer.from('fffb01fffb01fffd22fffd18fffa1801fff0fffd1ffffe05fff141ffff0d000d0a00', 'hex');
  const answers = 'fffd01fffc22fffb18fffa1800585445524dfff0fffb1ffffa1f00500018fff0';
  for (let cut = 0; cut < sent.length; cut++) {
    const telnet = new Telnet();
    const parts = [sent.subarray(0, cut), sent.subarray(cut)].map((part) => telnet.receive(part));
    const joined = (key) => Buffer.concat(parts.map((part) => part[key])).toString('hex');
    expect([joined('data'), joined('answer')]).toEqual(['41ff0d0d0a00', answers]);
  }
  const telnet = new Telnet();
  expect([...telnet.encode(Uint8Array.of(255, 13, 10, 13))]).toEqual([255, 255, 13, 10, 13, 0]);
  telnet.receive(Uint8Array.of(255, 253, 0));
  expect([...telnet.encode(Uint8Array.of(13))]).toEqual([13]);
});
