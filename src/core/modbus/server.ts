// The device's side of Modbus RTU, for a simulated one.
import { viewOf } from '../bytes';
import type { Request, Table } from './frames';
import { dataBytes, EXCEPTION_FLAG, framed, isRead, parseRequest, TABLES, wordBytes } from './frames';

/** An address that has no entry does not exist. */
export type Memory = Record<Table, Record<number, number>>;

const NO_SUCH_ADDRESS = 2;
const VALUE_REFUSED = 3;

function wordsWritten({ code, pdu, count }: Request): number[] {
  const view = viewOf(pdu);
  return Array.from({ length: count }, (_, i) => {
    if (code === 15) return (pdu[6 + (i >> 3)]! >> (i % 8)) & 1;
    return code === 16 ? view.getUint16(6 + 2 * i) : code === 5 ? Number(pdu[3] !== 0) : view.getUint16(3);
  });
}

function replyTo(request: Request, memory: Memory): number[] {
  const { code, table, address, count, pdu } = request;
  const cells = memory[table];
  if (count === 0 || dataBytes(request) > 250 || (code >= 15 && pdu[5] !== dataBytes(request)))
    return [code | EXCEPTION_FLAG, VALUE_REFUSED];
  const held = Array.from({ length: count }, (_, i) => cells[address + i]!);
  if (held.some((value) => value === undefined)) return [code | EXCEPTION_FLAG, NO_SUCH_ADDRESS];
  if (!isRead(request)) {
    for (const [i, word] of wordsWritten(request).entries()) cells[address + i] = word;
    return [...pdu.subarray(0, 5)];
  }
  const byteOfBits = (at: number): number =>
    held.slice(8 * at, 8 * at + 8).reduce((sum, bit, i) => sum | (bit << i), 0);
  const data = TABLES[table].isBits
    ? Array.from({ length: dataBytes(request) }, (_, at) => byteOfBits(at))
    : wordBytes(...held);
  return [code, data.length, ...data];
}

/** Nothing for a damaged frame or an absent unit, as on a real bus. */
export function serve(frame: Uint8Array, units: Record<number, Memory>): Uint8Array | undefined {
  const request = parseRequest('rtu', frame);
  const memory = request && units[request.unitId];
  return memory && framed('rtu', request.unitId, replyTo(request, memory));
}
