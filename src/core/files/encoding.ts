import { analyse } from 'chardet';
import { LIMITS } from '../limits';
import { hexOf } from '../text';

/** A table has too few words to tell one 8-bit code page from another, so each stands for the Western one. */
export function encodingOf(head: Uint8Array): string | undefined {
  const sample = head.subarray(0, LIMITS.tableSampleBytes);
  // Most files are ASCII, which the library takes 50 ms to see.
  if (sample.every((byte) => byte > 0 && byte < 0x80)) return undefined;
  const label = analyse(sample).find(
    ({ name, confidence }) => name === 'UTF-8' || (name.startsWith('UTF') && confidence > 50),
  )?.name;
  // Small 32-bit numbers look like UTF-32 too, but have no mark.
  if (label?.startsWith('UTF-32') && /^(?:ff fe 00 00|00 00 fe ff)/.test(hexOf(head.subarray(0, 4))))
    throw new Error('This text is UTF-32, which Sonde cannot read. Save it as UTF-8.');
  return label === 'UTF-8' || label?.startsWith('UTF-32') ? undefined : (label ?? 'windows-1252');
}

/** NUL is left out, because a logger's card is often padded with it. */
export function controlShare(bytes: Uint8Array): number {
  let controls = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]!;
    if (byte === 1 || (byte > 3 && byte < 9) || (byte > 13 && byte < 26)) controls++;
  }
  return controls / bytes.length;
}
