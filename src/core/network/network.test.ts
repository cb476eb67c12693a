import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, textOf } from '../text';
import { problemWithAddress, problemWithTopic } from './address';
import { binaryMessage, linesOf } from './messages';
import { Telnet } from './telnet';
import { matchesFilter, payloadOf, readRecord, recordOf } from './topicRecord';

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
    { seed: 9 },
  );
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
