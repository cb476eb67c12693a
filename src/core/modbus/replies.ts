// What a reply looks like, given its request.
import { hasAt, viewOf } from '../bytes';
import type { Fault } from './faults';
import { FAULTS, refusal } from './faults';
import type { Framing, Request } from './frames';
import { dataBytes, EXCEPTION_FLAG, hasGoodCrc, isRead, LONGEST_FRAME, pduOf } from './frames';

/** A read's data, none for a write, or why not. */
export type Outcome = { data: Uint8Array; fault?: undefined } | { fault: Fault; data?: undefined };

const WRITE_REPLY_BYTES = 5;
/** The unit ID and the CRC. */
const RTU_WRAPPING = 3;
const TCP_HEAD = 6;

const pduBytes = (request: Request): number => (isRead(request) ? 2 + dataBytes(request) : WRITE_REPLY_BYTES);

export const rtuReplyBytes = (request: Request): number => RTU_WRAPPING + pduBytes(request);

/** How long the reply is that these bytes begin, as far as they go, or 0 if it cannot be this request's. */
export function rtuLength([unitId, code, size]: Uint8Array, request: Request): number {
  if (unitId !== request.unitId) return 0;
  if (code === undefined || code === (request.code | EXCEPTION_FLAG)) return RTU_WRAPPING + 2;
  const fits = code === request.code && (!isRead(request) || size === undefined || size === dataBytes(request));
  return fits ? rtuReplyBytes(request) : 0;
}

/** The same for any reply, since the head gives the length. */
export function tcpLength(bytes: Uint8Array): number {
  if (bytes.length < TCP_HEAD) return TCP_HEAD;
  // The protocol number before the length is 0.
  const length = TCP_HEAD + viewOf(bytes).getUint32(2);
  return length >= TCP_HEAD + 3 && length <= LONGEST_FRAME ? length : 0;
}

export const mayAnswer = (framing: Framing, frame: Uint8Array, request: Request): boolean =>
  framing === 'tcp' ? hasAt(frame, 0, request.frame.subarray(0, 2)) : rtuLength(frame, request) === frame.length;

export function outcomeOf(framing: Framing, frame: Uint8Array, request: Request): Outcome {
  if (framing === 'rtu' && !hasGoodCrc(frame)) return { fault: FAULTS.crc };
  const pdu = pduOf(framing, frame);
  if (pdu[0] === (request.code | EXCEPTION_FLAG)) return { fault: refusal(pdu[1]!) };
  if (pdu[0] !== request.code || pdu.length !== pduBytes(request)) return { fault: FAULTS.misfit };
  if (isRead(request)) return { data: pdu.subarray(2) };
  return hasAt(request.pdu, 0, pdu) ? { data: new Uint8Array() } : { fault: FAULTS.altered };
}
