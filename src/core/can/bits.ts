// A signal's bits in a frame. A DBC's start bit is the lowest of a little-endian signal and the highest of a big-endian one.
import type { SignalLayout } from '../project/can';

const WORD = 2 ** 32;

/** Where a signal's bit stands, counting from its lowest, as 8 × byte + bit. */
function placeOf({ start, bits, isBigEndian }: SignalLayout, bit: number): number {
  return isBigEndian ? ((start ^ 7) + bits - 1 - bit) ^ 7 : start + bit;
}

/** How long a frame has to be to hold it. */
export const bytesNeeded = (signal: SignalLayout): number =>
  (placeOf(signal, signal.isBigEndian ? 0 : signal.bits - 1) >> 3) + 1;

/** Up to 32 bits, moved to the top of the word, from where one shift extends their sign or does not. */
function topAligned(data: Uint8Array, place: number, bits: number, step: number): number {
  let at = place >> 3;
  let word = data[at]! >>> (place & 7);
  for (let have = 8 - (place & 7); have < bits; have += 8) word |= data[(at += step)]! << have;
  return word << (32 - bits);
}

export class SignalReader {
  readonly bytesNeeded: number;
  private readonly lowPlace: number;
  private readonly highPlace: number;
  private readonly step: number;
  /** 23154 / 10000 is 2.3154, where 23154 × 0.0001 is 2.3154000000000003. It is 0 where that does not apply. */
  private readonly divisor: number;
  private readonly float: DataView | undefined;

  constructor(private readonly signal: SignalLayout) {
    this.bytesNeeded = bytesNeeded(signal);
    this.lowPlace = placeOf(signal, 0);
    this.highPlace = placeOf(signal, 32);
    this.step = signal.isBigEndian ? -1 : 1;
    const divisor = Math.round(1 / signal.scale);
    this.divisor = 1 / divisor === signal.scale && Number.isInteger(signal.add * divisor) ? divisor : 0;
    this.float = signal.type === 'float' ? new DataView(new ArrayBuffer(8)) : undefined;
  }

  stored(data: Uint8Array): number {
    const { float, step } = this;
    const { bits, type } = this.signal;
    const topBits = bits > 32 ? bits - 32 : bits;
    const word = topAligned(data, bits > 32 ? this.highPlace : this.lowPlace, topBits, step);
    const low = bits > 32 ? topAligned(data, this.lowPlace, 32, step) >>> 0 : 0;
    if (float) {
      float.setInt32(0, word);
      float.setUint32(4, low);
      return bits > 32 ? float.getFloat64(0) : float.getFloat32(0);
    }
    const top = type === 'signed' ? word >> (32 - topBits) : word >>> (32 - topBits);
    return bits > 32 ? top * WORD + low : top;
  }

  scaled(stored: number): number {
    const { divisor, signal } = this;
    return divisor ? (stored + signal.add * divisor) / divisor : stored * signal.scale + signal.add;
  }
}

function bitsOf({ name, bits, type, scale, add }: SignalLayout, value: number | bigint): bigint {
  const stored = (Number(value) - add) / scale;
  if (!Number.isFinite(type === 'float' && bits === 32 ? Math.fround(stored) : stored))
    throw new Error(`${value} does not fit ${name}.`);
  if (type === 'float') {
    const view = new DataView(new ArrayBuffer(8));
    view[bits === 32 ? 'setFloat32' : 'setFloat64'](0, stored);
    return view.getBigUint64(0) >> BigInt(64 - bits);
  }
  const whole = typeof value === 'bigint' && scale === 1 && add === 0 ? value : BigInt(Math.round(stored));
  const count = 1n << BigInt(bits);
  const least = type === 'signed' ? -count / 2n : 0n;
  if (whole >= least && whole < least + count) return BigInt.asUintN(bits, whole);
  const [from, to] = [least, least + count - 1n]
    .map((end) => Number((Number(end) * scale + add).toPrecision(12)))
    .toSorted((a, b) => a - b);
  throw new Error(`${value} does not fit ${name}, which holds ${from} to ${to}.`);
}

/** Whatever does not fit is refused: a wrapped value would reach the bus as another. */
export function writeSignal(data: Uint8Array, signal: SignalLayout, value: number | bigint): void {
  if (bytesNeeded(signal) > data.length)
    throw new Error(`${signal.name} needs ${bytesNeeded(signal)} bytes, and the frame has ${data.length}.`);
  const pattern = bitsOf(signal, value);
  for (let bit = 0; bit < signal.bits; bit++) {
    const place = placeOf(signal, bit);
    const mask = 1 << (place & 7);
    data[place >> 3] = (pattern >> BigInt(bit)) & 1n ? data[place >> 3]! | mask : data[place >> 3]! & ~mask;
  }
}
