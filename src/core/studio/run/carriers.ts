// Serial Studio's drivers unwrap a bus's messages before its parser sees them. Here a link gives the bus's own bytes.
import { bytesOfHex, unsignedAt } from '../../decode/binary/bytes';
import { checksumOf } from '../../decode/binary/checksum';
import { HEAD_BYTES, RECORD_KINDS } from '../../decode/hardware/records';
import type { StudioSettings } from '../../project/script';
import { textOf } from '../../text';
import { CHECKSUMS } from '../checksums';

/** How many bytes from `at` on it has dealt with, and their message if they were one. Nothing, until more bytes come. */
export type Unwrap = (bytes: Uint8Array, at: number) => { length: number; message?: Uint8Array } | undefined;

const NOISE = { length: 1 };
const [CR, LF, BELL] = [13, 10, 7];
const LONGEST_RECORD = 2 ** 21;
const LONGEST_CAN_LINE = 256;
const SLCAN =
  /^(?:[tdb](?<standard>[\da-fA-F]{3})|[TDB](?<extended>[\da-fA-F]{8}))(?<size>[\da-fA-F])(?<data>(?:[\da-fA-F]{2})*)$/;
const CANDUMP = / (?:(?<standard>[\da-f]{3})|(?<extended>[\da-f]{8}))#(?:#.)?(?<data>(?:[\da-f]{2})*)$/i;
const FD_LENGTHS = [12, 16, 20, 24, 32, 48, 64];

function modbusRtu(): Unwrap {
  const { compute } = checksumOf(CHECKSUMS.get('CRC-16-MODBUS')!);
  return (bytes, at) => {
    if (at + 3 > bytes.length) return undefined;
    const code = bytes[at + 1]!;
    const isRead = code >= 1 && code <= 4;
    if (!isRead && code <= 0x80 && ![5, 6, 15, 16].includes(code)) return NOISE;
    const length = isRead ? 5 + bytes[at + 2]! : code > 0x80 ? 5 : 8;
    if (at + length > bytes.length) return undefined;
    if (compute(bytes, at, at + length) !== 0) return NOISE;
    return isRead ? { length, message: bytes.subarray(at, at + length - 2) } : { length };
  };
}

const modbusTcp: Unwrap = (bytes, at) => {
  if (at + 8 > bytes.length) return undefined;
  // The protocol id, which is 0, and the length.
  const rest = unsignedAt(bytes, at + 2, 4, false);
  if (rest < 3 || rest > 254) return NOISE;
  if (at + 6 + rest > bytes.length) return undefined;
  return { length: 6 + rest, ...(bytes[at + 7]! <= 4 && { message: bytes.subarray(at + 6, at + 6 + rest) }) };
};

const slcan: Unwrap = (bytes, at) => {
  const end = bytes
    .subarray(at, at + LONGEST_CAN_LINE)
    .findIndex((byte) => byte === CR || byte === LF || byte === BELL);
  if (end < 0) return bytes.length - at < LONGEST_CAN_LINE ? undefined : { length: LONGEST_CAN_LINE };
  const line = textOf(bytes.subarray(at, at + end));
  const { standard, extended, size, data } = (SLCAN.exec(line) ?? CANDUMP.exec(line))?.groups ?? {};
  if (data === undefined) return { length: end + 1 };
  const code = size === undefined ? undefined : parseInt(size, 16);
  const count = code === undefined ? data.length / 2 : (FD_LENGTHS[code - 9] ?? code);
  if (2 * count > data.length) return { length: end + 1 };
  const id = bytesOfHex(extended ?? `0${standard}`);
  if (extended) id[0]! |= 0x80;
  const message = new Uint8Array(id.length + 1 + Math.max(8, count));
  message.set([...id, count, ...bytesOfHex(data.slice(0, 2 * count))]);
  return { length: end + 1, message };
};

/** A report begins with its id only if the device numbers them. */
const hid: Unwrap = (bytes, at) => {
  if (at + HEAD_BYTES > bytes.length) return undefined;
  const length = HEAD_BYTES + unsignedAt(bytes, at + 2, 4, true);
  if (!Object.values(RECORD_KINDS).includes(bytes[at + 1]!) || length > LONGEST_RECORD) return NOISE;
  if (at + length > bytes.length) return undefined;
  const from = at + HEAD_BYTES + (bytes[at + HEAD_BYTES] === 0 ? 1 : 0);
  return { length, ...(bytes[at + 1] === RECORD_KINDS.report && { message: bytes.subarray(from, at + length) }) };
};

export const unwrapperFor = (carrier: NonNullable<StudioSettings['carrier']>): Unwrap =>
  carrier === 'modbus-rtu' ? modbusRtu() : { 'modbus-tcp': modbusTcp, slcan, hid }[carrier];
