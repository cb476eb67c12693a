// What a user types or pastes to say how to decode, compute or send. Whatever is accepted is then used.
import { packDbc } from '../../src/core/can/packedDbc';
import { parseExpression } from '../../src/core/computed/expression';
import { layoutFromStruct } from '../../src/core/decode/binary/structs/layoutFromStruct';
import { FRAMINGS } from '../../src/core/decode/binary/testing/frames';
import { mavlinkFrame, noise } from '../../src/core/decode/protocols/testing/samples.mjs';
import { LIMITS } from '../../src/core/limits';
import { framed } from '../../src/core/modbus/frames';
import { readMap } from '../../src/core/modbus/map/readMap';
import { decoderConfig } from '../../src/core/project/decoding';
import { payload } from '../../src/core/project/payload';
import { encode } from '../../src/core/send/encode';
import { formulaScript } from '../../src/core/studio/formula';
import { bytesOf, textOf } from '../../src/core/text';
import { parseOrExplain } from '../../src/core/validation';
import { jsonIn } from '../../src/core/network/messages';
import { Finding } from '../fuzzer';
import { decoded } from './decoders';
import { BUS, CAN_LOGS, DBC, LAYOUT, LAYOUT_PAYLOADS, MODBUS, PROTO, PROTO_MESSAGE } from './samples';

const ofText = (samples, read) => ({ samples, read: (bytes) => read(textOf(bytes)) });
const ofJson = (samples, read) =>
  ofText(
    samples.map((sample) => JSON.stringify(sample)),
    (text) => read(jsonIn(text)),
  );

const used = (config, bytes, sent?) =>
  decoded([Uint8Array.from(bytes)], parseOrExplain(decoderConfig, config), 'file', sent);
const sent = (given) => encode(parseOrExplain(payload, given), () => 12);

/** Settings that Sonde wrote itself have to pass its own check. */
function ownSettings(config) {
  const { error } = decoderConfig.safeParse(config);
  if (error) throw new Finding(`It made settings that are not valid: ${JSON.stringify(error.issues[0])}`);
  return config;
}

const FRAMES = LAYOUT_PAYLOADS.flatMap(FRAMINGS.length.wrap);
const usedForModbus = (config) =>
  used(config, framed('rtu', 1, [3, 8, ...noise(8)]), framed('rtu', 1, [3, 0, 0, 0, 4]));

const STRUCTS = [
  `#include <stdint.h>
#define AXES (2 + 1)
#pragma pack(push, 1)
typedef enum : uint8_t { IDLE, RUN = 1 << 2 } Mode;
typedef struct { int16_t x, y; } Point;
#ifdef BIG
typedef double real;
#else
typedef float real;
#endif
struct Packet {
  uint16_t sync; // 0xAA55
  real accel[AXES][2]; /* m/s2 */
  Point at[2];
  Mode mode;
  unsigned ready : 1, level : 3;
  union { uint32_t raw; char tag[4]; };
  uint8_t crc;
} __attribute__((aligned(4)));
`,
  'struct.pack("<2BH3f4s2x", 0xAA, 0x55, count, x, y, z, tag)',
];
const DIALECT = `<?xml version="1.0"?>
<mavlink><!-- ours --><messages>
<message id="42000" name="PUMP">
<field type="uint32_t" name="time_boot_ms" units="ms">Time</field>
<field type="int16_t[3]" name="flow" units="cm/s" invalid="[INT16_MAX]">Flow</field>
<extensions/>
<field type="char[8]" name="note">Note</field>
</message>
</messages></mavlink>
`;
const MAPS = [
  'Name,Address,Type,Scale,Unit,Access\nSpeed,40001,uint16,0.1,Hz,R/W\nPower,40002-40003,float32,1,W,R\nFault,40004.2,bit,,,R\n',
  'Pump\n\nRegister (hex);Description;Function;Data type;Words;Min;Max\n0x0010;Flow [l/min];04;INT32 CDAB;2;0;99,5\n',
  '| Address | Name | Table | Offset |\n|---|---|---|---|\n| 0 | Run | coil | |\n| 1 | Heat | holding | -40 |\n',
  JSON.stringify([{ name: 'Speed', address: 40_001, type: 'int16', scale: 0.1 }]),
  JSON.stringify(MODBUS),
];
const PAYLOADS = [
  { kind: 'hex', template: 'a5 {value:u16le}', checksum: { kind: 'crc', crc: 'CRC-16/MODBUS', from: 1, skipLast: 1 } },
  {
    kind: 'binary',
    sync: 'a5',
    fields: [
      { type: 'i24', value: '{value}', scale: 0.5, add: 1 },
      { type: 'string', value: 'ab', count: 4 },
      { type: 'u64', value: 7 },
    ],
    checksum: LAYOUT.checksum,
    stuffing: 'cobs',
  },
  {
    kind: 'can',
    id: 291,
    template: '00 00 00',
    signals: [{ name: 'a', start: 7, bits: 12, isBigEndian: true, type: 'signed', scale: 1, add: 0, value: 3 }],
  },
];

export const DEFINITIONS = {
  struct: ofText(STRUCTS, (text) => used(ownSettings(layoutFromStruct(text, undefined).layout), noise(200))),
  layout: ofJson([LAYOUT], (layout) => used(layout, FRAMES)),
  'mavlink-xml': ofText([DIALECT], (dialect) => used({ kind: 'mavlink', dialect }, mavlinkFrame(42_000, 0, [1, 2]))),
  proto: ofText([PROTO], (proto) => used({ kind: 'protobuf', proto }, PROTO_MESSAGE)),
  pattern: ofText([String.raw`T=(?<temp>-?\d+(?:\.\d{1,3})?) (?<mode>on|off)`], (pattern) =>
    used({ kind: 'regex', pattern }, bytesOf('T=21.5 on\nT=22 off\n')),
  ),
  dbc: ofText([DBC, BUS.dbc], (text) => used({ kind: 'can', dbc: packDbc('a.dbc', text) }, bytesOf(CAN_LOGS.join('')))),
  'register-map': ofText(MAPS, (text) =>
    usedForModbus(ownSettings({ kind: 'modbus', registers: readMap(text, {}).registers })),
  ),
  'modbus-settings': ofJson([MODBUS], usedForModbus),
  expression: ofText(['max(uno.a, -2.5e3) * gain ^ 2 + ([uno.b-c] > 1 && !t ? sin(pi) : 0x1f % 3)'], (text) =>
    parseExpression(text.slice(0, LIMITS.expressionLength)),
  ),
  'studio-formula': ofText(['v > 1 && !n ? clamp(-v ^ 2, 0x1f, 2.5e3) : round(t % 3) # volts'], formulaScript),
  'text-template': ofText([String.raw`SET {value:+08.2f} {{a}} {uno.temp:04X} {gain:json}\x02\r`], (template) =>
    sent({ kind: 'text', template }),
  ),
  'hex-template': ofText(['a5 01 {value:u16le} {gain:f16be} {value:i64le} ff'], (template) =>
    sent({ kind: 'hex', template }),
  ),
  payload: ofJson(PAYLOADS, sent),
};
