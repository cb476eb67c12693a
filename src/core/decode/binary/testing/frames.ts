// Builds streams of frames with none of the decoder's code.
import models from 'js-crc/models';
import { fedWith } from '../../testing/decodeAll';

export const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
export const withCrc = (bytes) => [...bytes, ...models.crc_16_modbus.array(bytes).toReversed()];
export const CRC = { kind: 'crc', crc: 'CRC-16/MODBUS' };

export function cobs(bytes) {
  const blocks = [[]];
  for (const byte of bytes) {
    if (byte === 0) blocks.push([]);
    else if (blocks.at(-1).push(byte) === 254) blocks.push([]);
  }
  return [...blocks.flatMap((block) => [block.length + 1, ...block]), 0];
}

export const slip = (bytes) => [
  ...bytes.flatMap((byte) => ({ 0xc0: [0xdb, 0xdc], 0xdb: [0xdb, 0xdd] })[byte] ?? byte),
  0xc0,
];
const escaped = (bytes, special) => bytes.flatMap((byte) => (special.includes(byte) ? [0x7d, byte ^ 0x20] : byte));
const escape = { byte: 0x7d, xor: 0x20 };

/** Each framing, and how to wrap a payload in it. */
export const FRAMINGS = {
  sync: { framing: { kind: 'fixed', sync: 'a5 5a' }, wrap: (payload) => withCrc([0xa5, 0x5a, ...payload]) },
  'no sync': { framing: { kind: 'fixed' }, wrap: withCrc },
  'end marker': {
    framing: { kind: 'fixed', sync: 'a5', end: '0d 0a' },
    wrap: (payload) => [...withCrc([0xa5, ...payload]), 13, 10],
  },
  length: {
    framing: { kind: 'lengthField', sync: 'a5 5a', field: { offset: 2, size: 2 }, adjust: 6 },
    wrap: (payload) => withCrc([0xa5, 0x5a, payload.length & 255, payload.length >> 8, ...payload]),
  },
  'length, no sync': {
    framing: { kind: 'lengthField', field: { offset: 0, size: 1 }, adjust: 3 },
    wrap: (payload) => withCrc([payload.length, ...payload]),
  },
  cobs: { framing: { kind: 'cobs' }, wrap: (payload) => cobs(withCrc(payload)) },
  slip: { framing: { kind: 'slip' }, wrap: (payload) => slip(withCrc(payload)) },
  hdlc: {
    framing: { kind: 'delimiter', start: '7e', end: '7e', escape },
    wrap: (payload) => [...escaped(withCrc(payload), [0x7d, 0x7e]), 0x7e],
  },
  'STX and ETX': {
    framing: { kind: 'delimiter', start: '02', end: '03', escape },
    wrap: (payload) => [2, ...escaped(withCrc(payload), [2, 3, 0x7d]), 3],
  },
  'CR LF': { framing: { kind: 'delimiter', end: '0d 0a' }, wrap: (payload) => [...withCrc(payload), 13, 10] },
  idle: { framing: { kind: 'idle', gapMs: 5 }, wrap: withCrc },
};

export const layoutOf = (framing, fields, more = {}) => ({ kind: 'binary', framing, messages: [{ fields }], ...more });

/** Decodes a whole stream, in reads that end at `splits`. */
export function decode(layout, input, splits = [], options = {}) {
  const ends = splits.map((at) => at % (input.length + 1));
  const run = fedWith(Uint8Array.from(input), ends, { decoder: layout, ...options });
  run.decoder.finish();
  const records = run.output.frames.recent(Infinity, 'all');
  const texts = records.filter(({ fate }) => fate === 'text').map(({ quote }) => quote);
  return { ...run.result(), records, texts };
}
