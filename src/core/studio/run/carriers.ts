// Serial Studio's drivers unwrap a bus's messages before its parser sees them. Here a link gives the bus's own bytes.
import { bytesOfHex, unsignedAt } from '../../decode/binary/bytes';
import { HEAD_BYTES, RECORD_KINDS } from '../../decode/hardware/records';
import type { StudioSettings } from '../../project/script';
import { textOf } from '../../text';
import type { Carrier, Unwrap } from './carrier';
import { NOISE } from './carrier';
import { dialogue } from './dialogue';
import { modbus } from './modbusCarrier';

const [CR, LF, BELL] = [13, 10, 7];
const LONGEST_RECORD = 2 ** 21;
const LONGEST_CAN_LINE = 256;
const SLCAN =
  /^(?:[tdb](?<standard>[\da-fA-F]{3})|[TDB](?<extended>[\da-fA-F]{8}))(?<size>[\da-fA-F])(?<data>(?:[\da-fA-F]{2})*)$/;
const CANDUMP = / (?:(?<standard>[\da-f]{3})|(?<extended>[\da-f]{8}))#(?:#.)?(?<data>(?:[\da-f]{2})*)$/i;
const FD_LENGTHS = [12, 16, 20, 24, 32, 48, 64];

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

/** It is good for one connection. */
export function carrierFor({ carrier, round, end }: StudioSettings): Carrier | undefined {
  if (carrier === 'modbus-rtu' || carrier === 'modbus-tcp') return modbus(carrier === 'modbus-tcp', round);
  if (carrier === 'dialogue') return dialogue(bytesOfHex(end ?? ''));
  return carrier && { unwrap: { slcan, hid }[carrier] };
}
