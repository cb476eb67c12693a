export const LF = 0x0a;
export const CR = 0x0d;
export const isLineEnd = (byte: number | undefined): boolean => byte === LF || byte === CR;

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Whether the bytes at `at` are `wanted`. */
export function hasAt(bytes: Uint8Array, at: number, wanted: Uint8Array): boolean {
  for (let i = 0; i < wanted.length; i++) if (bytes[at + i] !== wanted[i]) return false;
  return true;
}

/** Infinities become NaN, which is a gap. */
export function halfFloat(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return NaN;
  const size = exponent === 0 ? fraction / 2 ** 24 : ((1024 + fraction) * (1 << exponent)) / 2 ** 25;
  return bits & 0x8000 ? -size : size;
}

export function joinBytes(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
