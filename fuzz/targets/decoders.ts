// What a device or a file sends, through each decoder.
import { joinBytes } from '../../src/core/bytes';
import { packDbc } from '../../src/core/can/packedDbc';
import { FRAMINGS, layoutOf } from '../../src/core/decode/binary/testing/frames';
import { audioRecord } from '../../src/core/decode/hardware/audioBlocks';
import { descriptorRecord, reportRecord } from '../../src/core/decode/hardware/hidReports';
import { recordOf as hardwareRecord } from '../../src/core/decode/hardware/records';
import * as protocols from '../../src/core/decode/protocols/testing/samples.mjs';
import { startDecoder } from '../../src/core/decode/testing/decodeAll';
import { decodeFile } from '../../src/core/files/testing/decodeFile';
import { framed } from '../../src/core/modbus/frames';
import { recordOf } from '../../src/core/network/topicRecord';
import { bytesOf, textOf } from '../../src/core/text';
import '../../src/app/testing/harness';
import { checkTimes, checkWords } from '../fuzzer';
import * as samples from './samples';

const { PROTOCOL_SAMPLES, noise, pack, sampleBytes, sampleFrames } = protocols;
const { CAN_LOGS, DBC, LAYOUT, LAYOUT_PAYLOADS, LOGS, MODBUS, PROTO, PROTO_MESSAGE, repeated, TABLES } = samples;

/** `sent` is a request that the reads answer. */
export function decoded(reads, decoder, origin = 'live', sent?) {
  const run = startDecoder({ decoder, origin });
  if (sent) run.decoder.sent(sent, 0);
  for (const read of reads) run.push(read);
  run.decoder.finish();
  const { channels, counts, format, notices, understood, fates } = run.result();
  const all = joinBytes(reads);
  const spans = run.output.frames
    .recent(3, 'all')
    .flatMap(({ start, end }) => run.decoder.explain?.(all.subarray(start, end), start) ?? []);
  const words = [
    ...notices,
    ...fates.map(({ reason }) => reason),
    ...[...understood, ...spans].map(({ value }) => value),
    ...channels.flatMap(({ name, unit, values }) => [
      name,
      unit,
      ...values.filter((value) => typeof value !== 'number'),
    ]),
  ];
  checkWords(words);
  for (const { times } of channels) checkTimes(times);
  // Live times follow arrival, and so the reads.
  return { counts, format, channels: channels.map((each) => (origin === 'live' ? { ...each, times: [] } : each)) };
}

const through = (decoder, given, { origin, sent, seal } = {}) => ({
  samples: given,
  seal,
  stream: (reads) => decoded(reads, decoder, origin, sent),
});
const thrice = (frameOf) => (bytes) => [0, 1, 2].flatMap(() => frameOf([...bytes]));
const linesIn = (bytes) => textOf(bytes).split(/\r?\n/);
const bodyOf = (name, from, to) => sampleFrames(name, 2).map((frame) => frame.slice(from, to));

const wav = (format, bits, extra = []) => [
  ...bytesOf('RIFF\0\0\0\0WAVEfmt '),
  ...pack(['Uint32', 16 + extra.length], ['Uint16', format, 2], ['Uint32', 8000, 2000 * bits]),
  ...pack(['Uint16', bits / 4, bits]),
  ...extra,
  ...bytesOf('LIST\x02\0\0\0abdata\x30\0\0\0'),
  ...noise(48),
];
const WAVS = [wav(1, 16), wav(3, 32), wav(0xff_fe, 24, [22, 0, 24, 0, 3, 0, 0, 0, 1, ...Array(15).fill(0)])];
const HID_REPORTS = [
  {
    reportId: 0,
    items: [
      { isRange: true, usageMinimum: 0x9_0001, usageMaximum: 0x9_0004, reportSize: 1, reportCount: 4 },
      { usages: [0x1_0030], reportSize: 12, reportCount: 1, logicalMinimum: -9, logicalMaximum: 9, hasNull: true },
      { usages: [0x1_0039], reportSize: 8, reportCount: 1, physicalMaximum: 315, unitSystem: 'si-linear' },
      { isArray: true, usages: [0x7_0004], reportSize: 8, reportCount: 2, unitExponent: 2 },
    ],
  },
];
const HID_REPORT = reportRecord(0, noise(5));
const audioBlock = (first) => audioRecord({ rateHz: 8000, channelCount: 2, first, samples: new Float32Array(6) });
const MQTT = { kind: 'mqtt', payloads: [{ topic: 'raw/#', decoder: { kind: 'cbor' } }] };
const MESSAGES = repeated(
  (i) =>
    recordOf('home/temp', bytesOf(`2${i}.5 C`), i === 0) +
    recordOf('home/plug', bytesOf(`{"power":${i},"on":true,"all":[1,{"a":"b"}]}`)) +
    recordOf('raw/a', Uint8Array.of(0xa1, 0x61, 0x78, i)),
  4,
);
const [READ, REPLY] = [
  [3, 0, 0, 0, 4],
  [3, 8, ...noise(8)],
];
const modbus = (framing, given, seal?) =>
  through({ ...MODBUS, framing }, given, { sent: framed(framing, 1, READ, 7), seal });
