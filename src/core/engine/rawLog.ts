import type { CaptureEvent, CaptureRecord } from '../capture/format';
import { LIMITS } from '../limits';
import { partitionPoint } from '../search';
import { endsLine } from '../terminal/plainText';

const CAPACITY = LIMITS.rawBytesPerSource;
/** At least this many of the newest are held. */
const HELD = { times: 2 * LIMITS.terminalLines, notes: 4096, sentBytes: 1024 };

/** A read's bytes are spread evenly over its time. */
export interface LineTime {
  offset: number;
  length: number;
  fromS: number;
  toS: number;
}

/** What was sent or happened after `offset` bytes had come. */
export type RawNote = { offset: number; timeS: number } & ({ sent: Uint8Array } | { event: CaptureEvent });

/** A source's newest bytes, for the terminal and the Frames tab, with their times and what happened between them. */
export class RawLog {
  private readonly ring = new Uint8Array(CAPACITY);
  /** The counts of all bytes and notes ever added. */
  end = 0;
  noteCount = 0;
  /** Only of the reads in which a line may begin. */
  private readonly times: LineTime[] = [];
  private readonly notes: RawNote[] = [];

  add(bytes: Uint8Array, { fromS, toS }: Pick<CaptureRecord, 'fromS' | 'toS'>): void {
    const { end, ring, times } = this;
    const isAfterNote = this.notes.at(-1)?.offset === end;
    if (end === 0 || isAfterNote || endsLine(ring[(end - 1) % CAPACITY]) || bytes.some(endsLine))
      append(times, { offset: end, length: bytes.length, fromS, toS }, HELD.times);
    for (let rest = bytes; rest.length > 0;) {
      const part = rest.subarray(0, CAPACITY - (this.end % CAPACITY));
      this.ring.set(part, this.end % CAPACITY);
      this.end += part.length;
      rest = rest.subarray(part.length);
    }
  }

  note(record: CaptureRecord): void {
    const content = record.kind === 'event' ? { event: record.event } : { sent: record.bytes.slice(0, HELD.sentBytes) };
    append(this.notes, { offset: this.end, timeS: record.toS, ...content }, HELD.notes);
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

  timesFrom(offset: number): LineTime[] {
    const { times } = this;
    return times.slice(Math.max(0, partitionPoint(times.length, (i) => times[i]!.offset <= offset) - 1));
  }

  /** Whatever is still held of the notes after the first `count`. */
  notesAfter(count: number): RawNote[] {
    return this.notes.slice(Math.max(0, this.notes.length - (this.noteCount - count)));
  }
}

function append<Item>(items: Item[], item: Item, held: number): void {
  if (items.push(item) >= 2 * held) items.splice(0, held);
}
