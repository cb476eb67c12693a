// With no sync word every byte may begin a frame. These rule most places out cheaply, so that noise stays fast.
import { LF } from '../../bytes';
import type { FrameFormat } from '../frames/frameFormat';
import { unsignedAt } from './bytes';
import type { FrameContent } from './frameContent';

export type QuickSearch = NonNullable<FrameFormat['skipTo']>;

/** For frames of one length. The checksum is slid along, and not computed afresh at each place. */
export function searchByChecksum(content: FrameContent, length: number): QuickSearch | undefined {
  if (!content.checksum) return undefined;
  const { size, from, skipLast, isLittle, sliding } = content.checksum;
  const checksumAt = length - content.placement.trailerBytes;
  if (checksumAt - skipLast <= from) return undefined;
  const lowByteAt = isLittle ? checksumAt : checksumAt + size - 1;
  const window = sliding(checksumAt - skipLast - from);
  return (bytes, start, limit) => {
    const stop = Math.min(limit, bytes.length - length);
    if (start >= stop) return start;
    let at = start;
    for (let value = window.begin(bytes, at + from); at < stop; value = window.slide(bytes, ++at + from)) {
      if (bytes[at] === LF) break;
      if ((value & 0xff) === bytes[at + lowByteAt] && value === unsignedAt(bytes, at + checksumAt, size, isLittle))
        break;
    }
    return at;
  };
}

/** For frames that have one of a few values at `offset`. */
export function searchByByte(offset: number, values: number[]): QuickSearch {
  const isPossible = new Uint8Array(256);
  for (const value of values) isPossible[value & 0xff] = 1;
  return (bytes, start, limit) => {
    const stop = Math.min(limit, bytes.length - offset);
    let at = start;
    while (at < stop && isPossible[bytes[at + offset]!] === 0 && bytes[at] !== LF) at++;
    return at;
  };
}
