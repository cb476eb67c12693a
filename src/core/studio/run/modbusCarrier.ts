import { hasAt } from '../../bytes';
import { unsignedAt } from '../../decode/binary/bytes';
import { hasGoodCrc } from '../../modbus/frames';
import { ROW_CODES } from '../../scripts/messages';
import { hexOf } from '../../text';
import type { Carrier, Unwrap } from './carrier';
import { NOISE } from './carrier';

const TCP_HEAD_BYTES = 6;
/** The unit, the function, the start and the count. */
const READ_BYTES = 6;

const rtu: Unwrap = (bytes, at) => {
  if (at + 3 > bytes.length) return undefined;
  const code = bytes[at + 1]!;
  const isRead = code >= 1 && code <= 4;
  if (!isRead && code <= 0x80 && ![5, 6, 15, 16].includes(code)) return NOISE;
  const length = isRead ? 5 + bytes[at + 2]! : code > 0x80 ? 5 : 8;
  if (at + length > bytes.length) return undefined;
  if (!hasGoodCrc(bytes.subarray(at, at + length))) return NOISE;
  if (code > 0x80) return { length, code: ROW_CODES.refused };
  return isRead ? { length, message: bytes.subarray(at, at + length - 2) } : { length };
};

const tcp: Unwrap = (bytes, at) => {
  if (at + 8 > bytes.length) return undefined;
  // The protocol id, which is 0, and the length.
  const rest = unsignedAt(bytes, at + 2, 4, false);
  if (rest < 3 || rest > 254) return NOISE;
  const length = TCP_HEAD_BYTES + rest;
  if (at + length > bytes.length) return undefined;
  if (bytes[at + 7]! > 0x80) return { length, code: ROW_CODES.refused };
  return { length, ...(bytes[at + 7]! <= 4 && { message: bytes.subarray(at + TCP_HEAD_BYTES, at + length) }) };
};

/** A parser that counts replies would put every value in the wrong channel once one is lost. So it gets each only in its turn. */
export function modbus(isTcp: boolean, round: string[] | undefined): Carrier {
  let turn = 0;
  let request: Uint8Array | undefined;
  /** Over TCP a reply has the id of its request, however late it is. */
  const byId = new Map<number, Uint8Array>();
  const isDue = (frame: Uint8Array): boolean => {
    const read = isTcp ? byId.get(unsignedAt(frame, 0, 2, false)) : request?.subarray(0, READ_BYTES);
    return (
      read !== undefined &&
      hexOf(read) === round![turn] &&
      hasAt(frame, isTcp ? TCP_HEAD_BYTES : 0, read.subarray(0, 2))
    );
  };
  return {
    sent(bytes) {
      request = bytes;
      if (!isTcp) return {};
      if (bytes[TCP_HEAD_BYTES + 1]! <= 4) byId.set(unsignedAt(bytes, 0, 2, false), bytes.subarray(TCP_HEAD_BYTES));
      return undefined;
    },
    unwrap(bytes, at) {
      // Many RS-485 adapters hand back what they send.
      const head = bytes.subarray(at, at + (request?.length ?? 0));
      if (!isTcp && request && hasAt(request, 0, head)) {
        if (head.length === request.length) return { length: head.length };
        if (!hasGoodCrc(head)) return undefined;
      }
      const found = (isTcp ? tcp : rtu)(bytes, at);
      if (!round || !found?.message) return found;
      if (!isDue(bytes.subarray(at))) return { length: found.length, code: ROW_CODES.outOfTurn };
      turn = (turn + 1) % round.length;
      request = undefined;
      return found;
    },
  };
}
