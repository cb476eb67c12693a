// What a device sends to a parser that was imported from Serial Studio, and the settings of its built-in parsers.
import { FrameLog } from '../../src/core/decode/frameLog';
import { ScriptDecoder } from '../../src/core/decode/scriptDecoder';
import { framed } from '../../src/core/modbus/frames';
import { jsonIn } from '../../src/core/network/messages';
import { localScriptHost } from '../../src/core/scripts/testing/localHost';
import { ChannelSet } from '../../src/core/series/channelSet';
import { createClock } from '../../src/core/series/clocks';
import { readPoints, UNCALIBRATED } from '../../src/core/series/trace';
import { importProject } from '../../src/core/studio/importProject';
import { dataset, projectWith } from '../../src/core/studio/testing/projects';
import { bytesOf, textOf } from '../../src/core/text';
import { checkTimes, checkWords, Finding } from '../fuzzer';
import { CAN_LOGS } from './samples';

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const DATASETS = [1, 2, 3, 4].map((index) => dataset(`c${index}`, index));
const decoderOf = (source) => importProject(projectWith(source, DATASETS), 'a', () => 'a').sources.dev.decoder;

async function parsed(config, reads, sent?) {
  const output = { channels: new ChannelSet(), frames: new FrameLog(), clock: createClock({ kind: 'auto' }, 'live') };
  const decoder = new ScriptDecoder(output, config, localScriptHost());
  if (sent) decoder.sent(sent);
  let offset = 0;
  for (const [atS, bytes] of reads.entries()) {
    decoder.push({ bytes, offset, fromS: atS, toS: atS });
    offset += bytes.length;
  }
  decoder.finish();
  await decoder.pending;
  if ([...decoder.notices].some((notice) => notice.includes('has stopped')))
    throw new Finding(`The script stopped: ${decoder.script.problem.message}`);
  checkWords(output.frames.recent(Infinity, 'all').map(({ reason }) => reason ?? ''));
  const channels = output.channels.all().map(({ series, texts }) => {
    const { times, values } = readPoints(series, 0, series.count, UNCALIBRATED);
    checkTimes(times);
    checkWords(texts ?? []);
    return Array.from(values, (value) => texts?.[value] ?? value);
  });
  return channels.length > 0 ? channels : { refusal: 'No frame gave a value.' };
}

const TEMPLATES = {
  delimited: [{ separator: ';', quoteChar: '"', trimFields: true, skipEmpty: true }, '1;"a;""b""";"3"; 4'],
  fixed_width: [{ widths: '2,3,1' }, '12 345'],
  key_value: [{ keys: 'a,b,c', pairSeparator: ',', kvSeparator: '=' }, 'c=3, a=1,b=x'],
  ini_config: [{ keys: ['a', 'b'] }, '[x]\n;a=9\nb = 2'],
  url_encoded: [{ keys: 'a,b' }, '/p?b=%2D2&a=1&c=d+e'],
  json_data: [{ fields: 'a,b' }, '{"b":2.5,"a":-1,"c":[true]}'],
  xml_data: [{ tags: 'a,b' }, '<r><b> 2 </b><a>1</a><a>7</a></r>'],
  yaml_data: [{ keys: 'a,b,c' }, 'a: 1 # one\nb: "2"\nc: on'],
  at_commands: [{ commands: 'CSQ:0,1;CREG:2,3' }, '+CREG: 1,"5"\r\n+CSQ: 17,99'],
  hexadecimal_bytes: [{ bytesPerValue: 2 }, '0102 ff00'],
  base64_encoded: [{}, 'AQL/'],
  batched_sensor_data: [{ scalarFields: 'id', vectorField: 'v' }, '{"id":7,"v":[1,2]}'],
  time_series_2d: [{ fields: 'a,b', recordsField: 'r' }, '{"r":[{"a":1,"b":2},{"a":3}]}'],
  raw_bytes: [{ bytesPerValue: 2, endianness: 'little', signedValues: true }, hex('feff 0100 09')],
  cobs_encoded: [{}, hex('03 11 22 02 33')],
  slip_encoded: [{}, hex('01 dbdc dbdd c0')],
  binary_tlv: [{ tagMap: '0x10:1,2:0' }, hex('10 02 0100 02 01 07')],
  modbus: [{ numItems: 4, registerOffset: 1 }, hex('01 03 04 0102 ffff'), hex('01 01 01 05'), hex('01 06 0002 0003')],
  messagepack: [{ mode: 'map', keys: 'a,b' }, hex('83 a161 cd0100 a162 ca3fc00000 a163 c3')],
  sirf_binary: [{ validateChecksum: false }, hex(`005b 29 ${'01'.repeat(90)} 0083`)],
  nmea_2000: [{}, hex('0001f809 08 80969800 806967ff'), hex('0019f10d 08 00 0100 0200 0300 ff')],
  rtcm_corrections: [{}, hex('d300133ed7d30202980edeef34b4bd62ac0941986f33360b98')],
};
const templateOf = (frameParserTemplate, frameParserParams) =>
  decoderOf({ frameDetection: 2, frameParserLanguage: 2, frameParserTemplate, frameParserParams });

