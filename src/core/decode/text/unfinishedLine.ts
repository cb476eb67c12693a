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

  add(bytes: Uint8Array, offset: number): void {
    if (this.length === 0) this.offset = offset;
    const kept = bytes.subarray(0, LIMITS.lineBytes + 1 - this.length);
    this.buffer.set(kept, this.length);
    this.length += kept.length;
  }

  /** Returns the line with a line feed after it, valid until the next `add`. */
  take(): Uint8Array {
    this.buffer[this.length] = 0x0a;
    const line = this.buffer.subarray(0, this.length + 1);
    this.length = 0;
    return line;
  }
}
