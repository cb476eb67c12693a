import type { CanPayload } from '../project/can';
import { numberOf } from '../send/fields';
import { bytesOf, textOf } from '../text';
import { writeSignal } from './bits';
import { frameLine } from './slcanCommands';

/** Writes the signals over `data`, and spells the frame for an SLCAN adapter. `fill` fills a template in. */
export function encodeFrame(payload: CanPayload, data: Uint8Array, fill: (template: string) => Uint8Array): Uint8Array {
  for (const signal of payload.signals ?? []) {
    const text = textOf(fill(String(signal.value)));
    // Digits are read as they stand, because a double would round a 64-bit number.
    writeSignal(data, signal, /^-?\d+$/.test(text) ? BigInt(text) : numberOf(text));
  }
  return bytesOf(`${frameLine(payload, data)}\r`);
}
