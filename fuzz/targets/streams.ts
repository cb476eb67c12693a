// Other readers of a device's bytes.
import { workOut } from '../../src/core/discover/workOut';
import { FRAMINGS } from '../../src/core/decode/binary/testing/frames';
import { serve } from '../../src/core/modbus/server';
import { framed } from '../../src/core/modbus/frames';
import { binaryMessage, linesOf } from '../../src/core/network/messages';
import { Telnet } from '../../src/core/network/telnet';
import { PictureScanner } from '../../src/core/pictures/scanner';
import { PNG, PROGRESSIVE, WITH_THUMBNAIL } from '../../src/core/pictures/testing/pictures';
import { SecretScanner } from '../../src/core/secrets/scanner';
import { CodeFilter } from '../../src/core/terminal/codeFilter';
import { bytesOf, textOf } from '../../src/core/text';
import { ACK, blockOf, EOT, NAK, WANTS_CRC } from '../../src/core/transfer/blocks';
import { receiveFiles } from '../../src/core/transfer/receive';
import { sendFiles } from '../../src/core/transfer/send';

/** In a transfer's sample, this byte stands for the device falling silent. */
const SILENCE = 0xf7;

function wireOf(bytes) {
  let [at, nowMs] = [0, 0];
  const pause = async (durationMs) => void (nowMs += durationMs);
  const reader = (timeoutMs) => async () =>
    at < bytes.length && bytes[at++] !== SILENCE ? bytes[at - 1] : pause(timeoutMs);
  const before = new Uint8Array(0);
  return {
    byteMs: 0.1,
    before,
    write: async () => false,
    reader,
    discard() {},
    nowMs: () => nowMs,
    pause,
    report() {},
  };
}

const block = (number, text) => [...blockOf(number, bytesOf(text), 0, true)];
const CONTENT = [...block(1, 'first'), ...block(2, 'second'), EOT, SILENCE, EOT, SILENCE];
const FILE = { name: 'a.bin', bytes: new Uint8Array(200) };

export const STREAMS = {
  telnet: {
    samples: [[255, 253, 24, 255, 251, 1, 255, 250, 24, 1, 255, 240, 104, 13, 0, 255, 255, 255, 253, 31, 255, 254, 31]],
    stream(reads) {
      const telnet = new Telnet();
      const parts = reads.map((read) => telnet.receive(read));
      return ['data', 'answer'].map((key) => Buffer.concat(parts.map((part) => part[key])));
    },
  },
  'network-message': {
    samples: ['{\n  "a": [1, 2],\n  "b": "c"\n}\n', 'a:1\nb:2'],
    read: (bytes) => [linesOf(textOf(bytes)), binaryMessage(bytes)],
  },
  'terminal-codes': {
    samples: [
      '\x1b[1;31mred\x1b[0m\x1b]0;title\x07\x1b[?1049;1000h\x1b[2J\x1b(0\x1bP1$r\x1b\\\x1b[6n\x01\x1bc done\r\n',
    ],
    stream(reads) {
      const [filter, decoder] = [new CodeFilter(), new TextDecoder()];
      return [reads.map((read) => filter.push(decoder.decode(read, { stream: true }))).join(''), filter.isFullScreen];
    },
  },
  pictures: {
    samples: [PNG, PROGRESSIVE, WITH_THUMBNAIL].map((picture) => Buffer.concat([picture, bytesOf('log\n'), picture])),
    stream(reads) {
      const scanner = new PictureScanner();
      for (const read of reads) scanner.push(read);
      return [scanner.pictures, scanner.damaged];
    },
  },
  secrets: {
    samples: [
      'wifi password: "sample-only"\nAT+CWJAP="lab","sample-only"\nmqtt://user:sample@broker.test\n',
      'enable secret 5 sample\nAuthorization: Bearer sample0sample\n-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n',
    ],
    stream(reads) {
      const scanner = new SecretScanner();
      let offset = 0;
      for (const read of reads) scanner.push(read, (offset += read.length) - read.length);
      scanner.finish();
      return scanner.found;
    },
  },
  'work-out': {
    samples: ['sync', 'length', 'cobs'].map((name) =>
      Array.from({ length: 24 }, (_, i) => FRAMINGS[name].wrap([i, 0, 3 * i, 1, 7, 200 - i])).flat(),
    ),
    read: workOut,
  },
  'modbus-request': {
    samples: [
      [3, 0, 0, 0, 2],
      [16, 0, 0, 0, 1, 2, 0, 9],
      [15, 0, 0, 0, 2, 1, 3],
    ],
    seal: (pdu) => framed('rtu', 1, [...pdu.subarray(0, 300)]),
    read: (frame) => serve(frame, { 1: { coil: [0, 0], discrete: [], holding: [0, 0], input: [] } }),
  },
  xmodem: { samples: [CONTENT], read: (bytes) => receiveFiles(wireOf(bytes), 'xmodem', () => {}) },
  ymodem: {
    samples: ['dir/a.txt\x00133 1 644'],
    seal: (header) => [...blockOf(0, header.subarray(0, 1024), 0, true), ...CONTENT, ...block(0, '')],
    read: (bytes) => receiveFiles(wireOf(bytes), 'ymodem', () => {}),
  },
  'ymodem-answers': {
    samples: [[WANTS_CRC, SILENCE, ACK, WANTS_CRC, SILENCE, ACK, NAK, ACK, WANTS_CRC, SILENCE, ACK]],
    read: (bytes) => sendFiles(wireOf(bytes), 'ymodem', [FILE]),
  },
};
