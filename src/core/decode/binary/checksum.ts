import type { BinaryLayout, Crc } from '../../project/binaryLayout';
import { unknownName } from '../../text';
import { CRCS } from './crcCatalogue';
import type { Checksum, SizedChecksum, SlidingChecksum } from './sums';
import { SUMS } from './sums';

export { CRCS };

export type { Checksum };
export type ChecksumSpec = NonNullable<BinaryLayout['checksum']>;

export function reflected(value: number, bits: number): number {
  let result = 0;
  for (let bit = 0; bit < bits; bit++) result = (result << 1) | ((value >>> bit) & 1);
  return result >>> 0;
}

const swapped = (word: number): number =>
  (word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24);

const step = (table: Int32Array, state: number, byte: number): number => table[(state ^ byte) & 0xff]! ^ (state >>> 8);

/** A CRC's state after the bytes [from, to). */
function advance(table: Int32Array, first: number, bytes: Uint8Array, from: number, to: number): number {
  let state = first;
  let at = from;
  for (; at + 4 <= to; at += 4) {
    const word = state ^ (bytes[at]! | (bytes[at + 1]! << 8) | (bytes[at + 2]! << 16) | (bytes[at + 3]! << 24));
    state =
      table[768 + (word & 0xff)]! ^
      table[512 + ((word >>> 8) & 0xff)]! ^
      table[256 + ((word >>> 16) & 0xff)]! ^
      table[word >>> 24]!;
  }
  for (; at < to; at++) state = step(table, state, bytes[at]!);
  return state;
}

/** Any CRC of up to 32 bits, by its usual parameters. */
export const crcOf = (crc: Crc): Checksum => sizedCrc(crc).compute;

function sizedCrc({ width, poly, init, refin, refout, xorout }: Crc): SizedChecksum {
  // A CRC that is not reflected is kept at the top of 32 bits with its bytes swapped, so that one loop serves them all.
  const spare = 32 - width;
  const divisor = refin ? reflected(poly, width) : poly << spare;
  const table = new Int32Array(1024);
  for (let byte = 0; byte < 256; byte++) {
    let state = refin ? byte : byte << 24;
    for (let bit = 0; bit < 8; bit++)
      state = refin ? (state >>> 1) ^ (state & 1 ? divisor : 0) : (state << 1) ^ (state < 0 ? divisor : 0);
    table[byte] = refin ? state : swapped(state);
  }
  // Each further 256 entries look one more byte ahead, so that four bytes take one step.
  for (let i = 256; i < 1024; i++) table[i] = table[table[i - 256]! & 0xff]! ^ (table[i - 256]! >>> 8);
  const first = (refin ? reflected(init, width) : swapped(init << spare)) | 0;
  const stateOf: Checksum = (bytes, from, to) => advance(table, first, bytes, from, to);
  const finish = (state: number): number => {
    const value = refin ? state : swapped(state) >>> spare;
    return ((refin === refout ? value : reflected(value, width)) ^ xorout) >>> 0;
  };
  const sliding = (length: number): SlidingChecksum => {
    // A CRC is linear, so what a byte leaves behind does not depend on the bytes after it.
    const padded = new Uint8Array(length + 1);
    const traces = Int32Array.from({ length: 256 }, (_, byte) => {
      padded[0] = byte;
      return stateOf(padded, 0, length + 1) ^ stateOf(padded, 1, length + 1);
    });
    // In an array, because a variable would box any state beyond 31 bits.
    const state = new Int32Array(1);
    return {
      begin: (bytes, from) => finish((state[0] = stateOf(bytes, from, from + length))),
      slide: (bytes, from) =>
        finish((state[0] = step(table, state[0]!, bytes[from + length - 1]!) ^ traces[bytes[from - 1]!]!)),
    };
  };
  return { size: Math.ceil(width / 8), compute: (bytes, from, to) => finish(stateOf(bytes, from, to)), sliding };
}

const lettersOf = (name: string): string => name.toUpperCase().replace(/[^A-Z\d]/g, '');

/** Case and punctuation do not matter: `crc16_modbus` is CRC-16/MODBUS. */
export function catalogueName(name: string): string | undefined {
  const wanted = lettersOf(name);
  return Object.hasOwn(CRCS, name) ? name : Object.keys(CRCS).find((known) => lettersOf(known) === wanted);
}

export const crcNamed = (name: string): Crc | undefined => CRCS[catalogueName(name) ?? ''];

function parametersOf(crc: ChecksumSpec['crc']): Crc {
  if (crc === undefined)
    throw new Error('checksum.crc: it is missing. Give a name, such as "CRC-16/MODBUS", or the parameters.');
  if (typeof crc === 'string') {
    const known = crcNamed(crc);
    if (!known) throw new Error(`checksum.crc: ${unknownName('CRC', crc, Object.keys(CRCS)).message}`);
    return known;
  }
  const tooWide = (['poly', 'init', 'xorout'] as const).find((key) => crc[key] >= 2 ** crc.width);
  if (!tooWide) return crc;
  throw new Error(
    `checksum.crc.${tooWide}: 0x${crc[tooWide].toString(16)} has more than ${crc.width} bits. Leave out its top bit, or raise the width.`,
  );
}

/** Throws if the CRC is unknown or impossible. */
export function checksumOf({ kind, crc }: Pick<ChecksumSpec, 'kind' | 'crc'>): SizedChecksum {
  return kind === 'crc' ? sizedCrc(parametersOf(crc)) : SUMS[kind];
}
