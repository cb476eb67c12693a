import type { ChecksumSpec } from '../decode/binary/checksum';

/** Serial Studio's names for checksums, which differ from the catalogue's. */
export const CHECKSUMS = new Map<string, ChecksumSpec>([
  ['XOR-8', { kind: 'xor8' }],
  ['MOD-256', { kind: 'sum8' }],
  ['CRC-8', { kind: 'crc', crc: 'CRC-8/NRSC-5' }],
  ['CRC-16', { kind: 'crc', crc: 'CRC-16/IBM-3740' }],
  ['CRC-16-CCITT', { kind: 'crc', crc: 'CRC-16/XMODEM' }],
  ['CRC-16-MODBUS', { kind: 'crc', crc: 'CRC-16/MODBUS', byteOrder: 'little' }],
  ['Fletcher-16', { kind: 'fletcher16' }],
  ['CRC-32', { kind: 'crc', crc: 'CRC-32/ISO-HDLC' }],
  ['Adler-32', { kind: 'adler32' }],
]);

/** What Serial Studio gives its scripts for these, and Sonde does not. */
export const CHECKSUM_FUNCTIONS = ['checksum', 'checksumHex', 'checksumAlgorithms'];
