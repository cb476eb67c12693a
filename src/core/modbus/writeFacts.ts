import type { DecoderConfig } from '../project/decoding';
import type { Payload } from '../project/payload';

/** All of a map that decides a payload's bytes, for its fingerprint. It is apart from `writes.ts` to keep the first screen small. */
export function writeFacts(decoder: DecoderConfig | undefined, payload: Payload): unknown[] {
  if (decoder?.kind !== 'modbus' || payload.kind !== 'modbus') return [];
  const { framing, unitId, order, writesMultiple, registers } = decoder;
  return [framing, unitId, order, writesMultiple, registers?.find(({ name }) => name === payload.register)];
}
