import type { Arrival, Decoder, Interruption } from '../decode/decoder';
import { LIMITS } from '../limits';

const CAPACITY = LIMITS.rawBytesPerSource;
const MOST_STEPS = 250_000;

type Step = Interruption | (Omit<Arrival, 'bytes'> & { length: number });

/** A source's newest bytes and how they arrived, for the terminal and for decoding them again. */
export class RawLog {
  private readonly ring = new Uint8Array(CAPACITY);
  private steps: Step[] = [];
  private hasDroppedSteps = false;
  /** The count of all bytes ever added. */
  end = 0;

  get start(): number {
    return Math.max(0, this.end - CAPACITY);
  }

  /** Whether a replay would cover everything that the source has sent. */
  get isComplete(): boolean {
    return this.start === 0 && !this.hasDroppedSteps;
  }

  add(bytes: Uint8Array, fromS: number, toS: number): Arrival {
    const offset = this.end;
    for (let rest = bytes; rest.length > 0;) {
      const part = rest.subarray(0, CAPACITY - (this.end % CAPACITY));
      this.ring.set(part, this.end % CAPACITY);
      this.end += part.length;
      rest = rest.subarray(part.length);
    }
    this.remember({ offset, length: bytes.length, fromS, toS });
    return { bytes, offset, fromS, toS };
  }

  remember(step: Step): void {
    if (this.steps.push(step) <= MOST_STEPS) return;
    this.steps = this.steps.slice(MOST_STEPS / 2);
    this.hasDroppedSteps = true;
  }

  /** A copy of whatever is still held of the bytes [from, to). */
  read(from: number, to: number): Uint8Array<ArrayBuffer> {
    const start = Math.max(from, this.start);
    const bytes = new Uint8Array(Math.max(0, Math.min(to, this.end) - start));
    const head = this.ring.subarray(start % CAPACITY, (start % CAPACITY) + bytes.length);
    bytes.set(head);
    bytes.set(this.ring.subarray(0, bytes.length - head.length), head.length);
    return bytes;
  }

  /** Feeds a decoder the reads that are still held whole, as they came. */
  replay(decoder: Decoder): void {
    for (const step of this.steps) {
      if (typeof step === 'string') decoder.interrupt(step);
      else if (step.offset >= this.start)
        decoder.push({ ...step, bytes: this.read(step.offset, step.offset + step.length) });
    }
  }
}
