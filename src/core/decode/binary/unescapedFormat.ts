import { NEEDS_MORE } from '../frames/frameFormat';
import { hasWholeAt } from './bytes';
import { DelimitedFormat } from './delimitedFormat';

/** How many frames' worth of damage is searched for the next good frame before it is reported. */
const FRAMES_SEARCHED = 3;

/** Where nothing is escaped the data may hold the delimiter, so the lengths of the layout's messages help to find the ends. */
export class UnescapedFormat extends DelimitedFormat {
  override lengthAt(bytes: Uint8Array, at: number, end: number, isFinal = false): number {
    const first = super.lengthAt(bytes, at, end, isFinal);
    if (first <= 0 || this.isIntact(bytes, at, at + first)) return first;
    const own = this.intactLength(bytes, at, end, isFinal);
    if (own !== undefined) return own;
    const longest = this.content.knownLengths.at(-1);
    if (!longest || !this.isDelimited || !this.hasChecksum) return first;
    const reach = Math.min(end - at, Math.max(first, FRAMES_SEARCHED * (longest + this.closing.length)));
    for (let damaged = 1; damaged <= reach; damaged++) {
      const next = this.intactLength(bytes, at + damaged, end, isFinal);
      if (next !== undefined) return next === NEEDS_MORE ? NEEDS_MORE : damaged;
    }
    return first;
  }

  /** What looks like a spare delimiter may be the frame's first value. */
  protected override contentStart(_bytes: Uint8Array, start: number): number {
    return start + this.opening.length;
  }

  /** The length of an intact frame of a known size at `at`, or that it needs more, or nothing. */
  private intactLength(bytes: Uint8Array, at: number, end: number, isFinal: boolean): number | undefined {
    const { opening, closing } = this;
    for (const known of this.content.knownLengths) {
      const length = opening.length + known + closing.length;
      if (at + length > end) return isFinal ? undefined : NEEDS_MORE;
      if (hasWholeAt(bytes, at + length - closing.length, end, closing) && this.isIntact(bytes, at, at + length))
        return length;
    }
    return undefined;
  }
}
