import { describe, expect, test } from 'vitest';
import { startDecoder } from '../testing/decodeAll';
import { COMMON_MESSAGES } from './mavlinkCommon';
import { messageFromNotation } from './mavlinkDefinition';
import { readDialect } from './mavlinkDialect';
import { decodeProtocol, explained, joined } from './testing/decodeProtocol';
import { mavlinkFrame, pack } from './testing/samples.mjs';

const attitude = (timeMs, roll, options) =>
  mavlinkFrame(30, 39, pack(['Uint32', timeMs], ['Float32', roll, 0, 0, 0, 0, 0]), options);
const named = (name, value) => mavlinkFrame(251, 170, [...pack(['Uint32', 1], ['Float32', value]), ...joined(name)]);
const dialectOf = (fields) =>
  `<mavlink>\n<messages>\n<message id="42000" name="HEARTBEAT">\n${fields}\n</message></messages></mavlink>`;

test('CRC_EXTRA comes out as published', () => {
  const extras = Object.fromEntries(COMMON_MESSAGES.map(messageFromNotation).map(({ id, crcExtra }) => [id, crcExtra]));
  expect(extras).toMatchObject({ 0: 50, 1: 124, 22: 220, 24: 24, 30: 39, 33: 104, 65: 118, 74: 20, 147: 154, 253: 83 });
});

test('both versions, signed frames and the stamps of a ground station log share a stream', () => {
  const stamp = [0, 6, 1, 2, 3, 4, 5, 6];
  const bytes = joined(
    stamp,
    attitude(1, 0.5, { version: 1 }),
    attitude(2, 1, { isSigned: true }),
    stamp,
    attitude(3, 2),
  );
  expect(decodeProtocol(bytes)).toMatchObject({ values: { roll: [0.5, 1, 2] }, counts: { plotted: 3, rejected: 0 } });
});

test.each([1, 2])('an unknown message of version %i is a frame, even the first, unless it is damaged', (version) => {
  const unknown = mavlinkFrame(199, 77, [1, 0xfd, 0xfe, 4], { version });
  const good = attitude(1, 0.5, { version });
  const { counts, fates } = decodeProtocol(joined(unknown, good, unknown, unknown.with(-3, 9), good));
  expect(counts).toMatchObject({ plotted: 4, rejected: 1 });
  expect(fates[0].reason).toBe('Message 199 (not in the dialect)');
});

test('each sender and each named value has its own channels, whichever comes first', () => {
  const frames = [attitude(1, 1), attitude(1, 2, { system: 2 }), named('flow', 3), named('head', 4)];
  for (const order of [frames, frames.toReversed()]) {
    const byId = Object.fromEntries(
      decodeProtocol(joined(...order)).channels.map(({ slug, values }) => [slug, values]),
    );
    expect(byId).toMatchObject({
      ATTITUDE_roll: [1],
      '2_1_ATTITUDE_roll': [2],
      NAMED_VALUE_FLOAT_flow_value: [3],
      NAMED_VALUE_FLOAT_head_value: [4],
    });
  }
});

test('a file is timed by time_boot_ms, where a small step back is no reboot and a large one is', () => {
  const bytes = joined(...[60_000, 60_020, 60_015, 60_040, 100, 120].map((timeMs) => attitude(timeMs, 1)));
  const { channels, rebootsS } = decodeProtocol(bytes, { origin: 'file' });
  expect(channels[0].times.map((time) => Math.round(time * 1000))).toEqual([0, 20, 20, 40, 60, 80]);
  expect(rebootsS).toHaveLength(1);
});

test("a battery's eleventh cell is read from the extensions", () => {
  const frame = mavlinkFrame(147, 154, [...Array(41).fill(0), ...pack(['Uint16', 3700])]);
  expect(decodeProtocol(joined(frame)).values['BATTERY_STATUS.voltages_ext[0]']).toEqual([3700]);
});

test('explains the fields that were sent', () => {
  const spans = explained({ kind: 'mavlink' }, attitude(7, 0.5));
  expect(spans).toMatchObject({ message: [7, 10, 'ATTITUDE'], roll: [14, 18, '0.5 rad'] });
  expect(spans).not.toHaveProperty('pitch');
});

describe('a dialect', () => {
  // The fields of HEARTBEAT, so that CRC_EXTRA is known.
  const dialect = dialectOf(`<!-- <field type="float" name="old"/> -->
    <field type="uint8_t" name="type">a > b</field> <field name='autopilot' type='uint8_t'/>
    <field type="uint8_t" name="base_mode"/> <field type="uint32_t" name="custom_mode" units="rpm"/>
    <field type="uint8_t" name="system_status"/> <field type="uint8_t_mavlink_version" name="mavlink_version"/>
    <extensions/> <field type="int16_t[2]" name="trim"/>`);

  test('is laid out widest first, with extensions last and outside CRC_EXTRA', () => {
    expect(readDialect(dialect)).toMatchObject([{ crcExtra: 50, baseBytes: 9, fullBytes: 13 }]);
    const frame = mavlinkFrame(42_000, 50, pack(['Uint32', 900], ['Uint8', 2, 3, 4, 5, 3], ['Int16', -7, 0]));
    expect(decodeProtocol(joined(frame), { decoder: { kind: 'mavlink', dialect } }).values).toMatchObject({
      'HEARTBEAT.custom_mode': [900],
      'HEARTBEAT.type': [2],
      'HEARTBEAT.trim[0]': [-7],
      'HEARTBEAT.trim[1]': [0],
    });
  });

  test.each([
    [dialectOf('<field type="int" name="a"/>'), /^Dialect, line 4: a has the type "int"/],
    [dialectOf('<field type="double[40]" name="a"/>'), /^Dialect, line 4: HEARTBEAT has 320 bytes/],
    ['\n<message name="A">', /^Dialect, line 2: a message needs/],
    ['<message id="1" name="A">', /has no <\/message>/],
    ['<a b="'.repeat(50_000), /no <message>/],
  ])('is refused with its line (%#)', (xml, message) =>
    expect(() => startDecoder({ decoder: { kind: 'mavlink', dialect: xml } })).toThrow(message),
  );
});