const replies = (protocol, send, reply) =>
  through({ kind: 'replies', protocol, queries: [{ send }] }, [reply], { sent: bytesOf(`${send}\r\n`) });
const EVERYTHING = [...LOGS, ...CAN_LOGS, MESSAGES, ...Object.keys(PROTOCOL_SAMPLES).map((n) => sampleBytes(n, 6))];
const FIELDS = [{ name: 'a', type: 'u32' }];

export const DECODERS = {
  text: through(undefined, LOGS),
  'text-file': through(undefined, LOGS, { origin: 'file' }),
  detection: through(undefined, EVERYTHING),
  table: through({ kind: 'table' }, TABLES, { origin: 'file' }),
  'table-live': through({ kind: 'table' }, TABLES),
  'any-file': { samples: [...TABLES, ...EVERYTHING, ...WAVS], read: (bytes) => decodeFile('a.txt', bytes) },
  wav: through({ kind: 'wav' }, WAVS, { origin: 'file' }),
  ...Object.fromEntries(
    Object.entries(PROTOCOL_SAMPLES).map(([name, { decoder }]) => [name, through(decoder, [sampleBytes(name, 5)])]),
  ),
  'nmea-sealed': through(
    { kind: 'gnss' },
    [
      bodyOf('nmea', 1, -5).flatMap((body) => [...body, 10]),
      'GPGSV,1,1,02,07,79,048,42,02,51,062,43\nGPZDA,101500.00,03,02,2026,00,00\nIIXDR,C,19.5,C,AIR\nWIMWV,10,R,5,N,A',
    ],
    { origin: 'file', seal: (bytes) => linesIn(bytes).filter(Boolean).flatMap(protocols.nmeaSentence) },
  ),
  'ubx-sealed': through({ kind: 'gnss' }, [[7, ...bodyOf('ubx', 6, -2)[0]]], {
    origin: 'file',
    seal: thrice(([id, ...payload]) => protocols.ubxFrame(0x1_00 + id, payload.slice(0, 60_000))),
  }),
  'mavlink-sealed': through({ kind: 'mavlink' }, bodyOf('mavlink2', 10, -2), {
    origin: 'file',
    seal: thrice((payload) => protocols.mavlinkFrame(30, 39, payload.slice(0, 255))),
  }),
  'dsmr-sealed': through({ kind: 'dsmr' }, bodyOf('dsmr', 16, -9), {
    origin: 'file',
    seal: (bytes) => protocols.dsmrTelegram(linesIn(bytes)),
  }),
  'vedirect-sealed': through({ kind: 'vedirect' }, bodyOf('vedirect', 2, -12), {
    seal: thrice((body) =>
      protocols.veDirectBlock(Object.fromEntries(linesIn(Buffer.from(body)).map((line) => `${line}\t`.split('\t')))),
    ),
  }),
  'protobuf-nested': through({ kind: 'protobuf', proto: PROTO }, [joinBytes([PROTO_MESSAGE, PROTO_MESSAGE])]),
  ...Object.fromEntries(
    Object.entries(FRAMINGS).map(([name, { framing, wrap }]) => [
      `binary-${name.replace(/\W+/g, '-')}`,
      through(layoutOf(framing, FIELDS), [[1, 2, 3, 4].flatMap((seed) => wrap([...noise(4, seed)]))]),
    ]),
  ),
  'binary-sealed': through(LAYOUT, LAYOUT_PAYLOADS, { origin: 'file', seal: thrice(FRAMINGS.length.wrap) }),
  can: through({ kind: 'can' }, CAN_LOGS),
  'can-dbc': through({ kind: 'can', dbc: packDbc('a.dbc', DBC) }, CAN_LOGS, { origin: 'file' }),
  mqtt: through(MQTT, [MESSAGES]),
  hid: through({ kind: 'hid' }, [joinBytes([descriptorRecord(HID_REPORTS), HID_REPORT, HID_REPORT])]),
  'hid-descriptor': through({ kind: 'hid' }, [JSON.stringify(HID_REPORTS)], {
    seal: (bytes) => joinBytes([hardwareRecord('descriptor', bytes), HID_REPORT]),
  }),
  audio: through({ kind: 'audio' }, [joinBytes([0, 3, 6].map(audioBlock))], { origin: 'file' }),
  'modbus-rtu': modbus('rtu', [framed('rtu', 1, REPLY)]),
  'modbus-tcp': modbus('tcp', [framed('tcp', 1, REPLY, 7)]),
  'modbus-sealed': modbus('rtu', [REPLY, [0x83, 2]], (pdu) => framed('rtu', 1, [...pdu.subarray(0, 300)])),
  'replies-scpi': replies('scpi', 'MEAS:VOLT?', '+1.25E+00,2\r\n'),
  'replies-at': replies('at', 'AT+CSQ', 'AT+CSQ\r\n+CSQ: 17,99\r\n\r\nOK\r\n'),
  'replies-obd': replies('obd', '010C', 'SEARCHING...\r41 0C 1A F8\r\r>'),
  'replies-console': replies('console', 'uptime', 'uptime\r\nload 0.52\r\n/ # '),
};
