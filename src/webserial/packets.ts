import { joinBytes, LF } from '../core/bytes';
import type { Packets } from '../core/project/hardwareLinks';

export const bytesIn = (view: DataView | undefined): Uint8Array =>
  view ? new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice() : new Uint8Array(0);

/** A packet as it goes into the source's stream, where its edges would otherwise be lost. */
export function marked(packet: Uint8Array, packets: Packets): Uint8Array {
  if (packets === 'length first') return joinBytes([Uint8Array.of(packet.length, packet.length >> 8), packet]);
  return packets === 'one a line' && packet.at(-1) !== LF ? joinBytes([packet, Uint8Array.of(LF)]) : packet;
}

export const cutUp = (bytes: Uint8Array, size: number): Uint8Array<ArrayBuffer>[] =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => bytes.slice(i * size, (i + 1) * size));
