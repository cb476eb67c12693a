// What XMODEM and YMODEM share.
import { checksumOf } from '../decode/binary/checksum';
import type { Wire } from './wire';

export const SOH = 0x01;
export const STX = 0x02;
export const EOT = 0x04;
export const ACK = 0x06;
export const NAK = 0x15;
export const CAN = 0x18;
export const PADDING = 0x1a;
/** A receiver begins with this in place of NAK to ask for a CRC. */
export const WANTS_CRC = 0x43;

export const SHORT_BLOCK = 128;
export const LONG_BLOCK = 1024;
export const TRIES = 10;
export const START_MS = 60_000;
/** A bootloader may erase its flash before it answers. */
export const ANSWER_MS = 10_000;
/** A byte that is followed by this much silence is no part of a text or a block. */
export const QUIET_MS = 100;

const BACKSPACE = 0x08;
const { compute: crcOf } = checksumOf({ kind: 'crc', crc: 'CRC-16/XMODEM' });

export class CancelledByDevice extends Error {
  constructor() {
    super('The device cancelled the transfer. The terminal may show why.');
  }
}

export function checkOf(data: Uint8Array, usesCrc: boolean): number[] {
  if (!usesCrc) return [data.reduce((sum, byte) => sum + byte, 0) & 0xff];
  const crc = crcOf(data, 0, data.length);
  return [crc >> 8, crc & 0xff];
}

export function blockOf(number: number, content: Uint8Array, filler: number, usesCrc: boolean): Uint8Array {
  const data = new Uint8Array(content.length > SHORT_BLOCK ? LONG_BLOCK : SHORT_BLOCK).fill(filler);
  data.set(content);
  const start = data.length === LONG_BLOCK ? STX : SOH;
  return Uint8Array.from([start, number & 0xff, ~number & 0xff, ...data, ...checkOf(data, usesCrc)]);
}

/** Reads between blocks, where two CANs in a row end the transfer. One alone may be noise. */
export function controlReader(wire: Wire, timeoutMs: number): () => Promise<number | undefined> {
  const next = wire.reader(timeoutMs);
  return async () => {
    const byte = await next();
    if (byte !== CAN) return byte;
    if ((await wire.reader(QUIET_MS)()) === CAN) throw new CancelledByDevice();
    return byte;
  };
}

/** Tells the device if the work fails, so that it does not wait on. The backspaces clean the line of a shell that is already back. */
export async function cancellingOnFailure(wire: Wire, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    // The port may be what failed.
    if (!(error instanceof CancelledByDevice))
      await wire.write(new Uint8Array(16).fill(CAN).fill(BACKSPACE, 8)).catch(() => undefined);
    throw error;
  }
}
