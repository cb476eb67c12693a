import type { CaptureEvent, CaptureRecord } from '../capture/format';
import { LIMITS } from '../limits';

const CAPACITY = LIMITS.rawBytesPerSource;
/** At least this many of the newest notes, and the beginning of each send. */
const HELD = { notes: 4096, sentBytes: 1024 };

/** What was sent or happened after `offset` bytes had come. */
export type RawNote = { offset: number; timeS: number } & ({ sent: Uint8Array } | { event: CaptureEvent });

/** A source's newest bytes, for the terminal and the Frames tab, with what happened between them. */
export class RawLog {
  private readonly ring = new Uint8Array(CAPACITY);
  /** The counts of all bytes and notes ever added. */
  end = 0;
  noteCount = 0;
  private readonly notes: RawNote[] = [];

  add(bytes: Uint8Array): void {
    for (let rest = bytes; rest.length > 0;) {
      const part = rest.subarray(0, CAPACITY - (this.end % CAPACITY));
      this.ring.set(part, this.end % CAPACITY);
      this.end += part.length;
      rest = rest.subarray(part.length);
    }
  }

  note(record: CaptureRecord): void {
    const content = record.kind === 'event' ? { event: record.event } : { sent: record.bytes.slice(0, HELD.sentBytes) };
    if (this.notes.push({ offset: this.end, timeS: record.toS, ...content }) >= 2 * HELD.notes)
      this.notes.splice(0, HELD.notes);
    this.noteCount++;
  }

  holds(offset: number): boolean {
    return offset >= this.end - CAPACITY;
  }

  /** A copy of whatever is still held of the bytes [from, to). */
  read(from: number, to: number): Uint8Array<ArrayBuffer> {
    const start = Math.max(from, 0, this.end - CAPACITY);
    const bytes = new Uint8Array(Math.max(0, Math.min(to, this.end) - start));
    const head = this.ring.subarray(start % CAPACITY, (start % CAPACITY) + bytes.length);
    bytes.set(head);
    bytes.set(this.ring.subarray(0, bytes.length - head.length), head.length);
    return bytes;
  }

  /** Whatever is still held of the notes after the first `count`. */
  notesAfter(count: number): RawNote[] {
    return this.notes.slice(Math.max(0, this.notes.length - (this.noteCount - count)));
  }
}
