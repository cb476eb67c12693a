import { viewOf } from '../bytes';

/** Bytes that have arrived and are not decoded yet. It copies them, because a read's buffer is used again. */
export class ByteQueue {
  private buffer = new Uint8Array(4096);
  /** Of the queued bytes and the spare room after them. */
  view = viewOf(this.buffer);
  length = 0;
  /** Where the first byte stands in the stream. */
  offset = 0;

  /** Valid until the next change. */
  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  add(bytes: Uint8Array, offset: number): void {
    if (this.length === 0) this.offset = offset;
    if (this.length + bytes.length > this.buffer.length) {
      const larger = new Uint8Array(2 * (this.length + bytes.length));
      larger.set(this.bytes);
      this.buffer = larger;
      this.view = viewOf(larger);
    }
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  drop(count: number): void {
    this.buffer.copyWithin(0, count, this.length);
    this.length -= count;
    this.offset += count;
  }
}
