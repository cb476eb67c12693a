// Requests as bytes, after the Modbus Application Protocol V1.1b3 and its guides for serial lines and TCP.
import { joinBytes, viewOf } from '../bytes';
import { crcOf, CRCS } from '../decode/binary/checksum';
import type { ModbusConfig, ModbusRegister } from '../project/modbus';
import { countOf } from '../text';

export type Framing = NonNullable<ModbusConfig['framing']>;
export type Table = ModbusRegister['table'];

/** A run of registers or bits of one unit. */
export interface Span {
  unitId: number;
  table: Table;
  address: number;
  count: number;
}

export interface Request extends Span {
  code: number;
  frame: Uint8Array;
  pdu: Uint8Array;
}

export const TABLES: Record<Table, { readCode: number; noun: string; isBits: boolean; digit: number }> = {
  holding: { readCode: 3, noun: 'holding register', isBits: false, digit: 4 },
  input: { readCode: 4, noun: 'input register', isBits: false, digit: 3 },
  coil: { readCode: 1, noun: 'coil', isBits: true, digit: 0 },
  discrete: { readCode: 2, noun: 'discrete input', isBits: true, digit: 1 },
};
export const TABLE_OF_CODE: Record<number, Table> = {
  1: 'coil',
  2: 'discrete',
  3: 'holding',
  4: 'input',
  5: 'coil',
  6: 'holding',
  15: 'coil',
  16: 'holding',
};
export const EXCEPTION_FLAG = 0x80;
/** Where the function code is. The unit ID comes just before it. */
export const PDU_START: Record<Framing, number> = { rtu: 1, tcp: 7 };
export const LONGEST_FRAME = 260;
export const LAST_UNIT = 247;

const crc = crcOf(CRCS['CRC-16/MODBUS']!);

export const hasGoodCrc = (frame: Uint8Array): boolean => frame.length >= 4 && crc(frame, 0, frame.length) === 0;
export const wordBytes = (...words: number[]): number[] => words.flatMap((word) => [word >> 8, word & 0xff]);
export const isRead = ({ code }: Request): boolean => code <= 4;
export const dataBytes = ({ table, count }: Span): number => (TABLES[table].isBits ? Math.ceil(count / 8) : 2 * count);
export const pduOf = (framing: Framing, frame: Uint8Array): Uint8Array =>
  frame.subarray(PDU_START[framing], framing === 'rtu' ? -2 : undefined);

/**
 * Without a transaction number, one is made from the content, so that the bytes that a person approves are those that go out.
 * Those have the top bit set, which a poll's never have.
 */
export function framed(framing: Framing, unitId: number, pdu: number[], transaction?: number): Uint8Array {
  const body = Uint8Array.of(unitId, ...pdu);
  const sum = crc(body, 0, body.length);
  return framing === 'rtu'
    ? joinBytes([body, Uint8Array.of(sum & 0xff, sum >> 8)])
    : joinBytes([Uint8Array.from(wordBytes(transaction ?? sum | 0x80_00, 0, body.length)), body]);
}

export const readFrame = (framing: Framing, span: Span, transaction?: number): Uint8Array =>
  framed(framing, span.unitId, [TABLES[span.table].readCode, ...wordBytes(span.address, span.count)], transaction);

/** Nothing, unless the bytes are one whole request to read or write. */
export function parseRequest(framing: Framing, frame: Uint8Array): Request | undefined {
  const pdu = pduOf(framing, frame);
  const code = pdu[0]!;
  const table = TABLE_OF_CODE[code];
  if (!table || pdu.length !== (code < 15 ? 5 : 6 + pdu[5]!)) return undefined;
  if (framing === 'rtu' ? !hasGoodCrc(frame) : viewOf(frame).getUint32(2) !== pdu.length + 1) return undefined;
  const count = code === 5 || code === 6 ? 1 : viewOf(pdu).getUint16(3);
  return { unitId: frame[PDU_START[framing] - 1]!, table, address: viewOf(pdu).getUint16(1), count, code, frame, pdu };
}

/** As manuals number it: 40001 for holding register 0. */
export const referenceOf = ({ table, address }: Pick<Span, 'table' | 'address'>): string =>
  `${TABLES[table].digit}${String(address + 1).padStart(4, '0')}`;

export const spellSpan = ({ unitId, table, address, count }: Span): string =>
  `${count === 1 ? `${TABLES[table].noun} ${address}` : `${countOf(count, TABLES[table].noun)} from ${address}`} of unit ${unitId}`;

export const spellRequest = (request: Request): string =>
  `the ${isRead(request) ? 'read' : 'write'} of ${spellSpan(request)}`;
