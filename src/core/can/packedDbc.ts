import { deflateSync, inflateSync } from 'fflate';
import { LIMITS } from '../limits';
import type { PackedDbc } from '../project/can';
import { bytesOf, sizeOf, textOf } from '../text';

export const DBC_TOO_LARGE = `A DBC can be at most ${sizeOf(LIMITS.dbcBytes)}. Export only the bus that you need.`;

/** The text of a DBC file, as a decoder's settings hold it. It is not checked here. */
export function packDbc(name: string, text: string): PackedDbc {
  const bytes = bytesOf(text);
  if (bytes.length > LIMITS.dbcBytes) throw new Error(DBC_TOO_LARGE);
  return { name: name.slice(-80).trim(), bytes: bytes.length, base64: deflateSync(bytes).toBase64() };
}

export function unpackDbc({ bytes, base64 }: PackedDbc): string {
  try {
    if (!base64) throw new Error('It is empty.');
    return textOf(inflateSync(Uint8Array.fromBase64(base64), { out: new Uint8Array(bytes) }));
  } catch (cause) {
    throw new Error('Its DBC is missing or damaged. Load the file again. can.setDbc changes the matching alone.', {
      cause,
    });
  }
}
