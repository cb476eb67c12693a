import { LIMITS } from '../../limits';

/** The start of a line whose end has not arrived. It keeps one byte more than a line may have, to show that it is too long. */
export class UnfinishedLine {
  private readonly buffer = new Uint8Array(LIMITS.lineBytes + 2);
  length = 0;
  /** Where it starts in the stream. */
  offset = 0;

  get isTooLong(): boolean {
    return this.length > LIMITS.lineBytes;
  }

  /** Adds the part [from, to) of bytes that start at `offset`. A loop copies so few sooner than a view is made. */
  add(bytes: Uint8Array, offset: number, from = 0, to = bytes.length): void {
    const { buffer } = this;
    let { length } = this;
    if (length === 0) this.offset = offset + from;
    const end = Math.min(to, from + LIMITS.lineBytes + 1 - length);
    for (let at = from; at < end; at++) buffer[length++] = bytes[at]!;
    this.length = length;
  }

  /** Returns the line with a line feed after it, valid until the next `add`. */
  take(): Uint8Array {
    this.buffer[this.length] = 0x0a;
    const line = this.buffer.subarray(0, this.length + 1);
    this.length = 0;
    return line;
  }
}
