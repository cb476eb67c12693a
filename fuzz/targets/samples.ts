// Valid texts that several targets start from.
import { randomBus } from '../../src/core/can/testing/randomBus.mjs';

export const repeated = (line, count = 8) => Array.from({ length: count }, (_, i) => line(i)).join('');

export const LOGS = [
  (i) => `temp:${20 + i}.5,hum:4${i}\r\n`,
  (i) => `${i},${i * 3}.25,-7e2\n`,
  (i) => `${i === 0 ? 'millis\tx (g)\ty\n' : ''}${i * 10}\t1,5\t${i}\n`,
  (i) => `{"t":${i},"imu":{"a":[1,2,${i}]},"mode":"run","ok":true}\n`,
  (i) => `air,room=a t=${i},n=2i,s="a b" ${1_700_000_000 + i}000\nLat: 47°10'${i % 60}.5"S\n`,
  (i) => `>speed:${1000 + i}:${i};${1001 + i}:2§rpm|g\n>place:1:${i}|xy\n`,
  (i) => `\x1b[0;32mI (${100 + i}) pump: Flow = ${i}.1 l/min, state=ON\x1b[0m\n`,
  (i) => `12:00:0${i}.250 -> Voltage 3.${i} V  Current 0x1${i} mA\n`,
  (i) => `[2024-03-01T10:00:0${i}Z] Accel:\n  X: ${i}\n  Y: (1, 2)\n`,
  (i) => `| ${i} | 2.5 |\n${i === 3 ? 'sw1#show version\nports: 8\nsw1#\n/ # df\nroot 10 2\n/ # \n' : ''}`,
].map((line) => repeated(line));

export const TABLES = [
  `time (s),volts [V],state\n${repeated((i) => `0.${i},${i}.5,"on, ${i}"\n`)}`,
  `Logger;A7\nRate;10\n\nDate;Time;Temp\n;;°C\n${repeated((i) => `1${i}.02.2024;10:00:0${i};2${i},5\r\n`)}`,
  `stamp\ta\tb\n${repeated((i) => `2024-02-01T10:00:0${8 - i}.123+01:00\t${i}\t1,234.5\n`)}`,
  `X,CH1,Start,Increment,\nSequence,Volt,-1.2e-3,2e-6\n${repeated((i) => `${i},${i}e-2,\n`)}`,
  `sep=|\nwhen|n\n${repeated((i) => `3/${10 + i}/2024 1:05:00 PM|${i}%\n`)}Total|28\n`,
];

export const BUS = randomBus(3, 4);
export const DBC = `VERSION ""
BU_: Engine
BO_ 291 Drive: 8 Engine
 SG_ Page M : 0|8@1+ (1,0) [0|0] "" Engine
 SG_ Speed m1 : 15|16@0- (0.1,-40) [0|250] "km/h" Engine
 SG_ Inner m2M : 8|4@1+ (1,0) [0|0] "" Engine
 SG_ Ratio m3 : 32|32@1- (1,0) [0|0] "" Engine
BO_ 2314343166 Tank: 12 Engine
 SG_ Instance : 0|4@1+ (1,0) [0|0] "" Engine
 SG_ Level : 8|64@1+ (0.004,0) [0|0] "%" Engine
CM_ SG_ 291 Speed "Over
ground";
BA_DEF_ BO_ "VFrameFormat" ENUM "StandardCAN","J1939PG";
BA_ "ProtocolType" "NMEA2000";
BA_ "VFrameFormat" BO_ 2314343166 1;
VAL_ 291 Page 1 "slow" 2 "fast" ;
SIG_VALTYPE_ 291 Ratio : 1;
SG_MUL_VAL_ 291 Ratio Inner 3-5, 7-7;
`;
export const CAN_LOGS = [
  (i) => `(1700000000.10000${i}) can0 123#0${i}23456789ABCDEF\n(1700000000.10000${i}) can1 123##102${i}3\n`,
  (i) => ` (000.00${(i * 7) % 10}100)  can0  RX - -  123   [3]  01 0${i} FF\n`,
  (i) => ` (2024-02-29 23:59:5${i}.500000)  can0  09F21103   [8]  4${i % 2} 0C 01 02 03 04 05 06\n`,
  (i) => `t12330100${i}0${i}000\rT1CECFF038200C0002FF11F201\rT1CEBFF0380${1 + (i % 2)}01020304050607\rz\r`,
].map((line) => repeated(line));

export const PROTO = `syntax = "proto3";
package lab;
enum Mode { IDLE = 0; RUN = 1; }
message Reading {
  message Axis { sint32 x = 1; double y = 2; Axis next = 3; }
  float temp = 1;
  repeated int64 counts = 2 [packed = true];
  Axis axis = 3;
  oneof state { Mode mode = 4; string note = 5; }
  map<string, int32> extra = 6;
}
`;
export const PROTO_MESSAGE = Buffer.from('190d0000c03f120301ac021a0408031a00200132050a01611007', 'hex');

export const LAYOUT = {
  kind: 'binary',
  framing: { kind: 'lengthField', sync: 'a5 5a', field: { offset: 2, size: 2 }, adjust: 6, maxLength: 300 },
  checksum: { kind: 'crc', crc: { width: 16, poly: 0x80_05, init: 0xff_ff, refin: true, refout: true, xorout: 0 } },
  typeField: { offset: 4, size: 1 },
  messages: [
    {
      id: 1,
      name: 'status',
      fields: [
        { name: 'millis', type: 'u32' },
        { name: 'mode', type: 'u8', offset: 9, bits: { start: 1, count: 3 }, enum: { 0: 'idle', 1: 'run' } },
        { name: 'tag', type: 'string', count: 3 },
        { name: 'axis', type: 'i16', count: 2, scale: 0.5, add: 1, unit: 'g' },
      ],
    },
    { id: 2, fields: [], batch: { offset: 5, count: 2, fields: [{ name: 'v', type: 'f16' }] } },
  ],
};
export const LAYOUT_PAYLOADS = [
  [1, 9, 0, 0, 0, 2, 97, 98, 0, 1, 2, 3, 4],
  [2, 0, 60, 0, 64],
];

export const MODBUS = {
  kind: 'modbus',
  unitId: 1,
  registers: [
    { name: 'Speed', table: 'holding', address: 0, scale: 0.1, unit: 'Hz', access: 'rw' },
    { name: 'Power', table: 'holding', address: 1, type: 'f32', order: 'CDAB' },
    { name: 'Fault', table: 'holding', address: 3, bits: { start: 2, count: 1 } },
    { name: 'Run', table: 'coil', address: 0 },
  ],
};

export const SKILL = `---
name: tune-pump
description: >
  Tunes the pump, when asked to.
metadata: { version: 1.10, tags: [a, b] }
---

# Steps

Read the flow first.
`;
