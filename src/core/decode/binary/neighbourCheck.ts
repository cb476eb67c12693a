import { LF } from '../../bytes';
import { NEEDS_MORE } from '../frames/frameFormat';
import { isTextByte, SHORTEST_TEXT } from '../frames/textBytes';
import { beginsLike, hasWholeAt } from './bytes';

/** True, false, or undefined until more bytes have come. */
type Verdict = boolean | undefined;

/** Judges a frame that has a sync word and no checksum, by where the next sync word is. */
export class NeighbourCheck {
  constructor(
    private readonly sync: Uint8Array,
    private readonly lengthAt: (bytes: Uint8Array, at: number) => number,
  ) {}

  judge(bytes: Uint8Array, start: number, end: number, isFinal: boolean): Verdict {
    const isFollowed = this.isBoundary(bytes, end, isFinal);
    if (isFollowed === undefined) return undefined;
    if (isFollowed) return !this.swallowsFrames(bytes, start, end);
    const isTextNext = isTextAt(bytes, end, isFinal);
    if (isTextNext !== false) return isTextNext;
    // If bytes were lost, the next frame begins inside this one.
    for (let at = start + 1; at < end; at++) {
      const isFrame = this.isFollowedFrame(bytes, at, isFinal);
      if (isFrame !== false) return isFrame === undefined ? undefined : false;
    }
    // If bytes were added, it begins soon after. If it does not, the damage is to the next frame's sync word.
    for (let at = end + 1; at < end + (end - start) / 2 && at <= bytes.length; at++) {
      const isFrame = at === bytes.length && isFinal ? true : this.isFollowedFrame(bytes, at, isFinal);
      if (isFrame !== false) return isFrame === undefined ? undefined : false;
    }
    return true;
  }

  /** A sync word, or the end of the stream. */
  private isBoundary(bytes: Uint8Array, at: number, isFinal: boolean): Verdict {
    if (!beginsLike(bytes, at, bytes.length, this.sync)) return false;
    if (at + this.sync.length <= bytes.length) return true;
    return isFinal ? at <= bytes.length : undefined;
  }

  private isFollowedFrame(bytes: Uint8Array, at: number, isFinal: boolean): Verdict {
    const length = this.lengthAt(bytes, at);
    if (length === NEEDS_MORE) return isFinal ? false : undefined;
    return length > 0 && this.isBoundary(bytes, at + length, isFinal);
  }

  /** A false length may land on a later sync word. Then whole frames lead up to it. */
  private swallowsFrames(bytes: Uint8Array, start: number, end: number): boolean {
    const { sync } = this;
    for (let first = start + 1; first < end; first++) {
      let at = first;
      while (hasWholeAt(bytes, at, end, sync)) {
        const length = this.lengthAt(bytes.subarray(0, end), at);
        if (length <= 0) break;
        at += length;
      }
      if (at === end) return true;
    }
    return false;
  }
}

function isTextAt(bytes: Uint8Array, start: number, isFinal: boolean): Verdict {
  for (let at = start; at < start + SHORTEST_TEXT; at++) {
    if (at === bytes.length) return isFinal ? false : undefined;
    if (!isTextByte(bytes[at]!)) return false;
    if (bytes[at] === LF && at > start) return true;
  }
  return true;
}