function through(source, samples, sent?) {
  const config = decoderOf({ decoder: 3, frameParserCode: 'const parse = (f) => [f.length, ...f];', ...source });
  return { samples, stream: (reads) => parsed(config, reads, sent) };
}
const REPLY = [3, 4, 0, 1, 0, 2];
const modbus = (framing, protocolIndex) =>
  through(
    { busType: 4, frameDetection: 2, connection: { protocolIndex } },
    [[REPLY, [0x83, 2], REPLY].flatMap((pdu) => [...framed(framing, 1, pdu, 7)])],
    framed(framing, 1, [3, 0, 0, 0, 2], 7),
  );
const LINES = decoderOf({});
const DIALOGUE = { ...LINES, studio: { ...LINES.studio, carrier: 'dialogue', end: '0d 0a' } };

export const STUDIO = {
  ...Object.fromEntries(
    Object.entries(TEMPLATES).map(([name, [params, ...samples]]) => {
      const config = templateOf(name, params);
      return [`studio-${name.replaceAll('_', '-')}`, { samples, read: (frame) => parsed(config, [frame]) }];
    }),
  ),
  'studio-settings': {
    samples: Object.entries(TEMPLATES).map(([name, [params]]) => JSON.stringify({ name, params })),
    read(bytes) {
      const { name, params } = jsonIn(textOf(bytes)) ?? {};
      const config = templateOf(name, params);
      const frame = Object.entries(TEMPLATES).find(([each]) => each === name)?.[1][1] ?? '1';
      return config.kind === 'script' && parsed(config, [Uint8Array.from(Buffer.from(frame))]);
    },
  },
  'studio-lines': { samples: ['a,b,c,d\n1,2.5,on,true\n2,-1e3,off,\n3,x'], stream: (reads) => parsed(LINES, reads) },
  'studio-start': through({ frameDetection: 3, frameStart: '$$', checksum: 'XOR-8' }, ['$$ab\x03$$cd\x07$$ab\x03']),
  'studio-end': through({ frameEnd: '\\r\\n', checksum: 'XOR-8' }, ['ab\r\n\x03cd\r\n\x07ab\r\n\x03']),
  'studio-both': through({ frameDetection: 1, frameStart: '/*', frameEnd: '*/', checksum: 'CRC-16' }, [
    hex('2f2a 313233343536373839 2a2f 29b1'.repeat(3)),
  ]),
  'studio-can': through({ busType: 5, frameDetection: 2 }, [CAN_LOGS[0], CAN_LOGS[3]]),
  'studio-hid': through({ busType: 7, frameDetection: 2 }, [hex('f544 01000000 7b f552 03000000 000a0b'.repeat(2))]),
  'studio-modbus-rtu': modbus('rtu', 0),
  'studio-modbus-tcp': modbus('tcp', 1),
  'studio-dialogue': { samples: ['1,2,3\r\n4\r\n'], stream: (reads) => parsed(DIALOGUE, reads, bytesOf('A?\n')) },
};
