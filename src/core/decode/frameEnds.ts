const MOST_KEPT = 2 ** 17;

/** Where each plotted frame ends in the stream. Of a long stream it keeps every second one, then every fourth. */
export class FrameEnds {
  private readonly ends = [0];
  private stride = 1;

  /** `count` is that of the plotted frames with this one. It goes back when a guess is withdrawn. */
  note(count: number, end: number): void {
    if ((count & (this.stride - 1)) !== 0) return;
    this.ends[(count / this.stride) | 0] = end;
    if (this.ends.length <= MOST_KEPT) return;
    // In place, since a flood would spend a good part of its time on new arrays.
    for (let i = 0; i <= MOST_KEPT / 2; i++) this.ends[i] = this.ends[2 * i] ?? end;
    this.ends.length = MOST_KEPT / 2 + 1;
    this.stride *= 2;
  }

  /** Between two that were kept, frames are taken to be of one length. */
  endOf(count: number): number {
    const place = count / this.stride;
    const before = this.ends[Math.floor(place)] ?? this.ends.at(-1)!;
    return Math.round(before + (place % 1) * ((this.ends[Math.ceil(place)] ?? before) - before));
  }
}
